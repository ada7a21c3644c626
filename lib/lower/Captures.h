//===- Captures.h - The objects that a callable takes along -----*- C++ -*-===//

#ifndef UEGC_LOWER_CAPTURES_H
#define UEGC_LOWER_CAPTURES_H

#include "syntax/Unit.h"

namespace clang::uegc {

/// `this` of a UObject, or a raw reference, that a lambda uses. It is found
/// from the uses, since Clang records no capture of a variable that it gave up
/// on.
struct Captured {
  const VarDecl *Variable = nullptr; ///< Null for `this`.
  Sources Values;
  /// The uses in the lambda itself; a lambda in it counts as one use.
  SmallVector<const Expr *, 2> Uses;

  StringRef name() const { return Variable ? nameOf(Variable) : "this"; }
};

/// Calls \p Use for each use in \p Lambda of a local from outside it, or of
/// `this`, for which the local is null.
void forEachOuterUse(Unit &U, const Function &Lambda,
                     function_ref<void(const VarDecl *, const Expr *)> Use);
/// Whether \p Lambda has a reference to \p Local, and no copy.
bool isByReference(Unit &U, const Function &Lambda, const VarDecl &Local);
/// Whether \p Lambda can name the members of its function's object.
bool capturesThis(const Function &Lambda);
/// Whether \p Lambda reaches a member of `this` through \p Local: a reference
/// to it, or its address.
bool leadsIntoThis(Unit &U, const Function &Lambda, const VarDecl &Local);

/// Pointers come before containers and structs. A pointer that the lambda only
/// compares is left out, as is a struct of which it uses no reference.
SmallVector<Captured, 2> capturesOf(Unit &U, const Function &Lambda);

/// Whether the lambda only tests \p Object against null.
bool isOnlyTested(Unit &U, const Captured &Object);

} // namespace clang::uegc

#endif
