//===- Exposure.h - How likely an untracked pointer is to dangle *- C++ -*-===//
//
// None of these proves a pointer safe. Each is a sign that it is, which needs
// code in sight that shows it.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_FACTS_EXPOSURE_H
#define UEGC_FACTS_EXPOSURE_H

#include "facts/Program.h"

namespace clang::uegc {

/// Where the objects of a member or a global come from.
struct Provenance {
  bool IsMade = false, IsLoaded = false;
  /// It is `this`, or from a caller out of sight; or nothing in sight stores
  /// any.
  bool IsUnknown = false;

  /// Whether each comes from another holder, or from the engine's accessors.
  bool isBorrowed() const { return !IsMade && !IsLoaded && !IsUnknown; }
};
Provenance provenanceOf(const Program &P, StringRef Node);

/// Whether \p Node is used, and nothing puts an object into it.
bool staysEmpty(const Program &P, StringRef Node);

/// Whether \p Node is used, and only ever in the call that has just set it. One
/// that takes a new or a loaded object is there to keep it, and does not count.
bool isScratch(const Program &P, StringRef Node);

/// Whether \p Node is compared with other pointers, and never followed to its
/// object.
bool isOnlyCompared(const Program &P, StringRef Node);

/// Whether the objects in the container \p Node are keys that are never
/// followed, and are taken out again.
bool isKeptUpIndex(const Program &P, StringRef Node);

/// Whether \p Node only carries a value through a call: each function that sets
/// it also clears it, or a scope guard sets and restores it.
bool isScoped(const Program &P, StringRef Node);

/// Whether \p Node only holds types and functions.
bool holdsTypes(const Program &P, StringRef Node);
/// The same, and none of them is shown to be an asset's.
bool holdsNativeTypes(const Program &P, StringRef Node);

/// Whether \p Node holds structs whose references are cleared somewhere, and
/// which nothing can fill.
bool hasIdleStructs(const Program &P, StringRef Node);

/// Whether each object of \p Class is destroyed by the function that creates
/// it, and handed to nothing.
bool isThrownAway(const Program &P, StringRef Class);

/// Whether objects of the plain \p Class are owned by members, all of whose
/// classes lead back to locals: the pimpl of a scope guard, a tree that one
/// call builds.
bool isOwnedByLocals(const Program &P, StringRef Class);

/// Whether all objects that are seen to go into \p Node are rooted; its other
/// setters have no caller.
bool seemsToTakeRooted(const Program &P, StringRef Node);

/// Whether a weak or a strong pointer beside \p Node is given the same objects.
bool hasTwin(const Program &P, StringRef Node);

} // namespace clang::uegc

#endif
