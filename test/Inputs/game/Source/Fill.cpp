#include "Pool.h"

void UPool::Fill() {
  Spare = NewObject<UDataTable>();
  Spare->AddToRoot();
}
