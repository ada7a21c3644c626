#include "Pool.h"

void UPool::Drain() {
  Spare->RemoveFromRoot();
}
