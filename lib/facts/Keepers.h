//===- Keepers.h - What keeps the object of a callback ----------*- C++ -*-===//

#ifndef UEGC_FACTS_KEEPERS_H
#define UEGC_FACTS_KEEPERS_H

#include "facts/Callbacks.h"

namespace clang::uegc {

/// Whether what creates objects of \p Class roots them, for them to release.
bool isRootedWhileBusy(const Program &P, StringRef Class);

/// Whether the code shows a sign that an object of \p Class outlasts its own \p
/// Callable.
bool seemsToOutlast(const Program &P, StringRef Class, StringRef Callable,
                    const Deferral &Later);

/// Whether the callable is given to a function that runs it at once on the game
/// thread, by one that no worker is seen to run.
bool seemsToRunAtOnce(const Program &P, const Deferral &Later);

/// Whether the call that takes the callable also takes the object of \p Node,
/// and keeps a weak pointer to it for later.
bool isWatchedByCallee(const Program &P, const Deferral &Later, StringRef Node);

} // namespace clang::uegc

#endif
