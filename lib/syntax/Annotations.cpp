//===- Annotations.cpp - UHT macros, read from the tokens -----------------===//

#include "syntax/Annotations.h"
#include "support/Tokens.h"
#include "clang/Basic/SourceManager.h"

namespace clang::uegc {

/// The token that ends the first declarator from \p I on.
static size_t endOfDeclarator(const RawTokens &T, size_t I) {
  while (!T[I].isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::comma,
                       tok::equal, tok::eof)) {
    if (T.startsDirective(I))
      I = T.nextLine(I);
    else if (T[I].is(tok::less))
      I = std::max(I + 1, T.afterAngles(I));
    else if (T[I].is(tok::l_paren))
      I = T.afterBrackets(I);
    else
      ++I;
  }
  return I;
}

const Annotations::FileMarks &Annotations::read(FileID File) {
  std::unique_ptr<FileMarks> &Result = Files[File];
  if (Result)
    return *Result;
  Result = std::make_unique<FileMarks>();
  StringRef Text = SM.getBufferData(File);
  if (!Text.contains("UPROPERTY") && !Text.contains("GENERATED_") &&
      !Text.contains("UCLASS") && !Text.contains("USTRUCT") &&
      !Text.contains("UENUM"))
    return *Result;
  RawTokens T(Text);
  SmallVector<Region> Open;
  for (size_t I = 0; I < T.size(); ++I) {
    if (T.startsDirective(I)) {
      size_t Last = T.nextLine(I) - 1;
      StringRef Word = T[I + 1].Text;
      if (Word.starts_with("if"))
        Open.push_back({T.offset(I), 0,
                        Text.slice(T.offset(I + 2),
                                   T.offset(Last) + T[Last].Text.size())});
      if (Word.starts_with("el") && !Open.empty()) {
        Open.back().End = T.offset(I);
        Result->Regions.push_back(Open.back());
        Open.back() = {T.offset(I), 0,
                       Names.save("!(" + Open.back().Condition + ")")};
      }
      if (Word == "endif" && !Open.empty()) {
        Open.back().End = T.offset(I);
        Result->Regions.push_back(Open.pop_back_val());
      }
      I = Last;
    } else if (T[I + 1].is(tok::l_paren) &&
               isOneOf(T[I].Text, {"UPROPERTY", "UFUNCTION", "UCLASS",
                                   "USTRUCT", "UINTERFACE", "UENUM"})) {
      size_t After = T.afterBrackets(I + 1);
      // UHT passes over a semicolon there.
      After += T[After].is(tok::semi);
      Annotation Is{T[I].Text, {}};
      for (size_t J = I + 2; J < After; ++J)
        if (T[J].is(tok::identifier) && !T[J - 1].is(tok::equal))
          Is.Specifiers.push_back(T[J].Text);
        else if (T[J - 2].Text.equals_insensitive("Within"))
          Is.Within = T[J].Text.trim('"');
      Result->Marks.push_back(
          {T.offset(I), T.offset(endOfDeclarator(T, After)), std::move(Is)});
      I = After - 1;
    }
  }
  return *Result;
}

const Annotation *Annotations::of(const NamedDecl &D) {
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(D.getLocation()));
  if (File.isInvalid() || !SM.getFileEntryForID(File))
    return nullptr;
  ArrayRef<Marked> Marks = read(File).Marks;
  const Marked *After = llvm::partition_point(
      Marks, [At = Offset](const Marked &M) { return M.Begin <= At; });
  if (After == Marks.begin() || After[-1].End < Offset)
    return nullptr;
  StringRef Macro = After[-1].Is.Macro;
  bool Fits = Macro == "UPROPERTY"   ? isa<FieldDecl, VarDecl>(D)
              : Macro == "UFUNCTION" ? isa<FunctionDecl>(D)
              : Macro == "UENUM"     ? isa<EnumDecl>(D)
                                     : isa<CXXRecordDecl>(D);
  return Fits ? &After[-1].Is : nullptr;
}

StringRef Annotations::forbiddingCondition(const FieldDecl &D) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(D.getLocation());
  size_t ClassBegin =
      SM.getFileOffset(SM.getExpansionLoc(D.getParent()->getBeginLoc()));
  for (const Region &R : read(File).Regions)
    if (ClassBegin < R.Begin && R.Begin < Offset && Offset < R.End &&
        !isOneOf(R.Condition, {"WITH_EDITORONLY_DATA", "1"}))
      return R.Condition;
  return {};
}

} // namespace clang::uegc
