#include "Vault.h"

void AVault::Open() {
  Ledger = NewObject<UDataTable>();
  Ledger->AddToRoot();
}

void AVault::Smash() {
  delete Icon;
}
