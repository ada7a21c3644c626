//===- Roots.h - Matching a rooted object with its releases -----*- C++ -*-===//

#ifndef UEGC_FACTS_ROOTS_H
#define UEGC_FACTS_ROOTS_H

#include "facts/Program.h"

namespace clang::uegc {

/// The Release facts that can reach the object in \p Nodes, of class \p Class.
Facts releasesOf(const Program &P, ArrayRef<StringRef> Nodes, StringRef Class);

/// A Skips fact that shows a way out on which the object that \p Site roots in
/// \p Function stays rooted, although another way releases it; or null.
const Fact *skippedRelease(const Program &P, StringRef Site, StringRef Function,
                           ArrayRef<StringRef> Nodes,
                           ArrayRef<const Fact *> Releases);

/// Whether \p Function constructs a class that only a module holds, in place.
bool buildsPartOfModule(const Program &P, StringRef Function);

} // namespace clang::uegc

#endif
