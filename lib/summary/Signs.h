//===- Signs.h - What suggests that a place is safe -------------*- C++ -*-===//
//
// A sign is about one place, and is no proof. It leaves a finding to
// `StrictMode`, unless uegc can tell the story of a crash there.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_SUMMARY_SIGNS_H
#define UEGC_SUMMARY_SIGNS_H

#include "support/LLVM.h"

namespace clang::uegc {

enum class Sign : uint8_t {
  // Stored pointers.
  Scratch,
  OnlyCompared,
  StaysEmpty,
  NativeTypes,
  HeldElsewhere,
  RootedElsewhere,
  PointsAtOwner,
  ClearedOnEvent,
  OwnerIsBrief,
  EndedByEngine,
  Sentinel,
  // Weak pointers.
  SharedWeak,
  MayBeTested,
  Sifted,
  SetOnce,
  GivenByCaller,
  // Callbacks.
  MayBeCancelled,
  Lasts,
  InMenu,
  OnlyTested,
  RunsAtOnce,
  WatchedByCallee,
  MayBeOwned,
  MayBeAwaited,
  // Threads.
  Unshared,
  InAnimation,
  SceneQuery,
  GuessedCall,
  SwitchedOff,
  HandedOver,
  // Others.
  InTest,
  LostJump,
  InertDeleter,
  NamedOnly,
  ForOtherModules,
  OncePerModule,
  EndsEarly,
  JustLoaded,
  MayBeFiltered,
  MayBeAdopted,
};

/// The note that names \p One and says what it is.
StringRef describe(Sign One);

} // namespace clang::uegc

#endif
