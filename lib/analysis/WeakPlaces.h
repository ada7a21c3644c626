//===- WeakPlaces.h - Which weak pointer an expression uses -----*- C++ -*-===//

#ifndef UEGC_ANALYSIS_WEAKPLACES_H
#define UEGC_ANALYSIS_WEAKPLACES_H

#include "analysis/Unit.h"

namespace clang::uegc {

/// Whether \p E is a weak pointer. With \p Shared, a `TWeakPtr` is one too.
bool isWeak(Unit &U, const Expr *E, bool Shared);

/// Whether \p E is the address of a weak pointer, as a map's `Find` gives it.
bool pointsAtWeak(Unit &U, const Expr *E);

/// How \p Pointer is written; the same for `Found->` and `*Found`, and with or
/// without `this->` or its class.
std::string spellingOf(Unit &U, const Expr *Pointer);

/// `Weak` of `Weak`, `Weak.Get()`, `Weak->Get()` and `Cast<T>(Weak.Pin())`.
const Expr *directlyWeak(Unit &U, const Expr *E, bool Shared);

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

/// The local list and the `[0]` of `List[0]`, or of a reference to it.
std::pair<const VarDecl *, std::string> fixedElementOf(Unit &U,
                                                       const Expr *Pointer);

/// The member or global container that \p Pointer, in \p F, is an element of;
/// empty if there is none.
StringRef listOf(Unit &U, const Function &F, const Expr *Pointer);

/// The node by which callers know \p Pointer: a member, a global or a
/// parameter. Empty for any other.
StringRef weakNode(Unit &U, const Expr *Pointer);

} // namespace clang::uegc

#endif
