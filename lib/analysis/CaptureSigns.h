//===- CaptureSigns.h - Signs that a capture is harmless --------*- C++ -*-===//
//
// What one file shows of a callback's lifetime and of what it holds. None of
// these proves it safe. facts/Keepers.h has the signs that need the whole
// program.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_ANALYSIS_CAPTURESIGNS_H
#define UEGC_ANALYSIS_CAPTURESIGNS_H

#include "analysis/Captures.h"

namespace clang::uegc {

/// Whether \p E is part of a call that adds a menu entry or a toolbar button.
bool isInMenuEntry(Unit &U, const Expr *E);

/// Whether \p F fills the menu that it is given, or returns one.
bool buildsMenu(Unit &U, const Function &F);

/// Whether \p S is a struct with no pointer in sight, other than to a class.
bool isPlainData(const Shape &S);

/// A function lasts as long as the object that \p Lambda calls it on.
bool isFunctionOfTarget(Unit &U, const Function &Lambda, const Capture &Object);

/// Whether \p F also puts \p Object into a UPROPERTY of `this`.
bool isAlsoInProperty(Unit &U, const Function &F, const Expr *Object);

} // namespace clang::uegc

#endif
