//===- WeakTargets.h - What outlives a weak pointer to it -------*- C++ -*-===//

#ifndef UEGC_FACTS_WEAKTARGETS_H
#define UEGC_FACTS_WEAKTARGETS_H

#include "facts/Program.h"

namespace clang::uegc {

/// Whether the weak \p Node points back at the object that owns its holder.
bool pointsAtOwner(const Program &P, StringRef Node);

/// Whether the code shows a sign that the target of the weak \p Node is alive
/// whenever \p Function runs.
bool seemsAlive(const Program &P, StringRef Node, StringRef Function);

/// Whether one of the functions in \p Conditions, or one that sets a flag in
/// it, tests \p Node.
bool isTestedBy(const Program &P, ArrayRef<StringRef> Conditions,
                StringRef Node);

} // namespace clang::uegc

#endif
