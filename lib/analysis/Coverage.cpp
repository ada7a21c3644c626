//===- Coverage.cpp - How much of a file reached the AST ------------------===//

#include "analysis/Repairs.h"
#include "analysis/Summary.h"
#include "support/Debug.h"
#include "support/Tokens.h"

namespace clang::uegc {

Coverage coverageOf(Unit &U) {
  StringRef Text = U.SM.getBufferData(U.SM.getMainFileID());
  Coverage Result;
  Result.Lines =
      Text.count('\n') + (Text.empty() || Text.ends_with("\n") ? 0 : 1);
  llvm::BitVector Explained = U.Seen;
  auto Explain = [&](SourceRange Range) {
    std::optional<unsigned> Begin = U.offsetOf(Range.getBegin());
    std::optional<unsigned> End = U.offsetOf(Range.getEnd());
    if (!Begin || !End || *End < *Begin)
      return StringRef();
    Explained.set(*Begin, *End + 1);
    return Text.slice(*Begin, *End);
  };
  size_t Longest = 0;
  for (SourceRange Range : U.Parsed.Skipped) {
    StringRef Skipped = Explain(Range);
    size_t Lines = std::max<size_t>(Skipped.count('\n'), 1) - 1;
    Result.SwitchedOff += Lines;
    if (Lines > Longest) {
      Longest = Lines;
      Result.Condition =
          Skipped.take_until([](char C) { return C == '\n'; }).trim();
    }
  }
  llvm::for_each(U.Parsed.Expanded, Explain);

  // The `if` of a lost condition is no sign that the line was read.
  for (const Function &F : U.Functions)
    for (const Expr *E : F.Exprs)
      if (std::optional<unsigned> At =
              isUnread(*E) ? U.offsetOf(E->getBeginLoc()) : std::nullopt;
          At && E->getBeginLoc().isFileID() &&
          isa_and_nonnull<IfStmt, WhileStmt, ForStmt, SwitchStmt>(
              U.parentOf(E)))
        Explained.reset(Text.rfind('\n', *At) + 1,
                        std::min(Text.find('\n', *At), Text.size()));

  RawTokens T(Text);
  for (size_t I = 0; I < T.size(); I = T.nextLine(I)) {
    StringRef Name;
    bool IsSeen = T.startsDirective(I);
    for (size_t J = I, End = T.nextLine(I); J < End && !IsSeen; ++J) {
      IsSeen = Explained[T.offset(J)];
      if (Name.empty() && T[J].is(tok::identifier))
        Name = T[J].Text;
    }
    if (IsSeen || Name.empty())
      continue;
    if (Result.Lost++ == 0)
      Result.LostName = Name;
    if (isDebugging("errors"))
      llvm::errs() << U.file().Path << ":"
                   << Text.take_front(T.offset(I)).count('\n') + 1
                   << ": lost\n";
  }
  return Result;
}

} // namespace clang::uegc
