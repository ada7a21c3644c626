#pragma once
#include "CoreMinimal.h"
#include "Quests.generated.h"

UCLASS()
class UReward : public UObject {
  GENERATED_BODY()
  UPROPERTY() TSoftObjectPtr<UTexture2D> Icon;
};

UCLASS()
class UQuest : public UObject {
  GENERATED_BODY()
  UPROPERTY() TObjectPtr<UQuest> Next;
  TWeakObjectPtr<class UNote> Hint;
};

UCLASS()
class UHunt : public UQuest {
  GENERATED_BODY()
  UPROPERTY() TObjectPtr<UReward> Bounty;
};

USTRUCT()
struct FChapter {
  GENERATED_BODY()
  UPROPERTY() TArray<UQuest*> Quests;
};

UCLASS()
class UNote : public UObject {
  GENERATED_BODY()
};

USTRUCT()
struct FMargin {
  GENERATED_BODY()
  UPROPERTY() UNote* Note;
};

UCLASS()
class UJournal : public UGameInstanceSubsystem {
  GENERATED_BODY()
  UPROPERTY() TMap<FName, FChapter> Chapters;
  FMargin Margin;
  UNote* Draft;
};

UCLASS()
class AChest : public AActor {
  GENERATED_BODY()
  UPROPERTY() TObjectPtr<UReward> Loot;
};

UCLASS()
class USpeaker : public UObject {
  GENERATED_BODY()
  TStrongObjectPtr<class UVoice> Voice;
};

UCLASS()
class UVoice : public UObject {
  GENERATED_BODY()
  UPROPERTY() TObjectPtr<USpeaker> Speaker;
};

class FPreview : public FGCObject {
  void AddReferencedObjects(FReferenceCollector& Collector) override;
  TObjectPtr<UStaticMesh> Mesh;
};

struct FNumbers {
  int32 Count;
};
