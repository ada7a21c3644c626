#include "Inventory.h"

UItem* UInventory::Add(TSubclassOf<UItem> ItemClass)
{
	UItem* Item = NewObject<UItem>(this, ItemClass);
	Items.Add(Item);
	return Item;
}

void UInventory::Use(UItem* Item)
{
	if (--Item->Charges == 0)
	{
		Items.Remove(Item);
		delete Item;
	}
}
