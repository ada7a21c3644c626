//===- Callbacks.h - When a callable runs, through any wrappers -*- C++ -*-===//

#ifndef UEGC_FACTS_CALLBACKS_H
#define UEGC_FACTS_CALLBACKS_H

#include "facts/Draft.h"
#include "facts/Program.h"

namespace clang::uegc {

struct Deferral {
  /// The Deferred or Flow fact that keeps the callable; null if none does.
  const Fact *By = nullptr;
  /// The first step of the way there, in the callable's own function.
  const Fact *First = nullptr;
  /// Every node that the callable gets into.
  NameSet Nodes;
};

/// What runs \p Callable after its caller has returned. With \p OutlivingThis,
/// a holder that dies with the caller's `this` does not count.
Deferral deferralOf(const Program &P, StringRef Callable,
                    bool OutlivingThis = false);

/// Whether the teardown of \p Class unbinds \p Callable, clears its timer or
/// deletes what holds it. If \p OnWorker, only waiting for it counts.
bool isCancelled(const Program &P, StringRef Callable, const Deferral &Later,
                 StringRef Class, bool OnWorker);

/// Adds the notes that show what defers the callable.
void explain(const Deferral &Found, Draft D);

} // namespace clang::uegc

#endif
