//===- Trimmings.cpp - The parts of a header that a parse can lose --------===//

#include "frontend/Trimmings.h"
#include "frontend/Statements.h"
#include "model/EngineMacros.h"

namespace clang::uegc {

static void dropRepeats(std::vector<Cue> &Cues) {
  llvm::sort(Cues);
  Cues.erase(llvm::unique(Cues), Cues.end());
}

namespace {

/// A `#define`, whose name is the token after that word.
struct Macro {
  Macro(const RawTokens &T, size_t Hash)
      : T(T), Name(Hash + 2), Body(Name + 1), End(T.nextLine(Hash)) {
    if (T[Body].is(tok::l_paren) && T[Body].Text.begin() == T[Name].Text.end())
      for (; Body < End && !T[Body++].is(tok::r_paren);)
        Parameters.push_back(T[Body].Text);
  }

  bool isOwnWord(size_t I) const {
    return T[I].is(tok::identifier) && T[I].Text != "__VA_ARGS__" &&
           !llvm::is_contained(Parameters, T[I].Text);
  }

  void addCues(CueTable &Table, std::vector<Cue> &Into) const {
    for (size_t I = Body; I < End; ++I) {
      if (isOwnWord(I) || mayListFields(T, I))
        Into.push_back(
            Table.of(isOwnWord(I) ? T[I].Text : FieldList, Presence::Used));
      if (!T[I + 1].is(tok::hashhash) || T[I - 1].is(tok::hashhash) ||
          T[I].is(tok::comma))
        continue;
      // Whatever it joins has this in it.
      StringRef Piece = isOwnWord(I) ? T[I].Text : "";
      for (size_t J = I + 2; J < End && T[J - 1].is(tok::hashhash); J += 2)
        if (isOwnWord(J) && T[J].Text.size() > Piece.size())
          Piece = T[J].Text;
      Into.push_back(Table.of(Piece, Presence::Pasted));
    }
  }

  /// Unless it is, a use is whole statements that declare only its arguments.
  bool isOpaque() const {
    return Body < End && (!T[End - 1].is(tok::semi) ||
                          llvm::any_of(
                              llvm::seq(Body, End),
                              [&](size_t I) {
                                return isOwnWord(I) ||
                                       T[I].isOneOf(tok::hashhash, tok::l_brace,
                                                    tok::r_brace);
                              }));
  }

  const RawTokens &T;
  size_t Name, Body, End;
  SmallVector<StringRef> Parameters;
};

class Scanner {
public:
  Scanner(StringRef Text, CueTable &Table)
      : Text(Text), T(Text), Table(Table) {}

  Trimmings run() &&;
  Trimmings whole(Presence As) &&;

private:
  using Part = Trimmings::Part;
  /// What the statements of a scope are members of.
  struct Owner {
    StringRef Class;
    bool IsObject = false, IsTemplate = false;
  };

  void findEmbedded();
  size_t scope(size_t I, Owner In);
  size_t directive(size_t Hash);
  size_t statement(size_t First, Owner In);
  size_t namespaceAt(size_t First);
  size_t macroCall(size_t Name);
  size_t typeAt(size_t Tag, Owner Own);
  size_t declaration(size_t First, bool IsTemplate, Owner In);

  Part &here() { return Result.Parts[Open.back()]; }
  void open(size_t First);
  size_t close(size_t End);
  void needFor(size_t Name, Presence As = Presence::Mentioned) {
    here().NeededFor.push_back(Table.of(T[Name].Text, As));
  }
  size_t give(size_t First, size_t End, Presence As);
  void noteOpaque(const Macro &Defined) {
    if (Defined.isOpaque())
      Result.Always.push_back(Table.of(T[Defined.Name].Text, Presence::Opaque));
  }
  uint32_t endOf(size_t I) const {
    return I < T.size() ? T.offset(I) + T[I].Text.size() : 0;
  }

  StringRef Text;
  RawTokens T;
  CueTable &Table;
  Trimmings Result;
  SmallVector<size_t> Open;
  /// The macro before the next statement, which may be the start of it.
  std::optional<size_t> Prefix;
};

} // namespace

/// The comments before a part go with it.
void Scanner::open(size_t First) {
  Open.push_back(Result.Parts.size());
  Result.Parts.emplace_back().Begin = endOf(First - 1);
}

size_t Scanner::close(size_t End) {
  Part &Done = here();
  Done.End = std::max(Done.Begin, endOf(std::min(End, T.size()) - 1));
  Done.Next = Result.Parts.size();
  StringRef Own = Text.slice(Done.Begin, Done.End);
  Done.Lines = Own.count('\n');
  if (!T[End].StartsLine)
    Done.Columns = Own.size() - (Own.rfind('\n') + 1);
  dropRepeats(Done.Gives);
  Open.pop_back();
  return End;
}

/// A declaration only mentions its names, but for its values and what it names
/// in a class.
size_t Scanner::give(size_t First, size_t End, Presence As) {
  for (size_t I = First; I < End; ++I) {
    if (mayListFields(T, I))
      here().Gives.push_back(Table.of(FieldList, Presence::Used));
    if (T.startsDirective(I) && T[I + 1].Text == "define") {
      Macro Defined(T, I);
      Defined.addCues(Table, here().Gives);
      noteOpaque(Defined);
    } else if (T[I].isOneOf(tok::equal, tok::l_brace, tok::l_square,
                            tok::kw_decltype, tok::kw_sizeof)) {
      As = Presence::Used;
    } else if (T[I].is(tok::identifier)) {
      here().Gives.push_back(Table.of(
          T[I].Text, T[I - 1].is(tok::coloncolon) ? Presence::Used : As));
    }
  }
  return End;
}

size_t Scanner::directive(size_t Hash) {
  size_t End = T.nextLine(Hash);
  StringRef Word = T[Hash + 1].Text;
  if (Word.starts_with("if") || Word.starts_with("el"))
    return give(Hash + 2, End, Presence::Mentioned);
  if (isOneOf(Word, {"endif", "include", "import", "error", "warning"}) ||
      (Word == "pragma" && !T[Hash + 2].Text.ends_with("_macro") &&
       T[Hash + 2].Text != "pack"))
    return End;
  open(Hash);
  here().Stays =
      !isOneOf(Word, {"define", "undef"}) || !T[Hash + 2].is(tok::identifier);
  needFor(Hash + 2);
  if (Word == "define") {
    Macro Defined(T, Hash);
    Defined.addCues(Table, here().Gives);
    noteOpaque(Defined);
  }
  return close(End);
}

size_t Scanner::namespaceAt(size_t First) {
  size_t Brace = First + 1;
  while (T[Brace].isOneOf(tok::identifier, tok::coloncolon, tok::kw_namespace,
                          tok::string_literal))
    ++Brace;
  if (!T[Brace].is(tok::l_brace))
    return 0;
  here().Stays |=
      !T[First].is(tok::kw_namespace) || !T[First + 1].is(tok::identifier);
  needFor(First + 1);
  give(First, Brace, Presence::Mentioned);
  return scope(Brace + 1, {}) + 1;
}

/// A macro that stands for statements.
size_t Scanner::macroCall(size_t Name) {
  bool IsCall = T[Name + 1].is(tok::l_paren);
  size_t End = IsCall ? T.afterBrackets(Name + 1) : Name + 1;
  if (!mayBeMacro(T[Name].Text) || isSpecifierMacro(T[Name].Text) ||
      !(T[End].StartsLine || T[End].isOneOf(tok::semi, tok::r_brace) ||
        T[Name].Text.starts_with("GENERATED_")) ||
      T[End].isOneOf(tok::l_brace, tok::colon))
    return 0;
  // Before an access specifier, all that it adds is this function. Clang would
  // search each base for one that it overrides.
  if (IsCall && T[Name].Text == "GENERATED_BODY" && T[End].isKeyword() &&
      T[End + 1].is(tok::colon)) {
    here().NeededFor.push_back(Table.of("StaticStruct", Presence::Used));
    return give(Name, End, Presence::Used);
  }
  here().Stays |= !IsCall;
  needFor(Name, Presence::Opaque);
  std::optional<TypeMacro> Declares = typeMacro(T[Name].Text);
  if (Declares && !Declares->NameArgument)
    needFor(Name + 2);
  else
    for (size_t I = Name + 1; I < End; ++I)
      if (T[I].is(tok::identifier))
        needFor(I);
  if (!T[End].is(tok::semi) && !T[Name].Text.starts_with("GENERATED_"))
    Prefix = Name;
  return give(Name, End + T[End].is(tok::semi),
              Declares ? Presence::Mentioned : Presence::Used);
}

size_t Scanner::typeAt(size_t Tag, Owner Own) {
  auto [Brace, Name] = definitionAt(T, Tag);
  if (!Brace)
    return 0;
  bool IsEnum = T[Tag].is(tok::kw_enum);
  give(Tag, Brace, Own.IsTemplate ? Presence::Used : Presence::Mentioned);
  Own.Class = Name ? T[Name].Text : "{";
  size_t End = IsEnum ? give(Brace + 1, T.afterBrackets(Brace), Presence::Used)
                      : scope(Brace + 1, Own) + 1;
  if (IsEnum && !T[Tag + 1].isKeyword())
    for (size_t I = Brace; I < End; ++I)
      if (T[I].is(tok::identifier) &&
          (T[I].StartsLine || T[I - 1].isOneOf(tok::l_brace, tok::comma)))
        needFor(I);
  if (Name)
    needFor(Name);
  // An interface is two classes, of which code names one.
  if (StringRef Stem = T[Name].Text; Name && Stem.consume_front("U"))
    here().NeededFor.push_back(
        Table.of(("I" + Stem).str(), Presence::Mentioned));
  if (T[End].is(tok::semi)) {
    here().Stays |= !Name && !IsEnum;
    return End + 1;
  }
  bool IsAlias = T[Tag - 1].is(tok::kw_typedef) && T[End + 1].is(tok::semi);
  here().Stays |= !IsAlias;
  needFor(End);
  return give(End,
              T[End].is(tok::r_brace) ? End : declarationAt(T, End, "").End,
              Presence::Used);
}

size_t Scanner::declaration(size_t First, bool IsTemplate, Owner In) {
  Declaration Read = declarationAt(T, First, In.Class);
  bool IsMember = !In.Class.empty() && Read.Kind != Declaration::Type &&
                  !T[First].is(tok::kw_friend);
  bool IsField = IsMember && Read.Kind == Declaration::Variable;
  here().Stays |= !Read.Name;
  // A struct's fields decide what it holds, and a list fills them in order.
  if (IsField && !Read.IsStatic && !In.IsObject) {
    here().Stays |= !isPlainData(T, First, Read.Name);
    here().NeededFor.push_back(Table.of(FieldList, Presence::Used));
  }
  // An instance's virtual methods are made with no call.
  here().Stays |= In.IsTemplate && Read.IsVirtual;
  needFor(Read.Name, IsMember && !(IsField && Read.IsStatic)
                         ? Presence::Used
                         : Presence::Mentioned);
  if (Read.Kind == Declaration::Unknown || IsTemplate || In.IsTemplate ||
      Read.IsEvaluated)
    return give(First, Read.End, Presence::Used);
  size_t Close = Read.Body ? T.afterBrackets(Read.Body) - 1 : 0;
  if (!Read.Body || !T[Close].is(tok::r_brace) ||
      !hasOnlyWholeConditions(T, Read.Body, Close))
    return give(First, Read.End, Presence::Mentioned);
  give(First, Read.Body, Presence::Mentioned);
  open(Read.Body + 1); // Clang would skip it, and nothing makes it needed.
  close(Close);
  return Read.End;
}

size_t Scanner::statement(size_t First, Owner In) {
  open(First);
  if (std::optional<size_t> Name = std::exchange(Prefix, std::nullopt)) {
    needFor(*Name, Presence::Opaque);
    here().Stays = !T[*Name + 1].is(tok::l_paren);
  }
  size_t I = First;
  bool IsObject = false;
  for (; T[I + 1].is(tok::l_paren) &&
         isOneOf(T[I].Text, {"UCLASS", "USTRUCT", "UINTERFACE", "UENUM",
                             "UPROPERTY", "UFUNCTION", "UE_DEPRECATED"});
       I += T[I].is(tok::semi)) {
    IsObject |= T[I].Text == "UCLASS";
    I = T.afterBrackets(I + 1);
  }
  bool IsTemplate = false;
  for (; T[I].is(tok::kw_template) && T.afterAngles(I + 1); IsTemplate = true)
    I = give(I, T.afterAngles(I + 1), Presence::Used);
  size_t Tag = I + T[I].is(tok::kw_typedef), End = 0;
  if (T[I].isOneOf(tok::kw_namespace, tok::kw_inline, tok::kw_extern) &&
      (T[I].is(tok::kw_namespace) || T[I + 1].is(tok::kw_namespace) ||
       T[I + 1].is(tok::string_literal)))
    End = namespaceAt(I);
  else if (T[Tag].isOneOf(tok::kw_class, tok::kw_struct, tok::kw_union,
                          tok::kw_enum))
    End = typeAt(Tag, {"", IsObject, IsTemplate || In.IsTemplate});
  else if (!IsTemplate && T[I].Text != In.Class)
    End = macroCall(I);
  if (!End)
    End = declaration(I, IsTemplate || T[I].is(tok::kw_template), In);
  here().Stays |= End > T.size() || !hasOnlyWholeConditions(T, First, End);
  return close(End);
}

/// Returns the brace that closes it.
size_t Scanner::scope(size_t I, Owner In) {
  while (I < T.size() && !T[I].is(tok::r_brace))
    if (T.startsDirective(I))
      I = directive(I);
    else if (T[I].is(tok::semi))
      ++I;
    else if (T[I].isKeyword() && T[I + 1].is(tok::colon))
      I += 2;
    else
      I = statement(I, In);
  Prefix.reset();
  return I;
}

void Scanner::findEmbedded() {
  int Depth = 0;
  for (size_t I = 0; I < T.size();
       I = T.startsDirective(I) ? T.nextLine(I) : I + 1) {
    if (T[I].bracketStep() > 0)
      Depth += Depth || !opensNamespace(T, I);
    else if (T[I].bracketStep() < 0)
      Depth -= Depth > 0;
    if (Depth > 0 && T.startsDirective(I) && T[I + 1].Text == "include")
      Result.Embedded.push_back(
          Text.slice(T.offset(I + 2), endOf(T.nextLine(I) - 1)));
  }
}

Trimmings Scanner::run() && {
  findEmbedded();
  open(0);
  if (size_t Rest = hasRivalBrackets(T) ? 0 : scope(0, {}); Rest < T.size()) {
    open(Rest);
    here().Stays = true;
    close(give(Rest, T.size(), Presence::Used));
  }
  close(T.size());
  return std::move(Result);
}

Trimmings Scanner::whole(Presence As) && {
  findEmbedded();
  open(0);
  for (size_t I = 0; I < T.size(); ++I)
    give(I, I + 1, As);
  llvm::append_range(Result.Always, here().Gives);
  Result.Parts.clear();
  return std::move(Result);
}

Trimmings trimmingsOf(StringRef Text, CueTable &Table) {
  return Scanner(Text, Table).run();
}

Trimmings untrimmed(StringRef Text, CueTable &Table, Presence As) {
  return Scanner(Text, Table).whole(As);
}

} // namespace clang::uegc
