//===- Holders.h - What the checks on members and globals share -*- C++ -*-===//

#ifndef UEGC_ANALYSIS_HOLDERS_H
#define UEGC_ANALYSIS_HOLDERS_H

#include "analysis/Unit.h"
#include "facts/Program.h"

namespace clang::uegc {

/// The collector function that \p Class itself declares, or null.
const CXXMethodDecl *ownCollectorOf(const CXXRecordDecl &Class);
/// Whether \p Class has a function in which to report its members.
bool hasCollector(Unit &U, const CXXRecordDecl *Class);

/// Whether \p Member is a raw reference that reflection does not show.
bool isUnreflectedReference(Unit &U, const FieldDecl &Member);
/// A candidate at \p D that asks whether it is safe all the same.
Draft reportUntracked(Unit &U, const ValueDecl &D);
/// The answer: it is not reported, and may take an object that can die. It
/// needs StrictMode if a weak or a strong pointer beside it takes the same.
bool isUntracked(const Program &P, const Draft &D);

/// Whether a strong reference to what \p S holds would keep a map loaded.
bool holdsWorld(Unit &U, const Shape &S);
/// The cure for an untracked reference where there can be no UPROPERTY.
StringRef remedyWithoutReflection(const Program &P, StringRef Node);

} // namespace clang::uegc

#endif
