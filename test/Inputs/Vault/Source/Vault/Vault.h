#pragma once
#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "Vault.generated.h"

UCLASS()
class VAULT_API AVault : public AActor {
  GENERATED_BODY()
  UTexture2D* Icon;

public:
  void Open();
  void Close();
  void Smash();

  UPROPERTY()
  TObjectPtr<UDataTable> Ledger;
};
