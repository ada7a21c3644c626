//===- Waits.h - Whether a function waits for what it starts ----*- C++ -*-===//

#ifndef UEGC_ANALYSIS_WAITS_H
#define UEGC_ANALYSIS_WAITS_H

#include "analysis/Unit.h"

namespace clang::uegc {

/// Whether \p F goes on to wait for the task that its call \p Start starts.
bool isAwaited(Unit &U, const Function &F, const Call &Start);

} // namespace clang::uegc

#endif
