//===- EngineClasses.cpp - How long the engine's classes last -------------===//

#include "model/EngineClasses.h"
#include "model/EngineCalls.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

static constexpr std::pair<ClassTrait, StringRef> Table[] = {
    {ClassTrait::KeptByEngine, "SWidget FRunnable IModuleInterface "
                               "FTickableGameObject FTickableEditorObject"},
    {ClassTrait::Managed,
     "*SceneProxy *ConnectionDrawingPolicy FAutomationTestBase "
     "IAutomationLatentCommand FAnimInstanceProxy FTextureResource "
     "FNodeHandlingFunctor FKismetCompilerContext *BlueprintCompilerContext "
     "SGraphNode* SGraphPin*"},
    {ClassTrait::LastsAsEngine,
     "UEngineSubsystem UEditorSubsystem UDeveloperSettings"},
    {ClassTrait::LastsAsGame, "UGameInstance UGameInstanceSubsystem"},
    {ClassTrait::LastsAsItsMap,
     "AHUD AGameMode AGameModeBase AGameState AGameStateBase AWorldSettings"},
    {ClassTrait::Fenced,
     "UTexture UStaticMesh USkeletalMesh UMaterialInterface"},
    {ClassTrait::PartOfGame, "UAnimInstance USubsystem UGameInstance"},
    {ClassTrait::CommonActor, "AActor APawn ACharacter *Controller AHUD "
                              "AGameMode* AGameState* APlayerState"},
    {ClassTrait::PartOfSlate,
     "SWidget FSlateTextLayout FRichTextLayoutMarshaller"},
    {ClassTrait::BuildsMenu, "FMenuBuilder FMenuBarBuilder *ToolBarBuilder"},
    {ClassTrait::CancelsItself, "UCancellableAsyncAction UAbilityAsync"},
    {ClassTrait::Test, "FAutomationTestBase IAutomationLatentCommand"},
};

static_assert(std::size(Table) == static_cast<size_t>(ClassTrait::Count));

bool isListed(StringRef Name, ClassTrait Has) {
  const auto *Row =
      llvm::find_if(Table, [&](const auto &R) { return R.first == Has; });
  return llvm::any_of(llvm::split(Row->second, ' '), [&](StringRef Pattern) {
    return matchesName(Pattern, Name);
  });
}

} // namespace clang::uegc
