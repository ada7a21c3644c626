#include "Turret.h"

#include "Components/StaticMeshComponent.h"
#include "Inventory.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "TimerManager.h"

ATurret::ATurret()
{
	Barrel = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Barrel"));
}

void ATurret::BeginPlay()
{
	Super::BeginPlay();
	Ammunition = NewObject<UInventory>(this);
	Glow = Barrel->CreateDynamicMaterialInstance(0);
}

void ATurret::Overheat()
{
	Target.Reset();
	Glow->SetScalarParameterValue(TEXT("Heat"), 1.f);

	FTimerHandle Cooldown;
	GetWorldTimerManager().SetTimer(Cooldown, [this]()
	{
		Glow->SetScalarParameterValue(TEXT("Heat"), 0.f);
	}, 5.f, false);
}
