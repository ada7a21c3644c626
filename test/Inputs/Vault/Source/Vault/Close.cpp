#include "Vault.h"

void AVault::Close() {
  Ledger->RemoveFromRoot();
}
