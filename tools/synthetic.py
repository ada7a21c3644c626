"""Writes an Unreal project of a given size, the same each time, for tools/benchmark.

Modules depend on earlier ones. A header includes its base and the structs that it holds, and
declares the rest, as Unreal code does; a source includes the headers of what it uses.
"""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path

CLASSES_PER_MODULE = 40
DEEPEST_HIERARCHY = 6
ENGINE_BASES = [
    ("AActor", "GameFramework/Actor.h"),
    ("UActorComponent", "Components/ActorComponent.h"),
    ("UObject", "UObject/Object.h"),
    ("UObject", "UObject/Object.h"),
    ("UUserWidget", "Blueprint/UserWidget.h"),
    ("UGameInstanceSubsystem", "Subsystems/GameInstanceSubsystem.h"),
]
NOUNS = "Quest Weapon Camera Door Spawner Ledger Shield Route Squad Beacon Cargo Trap".split()

BODIES = [
    """\
    if (!IsValid({peer}))
    {{
        UE_LOG(LogTemp, Warning, TEXT("%s has no peer"), *GetName());
        return 0.f;
    }}
    const float Scaled = FMath::Clamp(Amount * {state}.Weight, 0.f, 100.f);
    {state}.History.Add(Scaled);
    return {peer}->{call}(Scaled);
""",
    """\
    float Total = 0.f;
    for (const TObjectPtr<{type}>& Each : {list})
    {{
        if (Each && Each != {peer})
        {{
            Total += Each->{call}(Amount);
        }}
    }}
    {list}.RemoveAll([](const TObjectPtr<{type}>& Each) {{ return !IsValid(Each); }});
    return Total / FMath::Max(1, {list}.Num());
""",
    """\
    const FVector Offset = FVector(Amount, 0.f, 1.f).GetSafeNormal();
    const FRotator Facing = UKismetMathLibrary::FindLookAtRotation({state}.Origin, Offset);
    FHitResult Hit;
    if (UWorld* World = GetWorld())
    {{
        FCollisionQueryParams Query(SCENE_QUERY_STAT(Probe), true);
        World->LineTraceSingleByChannel(Hit, {state}.Origin, Offset, ECC_Visibility, Query);
    }}
    return Hit.bBlockingHit ? Hit.Distance : Facing.Yaw;
""",
    """\
    TWeakObjectPtr<{self}> WeakThis(this);
    AsyncTask(ENamedThreads::GameThread, [WeakThis, Amount]()
    {{
        if ({self}* This = WeakThis.Get())
        {{
            This->{state}.Weight = Amount;
        }}
    }});
    return {state}.Weight;
""",
    """\
    TMap<FName, float> Weights;
    for (int32 Index = 0; Index < {state}.History.Num(); ++Index)
    {{
        const FName Key(*FString::Printf(TEXT("Slot%d"), Index % 8));
        Weights.FindOrAdd(Key) += {state}.History[Index] * Amount;
    }}
    if ({type}* Seen = {weak}.Get())
    {{
        {list}.AddUnique(Seen);
    }}
    return Weights.FindRef(NAME_None);
""",
]


@dataclass
class Class:
    stem: str
    module: str
    base: str
    base_header: str
    depth: int
    methods: list[str]
    peers: list["Class"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.base[0] + self.stem


def module_header(module: str, below: list[str]) -> str:
    includes = "".join(f'#include "{one}Types.h"\n' for one in below)
    parts = "".join(f"\n\tUPROPERTY()\n\tF{one}State {one};\n" for one in below)
    return f"""\
#pragma once

#include "CoreMinimal.h"
{includes}#include "{module}Types.generated.h"

USTRUCT(BlueprintType)
struct {module.upper()}_API F{module}State
{{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere)
    float Weight = 1.f;

    UPROPERTY(EditAnywhere)
    FVector Origin = FVector::ZeroVector;

    UPROPERTY()
    TArray<float> History;
{parts}}};
"""


def header(one: Class, has_mistake: bool) -> str:
    declared = "".join(f"class {peer.name};\n" for peer in one.peers)
    methods = "".join(
        f'\t/** Applies an amount. */\n\tUFUNCTION(BlueprintCallable, Category = "{one.module}")\n'
        f"\tfloat {method}(float Amount);\n\n"
        for method in one.methods
    )
    members = "".join(
        f"\n\tUPROPERTY(EditAnywhere)\n\tTObjectPtr<{peer.name}> {one.stem}Peer{i};\n"
        f"\n\tUPROPERTY(Transient)\n\tTArray<TObjectPtr<{peer.name}>> {one.stem}List{i};\n"
        f"\n\tTWeakObjectPtr<{peer.name}> {one.stem}Seen{i};\n"
        for i, peer in enumerate(one.peers)
    )
    if has_mistake:
        members += f"\n\tUTexture2D* {one.stem}Icon = nullptr;\n"
    return f"""\
#pragma once

#include "CoreMinimal.h"
#include "{one.base_header}"
#include "{one.module}Types.h"
#include "{one.stem}.generated.h"

{declared}
UCLASS()
class {one.module.upper()}_API {one.name} : public {one.base}
{{
    GENERATED_BODY()

public:
{methods}    UPROPERTY(EditAnywhere)
    F{one.module}State {one.stem}State;
{members}}};
"""


def source(one: Class, dice: random.Random) -> str:
    text = f'#include "{one.stem}.h"\n\n#include "Async/Async.h"\n'
    text += '#include "Kismet/KismetMathLibrary.h"\n'
    text += "".join(f'#include "{peer.stem}.h"\n' for peer in one.peers)
    for method in one.methods:
        i = dice.randrange(len(one.peers))
        body = dice.choice(BODIES).format(
            self=one.name,
            type=one.peers[i].name,
            call=dice.choice(one.peers[i].methods),
            state=f"{one.stem}State",
            peer=f"{one.stem}Peer{i}",
            list=f"{one.stem}List{i}",
            weak=f"{one.stem}Seen{i}",
        )
        text += f"\nfloat {one.name}::{method}(float Amount)\n{{\n{body}}}\n"
    return text


def new_class(number: int, module: str, visible: list[Class], dice: random.Random) -> Class:
    stem = f"{dice.choice(NOUNS)}{number}"
    methods = [f"Apply{stem}Step{i}" for i in range(int(dice.lognormvariate(2.6, 0.7)) + 1)]
    bases = [one for one in visible if one.depth < DEEPEST_HIERARCHY]
    if bases and dice.random() < 0.6:
        base = dice.choice(bases)
        made = Class(stem, module, base.name, f"{base.stem}.h", base.depth + 1, methods)
    else:
        made = Class(stem, module, *dice.choice(ENGINE_BASES), 0, methods)
    made.peers = dice.sample(visible, min(len(visible), dice.randint(2, 8))) or [made]
    return made


def generate(root: Path, lines: int) -> None:
    dice = random.Random(0)
    modules: dict[str, list[Class]] = {}
    written = 0

    def write(path: str, text: str) -> None:
        nonlocal written
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text.replace("    ", "\t"))
        written += text.count("\n")

    while written < lines:
        module = f"Game{len(modules)}"
        below = dice.sample(list(modules), min(len(modules), 2))
        own = modules[module] = []
        write(f"Source/{module}/{module}.Build.cs", f"public class {module} : ModuleRules {{}}\n")
        write(f"Source/{module}/Public/{module}Types.h", module_header(module, below))
        while written < lines and len(own) < CLASSES_PER_MODULE:
            visible = own + [one for name in below for one in modules[name]]
            one = new_class(sum(map(len, modules.values())), module, visible, dice)
            own.append(one)
            write(f"Source/{module}/Public/{one.stem}.h", header(one, dice.random() < 0.05))
            write(f"Source/{module}/Private/{one.stem}.cpp", source(one, dice))
    described = {"EngineAssociation": "5.4", "Modules": [{"Name": name} for name in modules]}
    write("Game.uproject", json.dumps(described))
