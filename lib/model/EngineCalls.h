//===- EngineCalls.h - What is known of the engine's functions --*- C++ -*-===//

#ifndef UEGC_MODEL_ENGINECALLS_H
#define UEGC_MODEL_ENGINECALLS_H

#include "support/LLVM.h"

namespace clang::uegc {

/// What a function does. One may have several traits.
enum class Trait : uint8_t {
  // When and where it runs a callable that it is given.
  RunsNow,
  RunsInParallel, ///< On workers, while the caller waits.
  RunsLater,      ///< On the game thread, or one that the source does not show.
  RunsMuchLater,  ///< Again and again, or when a load or a request is done.
  RunsInWidget,   ///< The Slate widget that is being built keeps it.
  RunsWhenLoaded,
  Continues, ///< On the thread that completes its receiver, a future.
  RunsOnWorker,
  RunsOnNamedThread, ///< An argument says where; by default on a worker.
  MakesDelegate,     ///< Its result holds the callable.
  BindsDelegate,     ///< Its receiver holds the callable.
  GuardsFirstArgument,
  WatchesFirstArgument, ///< It keeps only a weak pointer to that.
  WatchesSecondArgument,
  TakesRawObject, ///< It keeps its first argument as a plain pointer.
  TakesPayload,   ///< It keeps the arguments that follow the callable.
  AddsMenuEntry,  ///< What it is given lasts while a menu or an editor is open.
  SetsTimer,      ///< Its first argument is a handle that cancels it.
  RunsDelegate,
  Waits,

  // Threads.
  GameThreadOnly,
  SceneQuery,
  ThreadSafe, ///< A member of a UObject that any thread may use.
  EnteredOnWorker,
  FiresOnWorker, ///< Its result is a delegate that another thread runs.
  NamesThreads,  ///< No function, but an enumeration of threads.
  StartsWorker,
  Locks,
  Unlocks,

  // Objects.
  CreatesObject,
  TakesOuterFirst,
  TakesOuterSecond,
  Finds,
  Loads,
  RunsScript,
  SpawnsFleeting, ///< Its result destroys itself, unless a flag says no.
  GivesNodeMemory,
  IsFactory,  ///< By its name, it returns an object that it has created.
  GivesAsset, ///< Its result may be an asset or a Blueprint's class.
  SpawnsObject,
  MakesSubobject,
  Collects,    ///< Now, or at the end of the frame.
  CollectsNow, ///< Before it returns.
  Destroys,
  DestroysArgument,
  DestroysLater,
  CleansUp,       ///< It may be called on a destroyed object.
  SetsUp,         ///< By custom, it runs once when an object's life starts.
  Starts,         ///< The engine calls it once, when play or a module starts.
  CalledByEngine, ///< By this name, with no `virtual`.
  CalledByCollector,
  RunsTest,
  HoldsReceiver,  ///< The engine keeps its receiver from then on.
  Teardown,       ///< The engine calls it when an object's life ends.
  EndsForGood,    ///< One of those, that no new map comes after.
  MayComeBack,    ///< One of those, after which the object may be used again.
  RunsAmongFreed, ///< One of those, by which other objects may be gone.
  RunsAfterExit,  ///< One of those, by which all objects may be gone.
  NeedsSuper,     ///< The engine's own version must run too.
  ChecksSuper,    ///< One of those, where the engine asserts that it has.
  TellsOfEnd,     ///< An event that fires when an object or a map ends.
  EndsRequest,    ///< The delegate of a request, which outlives who made it.
  Ticks,
  ReturnsImmortal,
  ReturnsWhole, ///< Its result is the object that its receiver is a part of.
  ReturnsPart,  ///< Its result ends with its receiver, and no sooner.
  AsksWorld,    ///< Its result tells where its receiver belongs.
  ReadsWeak,    ///< Its result is that of a weak pointer in its receiver.
  GivesSelf,    ///< Its result is a shared or a weak pointer to `this`.
  GivesLive,    ///< The weak pointers that it gives all have their objects.
  Stops,        ///< Its receiver is asked to stop, and may still be running.
  Joins,        ///< It returns when its receiver's thread or task is done.
  MayFindNothing,
  FindsByPath,
  Unroots,
  TestsValidity,
  TestsEnd,        ///< One of those, that is true of an object that is gone.
  TestsCollection, ///< It is true in code that the collector calls.
  TestsExit,       ///< It is true if all objects may be gone.
  TestsRunning,    ///< The reverse.
  TestsBusy,       ///< It is true if there is something to clean up.
  TestsIdle,       ///< The reverse.
  Deprecated,
  ActsOnThis, ///< Called with no object, it is a method of the caller's base.

  // Values.
  ReturnsArgument, ///< Its result is its first argument.
  ReturnsPointee,  ///< Its result is what its receiver points at.
  ReturnsContent,  ///< Its result is in its receiver, a container.
  GivesContent,    ///< Its last argument gets what is in its receiver.
  KeepsNothing,    ///< It only looks at its arguments.
  NeverReturns,
  Zeroes,  ///< It fills its first argument with zero bytes.
  Inserts, ///< It puts its arguments into its receiver.
  Mutates, ///< It changes its receiver in another way.
  Empties,
  Removes, ///< It takes some elements out of its receiver.
  Ends,    ///< It clears, stops or unbinds what it is given.
  MakesSmartPointer,
  Count
};

/// The patterns of the functions with \p Has. A pattern is
/// `Name` or `Class::Name`; the name may start or end with `*`.
ArrayRef<StringRef> enginePatterns(Trait Has);

/// Whether the pattern \p Pattern, without its class, matches \p Name.
bool matchesName(StringRef Pattern, StringRef Name);
/// Whether a pattern with no class gives \p Name the trait \p Has.
bool isListed(StringRef Name, Trait Has);
/// The `uegc.` option by which users add patterns; empty if there is none.
StringRef optionFor(Trait Has);

/// Whether the argument \p Name of a RunsOnNamedThread call means the game
/// thread.
bool namesGameThread(StringRef Name);

} // namespace clang::uegc

#endif
