#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "Turret.generated.h"

class UInventory;
class UMaterialInstanceDynamic;

UCLASS()
class OUTPOST_API ATurret : public AActor
{
	GENERATED_BODY()

public:
	ATurret();
	virtual void BeginPlay() override;
	void Overheat();

private:
	UPROPERTY(VisibleAnywhere)
	TObjectPtr<UStaticMeshComponent> Barrel;

	UInventory* Ammunition = nullptr;

	UPROPERTY(Transient)
	TObjectPtr<UMaterialInstanceDynamic> Glow;

	TWeakObjectPtr<APawn> Target;
};
