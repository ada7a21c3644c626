#pragma once

#include "CoreMinimal.h"
#include "Inventory.generated.h"

class UTexture2D;

UCLASS()
class OUTPOST_API UItem : public UObject
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere)
	TObjectPtr<UTexture2D> Icon;

	UPROPERTY(EditAnywhere)
	int32 Charges = 1;
};

UCLASS()
class OUTPOST_API UInventory : public UObject
{
	GENERATED_BODY()

public:
	UItem* Add(TSubclassOf<UItem> ItemClass);
	void Use(UItem* Item);

private:
	UPROPERTY()
	TArray<TObjectPtr<UItem>> Items;
};
