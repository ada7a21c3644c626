//===- WeakTests.h - Where a weak pointer is known to be alive --*- C++ -*-===//

#ifndef UEGC_ANALYSIS_WEAKTESTS_H
#define UEGC_ANALYSIS_WEAKTESTS_H

#include "analysis/Unit.h"

namespace clang::uegc {

/// A weak pointer as a function reaches it.
struct WeakPlace {
  /// The weak pointer itself; null if the expression is none.
  const Expr *Pointer = nullptr;
  /// The local that took its `Get()` or `Pin()`, if the way leads through one.
  const VarDecl *Resolved = nullptr;

  explicit operator bool() const { return Pointer != nullptr; }
};

/// The weak pointer behind \p E. With \p Shared, a `TWeakPtr` is one too.
WeakPlace weakPlaceOf(Unit &U, const Expr *E, bool Shared = false);

/// What \p E dereferences with `->` or `*`, or null.
const Expr *dereferencedBy(Unit &U, const Expr &E);

/// What can run in \p F while nothing has shown that \p Place is alive. A
/// dereference shows it too, by not crashing.
Reached untested(Unit &U, const Function &F, WeakPlace Place);

/// Whether \p Place is in a list that a call in \p F has just given, with the
/// objects in hand.
bool isFresh(Unit &U, const Function &F, WeakPlace Place);

/// Whether \p F handles an event of a Slate widget that a test of \p Place
/// disables or hides.
bool isDisabledWithout(Unit &U, const Function &F, WeakPlace Place);

/// The local list and the `[0]` of `List[0]`, or of a reference to it.
std::pair<const VarDecl *, std::string> fixedElementOf(Unit &U,
                                                       const Expr *Pointer);

/// The weak pointer that \p E tests or sets, or null.
const Expr *weakTestedBy(Unit &U, const Expr &E);

/// The member or global container that \p Pointer, in \p F, is an element of;
/// empty if there is none.
StringRef listOf(Unit &U, const Function &F, const Expr *Pointer);

/// The node by which callers know \p Pointer: a member, a global or a
/// parameter. Empty for any other.
StringRef weakNode(Unit &U, const Expr *Pointer);

} // namespace clang::uegc

#endif
