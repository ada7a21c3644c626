//===- Prelude.h - Stand-ins that must exist before the parse ---*- C++ -*-===//

#ifndef UEGC_FRONTEND_PRELUDE_H
#define UEGC_FRONTEND_PRELUDE_H

#include "frontend/Planner.h"

namespace clang::uegc {

/// The C++ that goes between the model and the main file. It has what Clang
/// gives no chance to answer on demand: macros, members of unknown scopes,
/// definitions for forward declarations, and the headers that are leant on.
std::string preludeFor(const ParsePlan &Plan);

/// The nearest ancestor of the class \p Name that the model defines.
StringRef modelledAncestorOf(StringRef Name, const ParsePlan &Plan);

} // namespace clang::uegc

#endif
