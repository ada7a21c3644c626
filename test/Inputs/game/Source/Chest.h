#pragma once

UCLASS()
class UChest : public UObject {
  GENERATED_BODY()
public:
  UObject* Loot = nullptr;
};
