//===- StandIns.h - Answers for the names that nothing declares -*- C++ -*-===//

#ifndef UEGC_FRONTEND_STANDINS_H
#define UEGC_FRONTEND_STANDINS_H

#include "frontend/Planner.h"

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace clang::uegc {

/// Makes \p S declare unknown types and values as it meets them, so that it
/// keeps the code that uses them. \p Plan must outlive the parse.
void installStandIns(Sema &S, const ParsePlan &Plan);

/// Clang marks a class with one bad member as invalid, and after it every class
/// and variable that holds one. This makes the classes in \p D whole again.
void repairClasses(Decl &D);

/// Lets code name the enumerators of \p D, if it declares an enum whose
/// definition is not in the project.
void openEnum(Decl &D, const ParsePlan &Plan);

} // namespace clang::uegc

#endif
