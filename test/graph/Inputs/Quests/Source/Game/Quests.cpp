#include "Quests.h"

static TStrongObjectPtr<UReward> GConsolation;

void FPreview::AddReferencedObjects(FReferenceCollector& Collector) {
  Collector.AddReferencedObject(Mesh);
}
