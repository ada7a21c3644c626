//===- Summary.cpp - The facts of a parsed file ---------------------------===//

#include "analysis/Summary.h"
#include "support/Debug.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::uegc {

void summarize(Unit &U) {
  summarizeTypes(U);
  for (const Function &F : U.Functions) {
    summarizeCalls(U, F);
    summarizeCallables(U, F);
    summarizeLifetimes(U, F);
    summarizeExits(U, F);
    summarizeUses(U, F);
    summarizeWeakTests(U, F);
    summarizeBrittleUses(U, F);
    summarizeHazards(U, F);
  }
  U.Out.Seen = coverageOf(U);
  if (isDebugging("facts"))
    for (const Fact &F : U.Out.Facts)
      llvm::errs() << llvm::formatv(
          "{0}:{1}: kind {2}, flags {3:x}: {4} | {5} | {6}\n", F.Loc.File,
          F.Loc.Line, unsigned(F.Kind), F.Flags, F.Subject, F.Object, F.Owner);
}

} // namespace clang::uegc
