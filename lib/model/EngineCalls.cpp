//===- EngineCalls.cpp - What is known of the engine's functions ----------===//

#include "model/EngineCalls.h"

namespace clang::uegc {
namespace {

struct Row {
  Trait Has;
  StringRef Patterns;
  StringRef Option = "";
};

constexpr Row Table[] = {
    {Trait::RunsNow,
     "Sort StableSort HeapSort KeySort ValueSort SortBy *ByPredicate RemoveAll "
     "RemoveAllSwap ForEach* Visit Algo::* Invoke for_each find_if sort "
     "SpawnNode",
     "ImmediateCalls"},
    {Trait::RunsInParallel, "ParallelFor*"},
    {Trait::RunsLater,
     "SetTimer SetTimerForNextTick AddTicker RequestAsyncLoad LoadPackageAsync "
     "LoadAsync Then Next MakeAttributeLambda *_Lambda *_Raw "
     "ExecuteOnGameThread RegisterActiveTimer RunCommandOnGameThread "
     "ConstructAndDispatchWhenReady",
     "DeferringCalls"},
    {Trait::RunsMuchLater,
     "AddTicker RequestAsyncLoad LoadPackageAsync LoadAsync"},
    {Trait::RunsInWidget,
     "*_Lambda *_Raw MakeAttributeLambda RegisterActiveTimer"},
    {Trait::RunsWhenLoaded, "RequestAsyncLoad LoadPackageAsync LoadAsync"},
    {Trait::Continues, "Then Next"},
    {Trait::RunsOnWorker,
     "AsyncPool AsyncThread EnqueueRenderCommand EnqueueUniqueRenderCommand "
     "RunCommandOnAudioThread std::thread std::jthread std::async "
     "FThread::FThread OpenAudioCaptureStream OpenCaptureStream",
     "WorkerCalls"},
    {Trait::RunsOnNamedThread,
     "AsyncTask Async FFunctionGraphTask::CreateAndDispatchWhenReady "
     "FSimpleDelegateGraphTask::CreateAndDispatchWhenReady Tasks::Launch "
     "FPipe::Launch ::Launch"},
    {Trait::MakesDelegate, "CreateLambda CreateWeakLambda CreateSPLambda "
                           "CreateRaw CreateStatic CreateUObject CreateSP"},
    {Trait::BindsDelegate,
     "BindLambda BindWeakLambda BindSPLambda BindRaw BindStatic BindUObject "
     "BindSP AddLambda AddWeakLambda AddSPLambda AddRaw AddStatic AddUObject "
     "AddSP"},
    {Trait::GuardsFirstArgument,
     "*WeakLambda CreateUObject BindUObject AddUObject"},
    {Trait::WatchesFirstArgument,
     "*WeakLambda CreateUObject BindUObject AddUObject *AddDynamic "
     "*AddUniqueDynamic *BindDynamic CreateUFunction BindUFunction "
     "AddUFunction SetTimerForNextTick"},
    {Trait::WatchesSecondArgument, "SetTimer SetValueAsObject"},
    {Trait::TakesRawObject, "CreateRaw BindRaw AddRaw *_Raw"},
    {Trait::TakesPayload,
     "CreateLambda CreateWeakLambda CreateRaw CreateStatic CreateUObject "
     "CreateSP BindLambda BindWeakLambda BindRaw BindStatic BindUObject BindSP "
     "AddLambda AddWeakLambda AddRaw AddStatic AddUObject AddSP"},
    {Trait::AddsMenuEntry,
     "AddMenuEntry AddSubMenu AddComboButton AddToolBarButton AddMenuExtension "
     "AddMenuBarExtension AddToolBarExtension"},
    {Trait::SetsTimer, "SetTimer"},
    {Trait::RunsDelegate, "Execute ExecuteIfBound Broadcast"},
    {Trait::Waits,
     "Wait WaitFor WaitUntil BusyWait GetResult WaitUntilTaskCompletes "
     "WaitUntilTasksComplete WaitForCompletion EnsureCompletion join "
     "FlushRenderingCommands Sleep* TFuture::Get TFuture::Consume BeginFence "
     "*AddModalWindow ShowModal"},

    {Trait::GameThreadOnly,
     "SpawnActor* AActor::Destroy DestroyActor DestroyComponent "
     "RegisterComponent UnregisterComponent AttachToComponent AttachToActor "
     "DetachFromComponent DetachFromActor SetActorLocation* SetActorRotation "
     "SetActorTransform SetActorScale3D SetActorHiddenInGame SetWorldLocation* "
     "SetWorldRotation SetWorldTransform SetWorldScale3D SetRelativeLocation* "
     "SetRelativeRotation SetRelativeTransform SetRelativeScale3D "
     "AddActorWorldOffset AddActorLocalOffset MarkRenderStateDirty "
     "FTimerManager::* SetTimer SetTimerForNextTick ClearTimer CreateWidget "
     "AddToViewport AddToPlayerScreen UWidget::RemoveFromParent MakeTDecl "
     "FSlateApplication::Get LoadObject LoadClass StaticLoadObject "
     "StaticLoadClass LoadPackage LoadSynchronous TryLoad RequestAsyncLoad "
     "CollectGarbage TActorIterator TActorRange GetAllActorsOfClass "
     "GetAllActorsWithTag OpenLevel ProcessEvent SetScalarParameterValue "
     "SetVectorParameterValue SetTextureParameterValue UpdateResource",
     "GameThreadOnlyCalls"},
    {Trait::SceneQuery,
     "LineTraceSingle* LineTraceMulti* LineTraceTest* SweepSingle* SweepMulti* "
     "SweepTest* OverlapMulti* OverlapAnyTest* OverlapBlockingTest*"},
    {Trait::ThreadSafe,
     "GetName GetFName GetPathName GetFullName GetClass GetOuter GetWorld IsA "
     "StaticClass GetUniqueID AddToRoot RemoveFromRoot IsValidLowLevel* "
     "*_AnyThread *_RenderThread *ThreadSafe* ClearInternalFlags "
     "AtomicallyClearInternalFlags TextureReference *Resource SceneProxy"},
    {Trait::EnteredOnWorker,
     "FRunnable::Run FRunnable::Init FRunnable::Exit DoWork DoThreadedWork "
     "USoundWave::Parse OnGenerateAudio OnGeneratePCMAudio "
     "FOutputDevice::Serialize USoundWave::GeneratePCMData *_RenderThread "
     "*_AnyThread *_Concurrent NativeThreadSafeUpdateAnimation "
     "FPrimitiveSceneProxy::GetDynamicMeshElements "
     "FPrimitiveSceneProxy::GetViewRelevance "
     "FPrimitiveSceneProxy::DrawStaticElements "
     "FPrimitiveSceneProxy::GetDynamicRayTracingInstances",
     "AnyThreadFunctions"},
    {Trait::FiresOnWorker,
     "FUdpSocketReceiver::OnDataReceived FTcpListener::OnConnectionAccepted"},
    {Trait::NamesThreads, "ENamedThreads EAsyncExecution"},
    {Trait::StartsWorker, "FRunnableThread::Create StartBackgroundTask"},
    {Trait::Locks, "Lock ReadLock WriteLock LockShared lock lock_shared"},
    {Trait::Unlocks,
     "Unlock ReadUnlock WriteUnlock UnlockShared unlock unlock_shared"},

    {Trait::CreatesObject,
     "NewObject DuplicateObject StaticDuplicateObject "
     "StaticConstructObject_Internal ConstructObject "
     "UTexture2D::CreateTransient UTexture2DDynamic::Create "
     "UMaterialInstanceDynamic::Create ImportBufferAsTexture2D "
     "ImportFileAsTexture2D CreateSaveGameObject"},
    {Trait::TakesOuterFirst, "NewObject"},
    {Trait::TakesOuterSecond,
     "DuplicateObject StaticDuplicateObject ConstructObject "
     "UMaterialInstanceDynamic::Create"},
    {Trait::Finds,
     "FindObject FindObjectFast FindObjectChecked StaticFindObject "
     "StaticFindObjectFast StaticFindObjectChecked FindFirstObject FindPackage "
     "ResolveObject ResolveClass"},
    {Trait::Loads, "LoadObject LoadClass StaticLoadObject StaticLoadClass "
                   "LoadPackage LoadSynchronous TryLoad TryLoadClass"},
    {Trait::RunsScript, "ProcessEvent Execute_*"},
    {Trait::SpawnsFleeting,
     "SpawnSound2D SpawnSoundAtLocation SpawnSoundAttached "
     "SpawnEmitterAtLocation SpawnEmitterAttached SpawnSystemAtLocation "
     "SpawnSystemAttached"},
    {Trait::GivesNodeMemory,
     "CastInstanceNodeMemory InitializeNodeMemory GetNodeMemory"},
    {Trait::IsFactory, "Create* Construct* Duplicate* Import*"},
    {Trait::GivesAsset,
     "Load* StaticLoad* TryLoad* GetAsset Resolve* FindObject* "
     "StaticFindObject* FindFirstObject* GeneratedClass GetClass "
     "FindFunction*"},
    {Trait::SpawnsObject, "SpawnActor* CreateWidget"},
    {Trait::MakesSubobject,
     "CreateDefaultSubobject CreateOptionalDefaultSubobject "
     "CreateEditorOnlyDefaultSubobject"},
    {Trait::Collects,
     "CollectGarbage TryCollectGarbage ForceGarbageCollection"},
    {Trait::CollectsNow,
     "::CollectGarbage ::TryCollectGarbage LoadMap TrimMemory UEngine::Browse "
     "NewBlankMap UnloadPackages ReloadPackages ObjectTools::DeleteObjects "
     "ObjectTools::ForceDeleteObjects ObjectTools::DeleteAssets",
     "CollectingCalls"},
    {Trait::Destroys,
     "AActor::Destroy K2_DestroyActor DestroyComponent MarkAsGarbage "
     "MarkPendingKill ConditionalBeginDestroy"},
    {Trait::DestroysArgument, "UWorld::DestroyActor"},
    {Trait::DestroysLater, "SetLifeSpan InitialLifeSpan"},
    {Trait::CleansUp,
     "GetName GetFName GetPathName GetFullName GetClass GetUniqueID "
     "RemoveFromRoot MarkAsGarbage MarkPendingKill ConditionalBeginDestroy "
     "BeginDestroy FinishDestroy ConditionalFinishDestroy Destroy* Unregister* "
     "Detach* Remove* Clear* "
     "Rename Modify MarkPackageDirty SetFlags Release* Deactivate Stop* "
     "IsPendingKill* IsValid* IsBeingDestroyed IsActorBeingDestroyed IsRooted "
     "HasAnyFlags IsUnreachable IsReadyForFinishDestroy GetPackage "
     "GetOutermost GetOuter GetWorld GetLevel"},
    {Trait::SetsUp, "Construct Init Initialize InitializeComponent "
                    "PostInitProperties PreInitializeComponents "
                    "PostInitializeComponents PreRegisterAllComponents"},
    {Trait::Starts,
     "BeginPlay OnWorldBeginPlay NativeOnInitialized StartupModule"},
    {Trait::CalledByCollector,
     "AddReferencedObjects AddStructReferencedObjects UObject::BeginDestroy "
     "UObject::IsReadyForFinishDestroy UObject::FinishDestroy"},
    {Trait::RunsTest, "RunTest"},
    {Trait::CalledByEngine,
     "*_Implementation *_Validate OnRep_* AddReferencedObjects "
     "AddStructReferencedObjects Construct BeginPlay Tick* StartupModule "
     "RunTest Define Update Serialize PostSerialize NetSerialize"},
    {Trait::HoldsReceiver,
     "RegisterComponent* RegisterWithGameInstance AddToViewport "
     "AddToPlayerScreen"},
    {Trait::Teardown,
     "EndPlay BeginDestroy FinishDestroy IsReadyForFinishDestroy Deinitialize "
     "Shutdown ShutdownModule Destroyed OnUnregister OnComponentDestroyed "
     "UninitializeComponent NativeDestruct ReleaseSlateResources "
     "OnDestroy SetReadyToDestroy"},
    {Trait::EndsForGood, "Deinitialize Shutdown ShutdownModule BeginDestroy"},
    {Trait::MayComeBack, "OnUnregister NativeDestruct ReleaseSlateResources"},
    {Trait::RunsAmongFreed, "UObject::FinishDestroy"},
    {Trait::RunsAfterExit, "ShutdownModule"},
    {Trait::NeedsSuper,
     "UObject::BeginDestroy UObject::FinishDestroy AActor::EndPlay "
     "AActor::Destroyed UActorComponent::EndPlay UActorComponent::OnUnregister "
     "UActorComponent::UninitializeComponent "
     "UActorComponent::OnComponentDestroyed UGameInstance::Shutdown "
     "UObject::ReleaseSlateResources UObject::NativeDestruct "
     "UTickableWorldSubsystem::Deinitialize UGameplayTask::OnDestroy"},
    {Trait::ChecksSuper,
     "UObject::BeginDestroy UObject::FinishDestroy UActorComponent::EndPlay "
     "UActorComponent::OnUnregister UActorComponent::UninitializeComponent"},
    {Trait::TellsOfEnd,
     "OnDestroyed OnEndPlay OnWorldCleanup OnPostWorldCleanup "
     "OnPreWorldFinishDestroy OnWorldBeginTearDown LevelRemovedFromWorld "
     "EndPIE PrePIEEnded OnLevelActorDeleted OnDeleteActorsBegin "
     "GetPreGarbageCollectDelegate GetPostGarbageCollect "
     "PostGarbageCollect* PreGarbageCollect* PostReachabilityAnalysis"},
    {Trait::EndsRequest, "OnProcessRequestComplete OnRequestProgress*"},
    {Trait::Ticks, "Tick TickComponent NativeTick TickActor PlayerTick "
                   "NativeUpdateAnimation"},
    {Trait::ReturnsImmortal,
     "StaticClass StaticEnum StaticStruct GetDefault GetMutableDefault "
     "GetTransientPackage GetTransientPackageAsObject TBaseStructure::Get "
     "FObjectFinderOptional::Get GetTinyFont GetSmallFont GetMediumFont "
     "GetLargeFont"},
    {Trait::ReturnsWhole,
     "GetOuter GetTypedOuter GetWorld UActorComponent::GetOwner "
     "TryGetPawnOwner GetOwningActor GetOwningComponent GetSkelMeshComponent"},
    {Trait::ReturnsPart,
     "UUserWidget::GetWidgetFromName UUserWidget::GetRootWidget "
     "AActor::GetRootComponent ACharacter::GetMesh "
     "ACharacter::GetCapsuleComponent ACharacter::GetCharacterMovement"},
    {Trait::AsksWorld,
     "GetWorld GetOuter GetTypedOuter GetOutermost GetPackage GetLevel "
     "GetOwner GetOwning* GetGameInstance GetComponentLevel GetScene IsIn "
     "IsInLevel* IsInPersistentLevel IsOwnedBy"},
    {Trait::ReadsWeak, "FHitResult::GetActor FHitResult::GetComponent "
                       "FOverlapResult::GetActor FOverlapResult::GetComponent"},
    {Trait::GivesSelf,
     "AsShared AsWeak SharedThis shared_from_this weak_from_this"},
    {Trait::GivesLive,
     "GetObjectsBeingCustomized GetObjectsOfTypeBeingCustomized"},
    {Trait::Stops, "Stop* Exit Shutdown TryAbandonTask"},
    {Trait::Joins, "Kill Wait* EnsureCompletion Join join"},
    {Trait::MayFindNothing,
     "Find* StaticFind* Load* StaticLoad* TryLoad* GetActorOfClass "
     "GetComponentByClass GetPlayer* GetPawn GetActor"},
    {Trait::FindsByPath, "FindObject* StaticFindObject* FindPackage LoadObject "
                         "LoadClass FindFirstObject"},
    {Trait::Unroots, "RemoveFromRoot DestroyWorld"},
    {Trait::TestsValidity,
     "IsValid IsValidChecked GetValid IsStale IsExplicitlyNull IsPendingKill* "
     "IsValidLowLevel* IsActorBeingDestroyed IsBeingDestroyed expired"},
    {Trait::TestsEnd, "IsStale IsExplicitlyNull IsPendingKill* "
                      "IsActorBeingDestroyed IsBeingDestroyed expired"},
    {Trait::TestsCollection, "IsGarbageCollecting IsUnreachable "
                             "IsPendingKillOrUnreachable GIsGarbageCollecting"},
    {Trait::TestsExit, "GExitPurge GIsRequestingExit IsEngineExitRequested"},
    {Trait::TestsRunning, "UObjectInitialized"},
    {Trait::TestsBusy,
     "IsBound* IsTimerActive TimerExists IsActive IsRooted Contains Num "
     "IsInitialized IsModuleLoaded IsAvailable UObjectInitialized joinable "
     "IsLoadingInProgress"},
    {Trait::TestsIdle, "IsTemplate HasAnyFlags IsEmpty IsDone IsWorkDone "
                       "IsIdle IsReady IsComplete* IsEngineExitRequested"},
    {Trait::Deprecated, "MarkPendingKill ClearPendingKill IsPendingKill "
                        "IsPendingKillOrUnreachable"},

    {Trait::ActsOnThis, "*Actor* *Component* GetWorld* GetOwner GetController "
                        "GetGameInstance Destroy SetLifeSpan SetVisibility "
                        "RemoveFromParent AddToViewport SetReadyToDestroy"},

    {Trait::ReturnsArgument,
     "UegcCast Cast CastChecked ExactCast MoveTemp MoveTempIfPossible CopyTemp "
     "Forward "
     "std::move std::forward MakeWeakObjectPtr ToRawPtr ObjectPtrDecay "
     "ObjectPtrWrap MutableView GetValid ToObjectPtr"},
    {Trait::ReturnsPointee,
     "Get get GetValue GetObject GetEvenIfUnreachable Pin ToSharedRef"},
    {Trait::KeepsNothing, "UegcLog UegcElementOf UE_LOG* Printf GetNameSafe "
                          "GetPathNameSafe GetFullNameSafe "
                          "Contains Remove* IsA IsChildOf check* ensure*"},
    {Trait::NeverReturns, "UegcFatal abort exit"},
    {Trait::Zeroes, "Memzero Memset memset"},
    {Trait::ReturnsContent,
     "Find FindRef "
     "FindChecked FindOrAdd FindByPredicate FindAndRemoveChecked FindKey Last "
     "Top Pop GetData Array CreateIterator CreateConstIterator Key Value "
     "Add_GetRef Emplace_GetRef AddDefaulted_GetRef begin find at front back"},
    {Trait::GivesContent, "Dequeue Peek RemoveAndCopyValue MultiFind GetKeys "
                          "GenerateKeyArray GenerateValueArray"},
    {Trait::Inserts,
     "Add AddUnique Add_GetRef Emplace Emplace_GetRef EmplaceAt Push Insert "
     "Append Enqueue FindOrAdd Init Reset SetObject SetResourceObject Set "
     "Store AddTail AddHead "
     "push push_back emplace emplace_back insert"},
    {Trait::Mutates,
     "AddDefaulted* AddZeroed AddUninitialized SetNum* Reserve Empty Remove* "
     "Pop Sort Shrink pop_back erase clear resize"},
    {Trait::Empties, "Reset Empty clear reset"},
    {Trait::Removes, "Remove RemoveAll RemoveAllSwap RemoveAt* RemoveSingle* "
                     "RemoveSwap RemoveCurrent RemoveAndCopyValue Pop "
                     "FindAndRemoveChecked erase"},
    {Trait::Ends,
     "Reset Empty Remove* Pop FindAndRemoveChecked Clear* Unbind Invalidate "
     "Unregister* Stop* Kill Wait* EnsureCompletion Cancel* "
     "TryAbandonTask Shutdown Exit Join clear erase reset join"},
    {Trait::MakesSmartPointer, "MakeShared MakeShareable MakeUnique MakePimpl "
                               "make_shared make_unique"},
};

const Row &rowOf(Trait Has) {
  return *llvm::find_if(Table, [&](const Row &R) { return R.Has == Has; });
}

static_assert(std::size(Table) == static_cast<size_t>(Trait::Count));

} // namespace

ArrayRef<StringRef> enginePatterns(Trait Has) {
  static const auto Split = [] {
    std::array<SmallVector<StringRef, 0>, size_t(Trait::Count)> All;
    for (auto [Index, Patterns] : llvm::enumerate(All))
      rowOf(Trait(Index)).Patterns.split(Patterns, ' ');
    return All;
  }();
  return Split[size_t(Has)];
}

bool matchesName(StringRef Pattern, StringRef Name) {
  bool AnyStart = Pattern.consume_front("*");
  bool AnyEnd = Pattern.consume_back("*");
  if (AnyStart)
    return AnyEnd ? Name.contains(Pattern) : Name.ends_with(Pattern);
  return AnyEnd ? Name.starts_with(Pattern) : Name == Pattern;
}

bool isListed(StringRef Name, Trait Has) {
  return llvm::any_of(enginePatterns(Has), [&](StringRef Pattern) {
    return matchesName(Pattern, Name);
  });
}

StringRef optionFor(Trait Has) { return rowOf(Has).Option; }

bool namesGameThread(StringRef Name) {
  return Name.starts_with("GameThread") || Name.starts_with("TaskGraphMain") ||
         Name == "Inline";
}

} // namespace clang::uegc
