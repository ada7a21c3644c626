#include "Campaign.h"

#include "Kismet/GameplayStatics.h"
#include "Turret.h"

void UCampaign::FinishWave(ATurret* BestTurret)
{
	++LastWave.Wave;
	LastWave.BestTurret = BestTurret;
	LastWave.Battlefield = BestTurret->GetWorld();
}

bool UCampaign::Save(const FString& Slot) const
{
	UCampaignSave* Game = NewObject<UCampaignSave>();
	Game->AddToRoot();
	Game->Wave = LastWave.Wave;
	if (!UGameplayStatics::SaveGameToSlot(Game, Slot, 0))
	{
		return false;
	}
	Game->RemoveFromRoot();
	return true;
}
