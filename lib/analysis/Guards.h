//===- Guards.h - What holds while an expression runs -----------*- C++ -*-===//

#ifndef UEGC_ANALYSIS_GUARDS_H
#define UEGC_ANALYSIS_GUARDS_H

#include "analysis/Unit.h"

namespace clang::uegc {

/// Answers for the expressions of one function.
class Guards {
public:
  Guards(Unit &U, const Function &F);

  /// Fact::Conditional, Locked, GcBlocked and OnGameThread, as they apply.
  uint32_t at(const Expr &E) const;

private:
  bool isConditional(const Expr &E) const;

  struct Scope {
    std::optional<unsigned> Begin, End;
    uint32_t Flag;
  };
  Unit &U;
  const Function &F;
  SmallVector<Scope, 2> Scopes;
  /// What can run without a manual lock, and off the game thread; nothing if
  /// the function has no such lock or test.
  std::optional<Reached> Unlocked, OffThread;
};

/// Whether \p C takes or gives back a mutex by hand.
bool isManualLock(Unit &U, const Call &C, Trait LocksOrUnlocks);

} // namespace clang::uegc

#endif
