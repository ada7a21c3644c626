//===- Singletons.h - Objects that are rooted only once ---------*- C++ -*-===//

#ifndef UEGC_ANALYSIS_SINGLETONS_H
#define UEGC_ANALYSIS_SINGLETONS_H

#include "analysis/Unit.h"

namespace clang::uegc {

/// Whether \p C runs once: as a static is initialized, or under a test of a
/// static or global that then holds the object, or of a function that looks it
/// up.
bool isSingleton(Unit &U, const Function &F, const Call &C,
                 const Sources &Rooted);

} // namespace clang::uegc

#endif
