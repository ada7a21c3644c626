#pragma once

#include "CoreMinimal.h"
#include "GameFramework/SaveGame.h"
#include "Subsystems/GameInstanceSubsystem.h"
#include "Campaign.generated.h"

class ATurret;
class UInventory;

UCLASS()
class OUTPOST_API UCampaignSave : public USaveGame
{
	GENERATED_BODY()

public:
	UPROPERTY()
	int32 Wave = 0;
};

USTRUCT()
struct FWaveReport
{
	GENERATED_BODY()

	UPROPERTY()
	int32 Wave = 0;

	UPROPERTY()
	TObjectPtr<ATurret> BestTurret;

	UPROPERTY()
	TObjectPtr<UWorld> Battlefield;
};

UCLASS()
class OUTPOST_API UCampaign : public UGameInstanceSubsystem
{
	GENERATED_BODY()

public:
	void FinishWave(ATurret* BestTurret);
	bool Save(const FString& Slot) const;

private:
	UPROPERTY()
	TObjectPtr<UInventory> Stash;

	UPROPERTY()
	FWaveReport LastWave;
};
