//===- Summary.cpp - The facts of a parsed file ---------------------------===//

#include "analysis/Summary.h"

namespace clang::uegc {

void summarize(Unit &U) {
  summarizeTypes(U);
  for (const Function &F : U.Functions) {
    summarizeCalls(U, F);
    summarizeCallables(U, F);
    summarizeLifetimes(U, F);
    summarizeExits(U, F);
    summarizeWeakTests(U, F);
    summarizeBrittleUses(U, F);
    summarizeHazards(U, F);
  }
  U.Out.Seen = coverageOf(U);
}

} // namespace clang::uegc
