//===- Thinner.cpp - Headers without the members not needed ---------------===//

#include "frontend/Thinner.h"
#include "frontend/Model.h"
#include "project/NameRole.h"
#include "support/Tokens.h"

namespace clang::uegc {
namespace {

class Scanner {
public:
  explicit Scanner(StringRef Text) : T(Text) {}

  Trimmings run() && {
    for (size_t I = 0; I < T.size();)
      I = step(I);
    llvm::sort(Result.Lent);
    Result.Lent.erase(llvm::unique(Result.Lent), Result.Lent.end());
    return std::move(Result);
  }

private:
  size_t step(size_t I);
  size_t directive(size_t I);
  size_t classBody(size_t Tag);
  size_t member(size_t First, StringRef Class, bool IsObject);
  void lendInitializers(size_t First, size_t End);
  size_t endOfDeclaration(size_t I) const;
  size_t nameOfMember(size_t First, size_t End, bool IsObject) const;
  size_t lend(size_t Begin, size_t End) {
    for (size_t I = Begin; I < End; ++I)
      if (T[I].is(tok::identifier))
        Result.Lent.push_back(T[I].Text);
    return End;
  }
  size_t endOf(size_t I) const { return T.offset(I) + T[I].Text.size(); }

  RawTokens T;
  Trimmings Result;
  /// The token after the last `UCLASS(...)`.
  size_t AfterMark = StringRef::npos;
};

} // namespace

size_t Scanner::step(size_t I) {
  if (T.startsDirective(I))
    return directive(I);
  if (T[I].is(tok::kw_template)) {
    size_t End = endOfDeclaration(I);
    for (size_t J = I; J < End; ++J)
      if (T.startsDirective(J))
        directive(J);
    return lend(I, End);
  }
  if (T[I].Text == "UCLASS" && T[I + 1].is(tok::l_paren))
    return AfterMark = T.afterBrackets(I + 1);
  if (T[I].isOneOf(tok::kw_class, tok::kw_struct) && !T[I - 1].is(tok::kw_enum))
    return classBody(I);
  return I + 1;
}

size_t Scanner::directive(size_t I) {
  size_t End = T.nextLine(I);
  if (T[I + 1].Text != "define")
    return End;
  for (size_t J = I; J < End; ++J)
    if (T[J].is(tok::hashhash) && !T[J - 1].is(tok::comma))
      Result.Pasters.push_back(T[I + 2].Text);
  return lend(I + 3, End);
}

size_t Scanner::classBody(size_t Tag) {
  size_t I = Tag + 1;
  StringRef Name;
  for (; T[I].is(tok::identifier); ++I)
    Name = T[I].Text == "final" ? Name : T[I].Text;
  if (T[I].is(tok::colon))
    while (!T[I].isOneOf(tok::l_brace, tok::semi, tok::hash, tok::eof))
      ++I;
  if (!T[I].is(tok::l_brace))
    return Tag + 1;
  bool IsObject = Tag == AfterMark;
  for (++I; I < T.size() && !T[I].is(tok::r_brace);)
    I = member(I, Name, IsObject);
  return I;
}

/// The token after the `;` or the body that ends the declaration at \p I.
size_t Scanner::endOfDeclaration(size_t I) const {
  for (; !T[I].isOneOf(tok::r_brace, tok::eof); ++I) {
    if (T[I].is(tok::semi))
      return I + 1;
    if (T[I].is(tok::l_paren)) {
      // `PURE_VIRTUAL(...)` stands for a body.
      bool IsMacro = isMacroShaped(T[I - 1].Text);
      I = T.afterBrackets(I) - 1;
      if (IsMacro && T[I + 1].StartsLine &&
          !T[I + 1].isOneOf(tok::semi, tok::l_brace))
        return I + 1;
    } else if (T[I].is(tok::l_brace)) {
      I = T.afterBrackets(I) - 1;
      // These braces were an initializer if more follows.
      if (!T[I + 1].isOneOf(tok::semi, tok::comma, tok::l_brace))
        return I + 1;
    }
  }
  return I;
}

/// The name of a plain method or field; 0 for any other declaration.
size_t Scanner::nameOfMember(size_t First, size_t End, bool IsObject) const {
  for (size_t I = First; I < End; ++I)
    if (T.startsDirective(I))
      return 0;
  bool IsStatic = false;
  for (size_t I = First; I < End; ++I) {
    const RawToken &Tok = T[I];
    IsStatic |= Tok.is(tok::kw_static);
    if (Tok.is(tok::less) && T.afterAngles(I)) {
      I = T.afterAngles(I) - 1;
    } else if (Tok.isOneOf(tok::l_paren, tok::semi, tok::equal)) {
      bool IsMethod = Tok.is(tok::l_paren);
      if (I < First + 2 || !T[I - 1].is(tok::identifier) ||
          (IsMethod ? T[I + 1].is(tok::star) : !IsObject || IsStatic))
        return 0;
      for (size_t J = I; !IsMethod && J < End; ++J)
        if (T[J].is(tok::comma))
          return 0;
      return I - 1;
    } else if (Tok.isOneOf(tok::kw_typedef, tok::kw_using, tok::kw_friend,
                           tok::kw_operator, tok::kw_constexpr, tok::kw_enum,
                           tok::kw_union, tok::tilde, tok::comma, tok::colon,
                           tok::l_brace, tok::l_square) ||
               (Tok.is(tok::identifier) && isMacroShaped(Tok.Text) &&
                Tok.Text != "FORCEINLINE" && !Tok.Text.ends_with("_API"))) {
      return 0;
    }
  }
  return 0;
}

/// A member is invalid if its initializer or a default argument is.
void Scanner::lendInitializers(size_t First, size_t End) {
  bool IsMethod = false, InValue = false;
  for (size_t I = First; I < End; ++I) {
    if (T[I].is(tok::l_brace) && IsMethod && !InValue)
      return;
    InValue |= T[I].isOneOf(tok::equal, tok::l_brace);
    IsMethod |= T[I].is(tok::l_paren) && !InValue;
    if (InValue)
      lend(I, I + 1);
  }
}

size_t Scanner::member(size_t First, StringRef Class, bool IsObject) {
  if (T.startsDirective(First) || T[First].is(tok::kw_template))
    return step(First);
  if (T[First + 1].is(tok::colon))
    return First + 2;
  if (T[First].isOneOf(tok::kw_class, tok::kw_struct))
    if (size_t After = classBody(First); After != First + 1)
      return After + 1;
  size_t I = First;
  for (; isMacroShaped(T[I].Text) && T[I + 1].is(tok::l_paren);
       I = T.afterBrackets(I + 1))
    if (!isOneOf(T[I].Text, {"UPROPERTY", "UFUNCTION", "UE_DEPRECATED"}))
      return T.afterBrackets(I + 1);
  size_t End = std::max(endOfDeclaration(I), First + 1);
  lendInitializers(I, End);
  size_t Name = nameOfMember(I, End, IsObject);
  if (Name && T[Name].Text != Class)
    Result.Members.push_back({T[Name].Text, endOf(First - 1), endOf(End - 1)});
  return End;
}

const Trimmings &Thinner::trimmingsOf(const SourceFile &File) {
  std::unique_ptr<Trimmings> &Entry = Known[&File];
  if (!Entry)
    Entry = std::make_unique<Trimmings>(Scanner(File.Text).run());
  return *Entry;
}

static void addNames(StringRef Text, DenseSet<StringRef> &Names) {
  RawTokens T(Text);
  for (size_t I = 0; I < T.size(); ++I)
    if (T[I].is(tok::identifier))
      Names.insert(T[I].Text);
}

/// The names that the model uses, and the methods that the analysis looks for.
static bool isAlwaysNeeded(StringRef Name) {
  static const DenseSet<StringRef> Names = [] {
    DenseSet<StringRef> All{"AddStructReferencedObjects", "DoWork",
                            "CanBeUsedOnAnyThread"};
    addNames(modelText(), All);
    return All;
  }();
  return Names.contains(Name);
}

void Thinner::thin(const ParsePlan &Plan,
                   function_ref<void(const SourceFile &, StringRef)> Replace) {
  DenseSet<StringRef> Needed;
  addNames(Plan.Main->Text, Needed);
  // A pasted name could be any member's.
  for (const SourceFile *File : Plan.Files)
    for (StringRef Macro : trimmingsOf(*File).Pasters)
      if (Needed.contains(Macro))
        return;
  for (const SourceFile *File : Plan.Files)
    Needed.insert_range(trimmingsOf(*File).Lent);

  std::string Thin;
  for (const SourceFile *File : Plan.Files) {
    if (File == Plan.Main)
      continue;
    StringRef Text = File->Text;
    size_t Done = 0;
    Thin.clear();
    for (const Trimmings::Member &One : trimmingsOf(*File).Members) {
      if (Needed.contains(One.Name) || isAlwaysNeeded(One.Name))
        continue;
      StringRef Gone = Text.slice(One.Begin, One.End);
      Thin += Text.slice(Done, One.Begin);
      Thin.append(Gone.count('\n'), '\n');
      if (!Text.substr(One.End).starts_with("\n") &&
          !Text.substr(One.End).starts_with("\r"))
        Thin.append(Gone.size() - (Gone.rfind('\n') + 1), ' ');
      Done = One.End;
    }
    if (Done)
      Replace(*File, Thin += Text.substr(Done));
  }
}

} // namespace clang::uegc
