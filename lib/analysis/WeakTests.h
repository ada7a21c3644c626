//===- WeakTests.h - Where a weak pointer is known to be alive --*- C++ -*-===//

#ifndef UEGC_ANALYSIS_WEAKTESTS_H
#define UEGC_ANALYSIS_WEAKTESTS_H

#include "analysis/WeakPlaces.h"

namespace clang::uegc {

/// What can run in \p F while nothing has shown that \p Place is alive. A
/// dereference shows it too, by not crashing.
Reached untested(Unit &U, const Function &F, WeakPlace Place);

/// Whether \p Place is in a list that a call in \p F has just given, with the
/// objects in hand.
bool isFresh(Unit &U, const Function &F, WeakPlace Place);

/// Whether \p F handles an event of a Slate widget that a test of \p Place
/// disables or hides.
bool isDisabledWithout(Unit &U, const Function &F, WeakPlace Place);

/// The weak pointer that \p E tests or sets, or null.
const Expr *weakTestedBy(Unit &U, const Expr &E);

} // namespace clang::uegc

#endif
