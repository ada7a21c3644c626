//===- Script.cpp - The classes and members of an Angelscript file --------===//
//
// Hazelight's Angelscript is close enough to C++ for Clang's raw lexer. It has
// no pointers: a member whose type is a class is a traced reference.
//
//===----------------------------------------------------------------------===//

#include "model/EngineTypes.h"
#include "readers/Readers.h"
#include "support/Tokens.h"
#include "llvm/ADT/StringSet.h"

namespace clang::uegc {
namespace {

/// \p Text without its `"""` strings, which C++ does not have.
std::string withoutHeredocs(std::string Text) {
  constexpr StringRef Quotes = R"(""")";
  for (size_t Open = Text.find(Quotes); Open != std::string::npos;
       Open = Text.find(Quotes, Open)) {
    size_t Close = Text.find(Quotes, Open + Quotes.size());
    if (Close == std::string::npos)
      break;
    for (; Open < Close + Quotes.size(); ++Open)
      if (Text[Open] != '\n')
        Text[Open] = ' ';
  }
  return Text;
}

class ScriptReader {
public:
  ScriptReader(const SourceFile &File, Record &Out)
      : Text(withoutHeredocs(File.Text.str())), Tokens(Text), Out(Out) {
    for (size_t I = 0; I < Text.size(); ++I)
      if (Text[I] == '\n')
        LineStarts.push_back(I + 1);
  }

  void read() {
    for (size_t I = 0; I < Tokens.size(); ++I)
      if (Tokens[I].isOneOf(tok::kw_class, tok::kw_struct) &&
          !Tokens[I - 1].is(tok::kw_enum) && Tokens[I + 1].is(tok::identifier))
        I = readClass(I) - 1;
      else
        readClearing(I, "");
  }

private:
  size_t readClass(size_t Keyword);
  size_t readDeclaration(size_t I, StringRef Class);
  size_t afterSpecifiers(size_t I) const;
  size_t afterType(size_t I) const;
  void addMember(size_t Type, size_t TypeEnd, size_t Name, StringRef Class);
  void readClearing(size_t I, StringRef Class);
  Location locate(size_t At) const;

  std::string Text;
  RawTokens Tokens;
  std::vector<size_t> LineStarts{0};
  /// The members of the class that is being read.
  llvm::StringSet<> Members;
  Record &Out;
};

Location ScriptReader::locate(size_t At) const {
  size_t Offset = Tokens.offset(At);
  auto Next = llvm::upper_bound(LineStarts, Offset);
  return {Out.File, static_cast<uint32_t>(Next - LineStarts.begin()),
          static_cast<uint32_t>(Offset - Next[-1] + 1)};
}

/// Returns the token after the class.
size_t ScriptReader::readClass(size_t Keyword) {
  StringRef Name = Tokens[Keyword + 1].Text;
  StringRef Base = Tokens[Keyword].is(tok::kw_class) ? "UObject" : "";
  size_t Open = Keyword + 2;
  if (Tokens[Open].is(tok::colon)) {
    Open = afterType(Open + 1 + Tokens[Open + 1].is(tok::kw_public));
    Base = Tokens[Open - 1].Text;
  }
  if (!Tokens[Open].is(tok::l_brace))
    return Open;
  Out.Classes.push_back(
      {Out.save(Name), locate(Keyword + 1), {}, /*IsReflected=*/true});
  if (!Base.empty())
    Out.Classes.back().Bases.push_back(Out.save(Base));
  size_t End = Tokens.afterBrackets(Open);
  Members.clear();
  for (size_t I = Open + 1; I + 1 < End;)
    I = Tokens.startsDirective(I) ? Tokens.nextLine(I)
                                  : readDeclaration(I, Name);
  for (size_t I = Open + 1; I < End; ++I)
    readClearing(I, Name);
  return End;
}

size_t ScriptReader::afterSpecifiers(size_t I) const {
  for (;;) {
    StringRef Word = Tokens[I].Text;
    if (isOneOf(Word, {"UPROPERTY", "UFUNCTION"}))
      I = Tokens.afterBrackets(I + 1);
    else if (Word == "access" && Tokens[I + 1].is(tok::colon))
      I += 3;
    else if (isOneOf(Word, {"private", "protected", "const"}))
      ++I;
    else
      return I;
  }
}

size_t ScriptReader::afterType(size_t I) const {
  while (Tokens[I + 1].is(tok::coloncolon))
    I += 2;
  ++I;
  return Tokens[I].is(tok::less) ? std::max(I, Tokens.afterAngles(I)) : I;
}

/// Reads members, or skips a method or a `default` statement. Returns the
/// token after it.
size_t ScriptReader::readDeclaration(size_t I, StringRef Class) {
  size_t Type = afterSpecifiers(I);
  if (Tokens[Type].is(tok::semi))
    return Type + 1;
  size_t TypeEnd = afterType(Type);
  bool MayDeclare =
      Tokens[Type].is(tok::identifier) && Tokens[Type].Text != "access";
  SmallVector<size_t, 1> Names;
  bool HasInitializer = false;
  for (I = TypeEnd; I < Tokens.size() && !Tokens[I].is(tok::semi);) {
    const RawToken &Tok = Tokens[I];
    if (Tok.is(tok::r_brace))
      return I + 1;
    if (Tok.is(tok::l_brace) && !HasInitializer)
      return Tokens.afterBrackets(I);
    HasInitializer |= Tok.is(tok::equal);
    if (MayDeclare && (I == TypeEnd || Tokens[I - 1].is(tok::comma)) &&
        Tok.is(tok::identifier) &&
        Tokens[I + 1].isOneOf(tok::semi, tok::comma, tok::equal, tok::l_paren))
      Names.push_back(I);
    I = Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)
            ? Tokens.afterBrackets(I)
            : I + 1;
  }
  for (size_t Name : Names)
    addMember(Type, TypeEnd, Name, Class);
  return I + 1;
}

void ScriptReader::addMember(size_t Type, size_t TypeEnd, size_t Name,
                             StringRef Class) {
  Members.insert(Tokens[Name].Text);
  auto Refer = [&](Reference::KindTy Kind, StringRef Target) {
    Reference Made{Out.save(Class + "::" + Tokens[Name].Text), Out.save(Class),
                   Out.save(Target), locate(Name), Kind};
    Made.IsProperty = Made.InScript = true;
    Out.References.push_back(Made);
  };
  for (size_t I = Type; I < TypeEnd; ++I) {
    StringRef Word = Tokens[I].Text;
    if (!Tokens[I].is(tok::identifier) || Tokens[I + 1].is(tok::coloncolon))
      continue;
    if (Tokens[I + 1].is(tok::less)) {
      Wrapper Kind = wrapperNamed(Word).Kind;
      StringRef Target = Tokens[afterType(afterSpecifiers(I + 2)) - 1].Text;
      if (Kind == Wrapper::ClassPtr)
        Refer(Reference::Raw, "UClass");
      else if (Kind == Wrapper::Weak || Kind == Wrapper::Soft)
        Refer(Kind == Wrapper::Weak ? Reference::Weak : Reference::Soft,
              Target);
      else if (Kind != Wrapper::Key)
        continue;
      I = afterType(I) - 1;
    } else if (StringRef Held = objectHeldByEngineStruct(Word); !Held.empty()) {
      Refer(Reference::Raw, Held);
    } else if (isTypeShaped(Word) && Word[0] != 'E') {
      Refer(Word[0] == 'U' || Word[0] == 'A' ? Reference::Raw : Reference::Part,
            Word);
    }
  }
}

/// Whose member is cleared is known only for a class's own. The others go by
/// their bare name, which stands for every member that has it.
void ScriptReader::readClearing(size_t I, StringRef Class) {
  if (!Tokens[I].is(tok::identifier))
    return;
  size_t Next =
      Tokens[I + 1].is(tok::l_square) ? Tokens.afterBrackets(I + 1) : I + 1;
  if (Tokens[Next].is(tok::period)) {
    StringRef Call = Tokens[Next + 1].Text;
    if (!Call.starts_with("Remove") &&
        !isOneOf(Call, {"Empty", "Reset", "Pop"}))
      return;
  } else {
    // An initializer follows its type, and clears nothing.
    bool IsDeclared = Tokens[I - 1].isOneOf(tok::identifier, tok::greater,
                                            tok::greatergreater);
    size_t After = afterType(Next + 1);
    bool IsEmptyValue =
        Tokens[Next + 1].is(tok::kw_nullptr) ||
        (isTypeShaped(Tokens[Next + 1].Text) &&
         Tokens[After].is(tok::l_paren) && Tokens[After + 1].is(tok::r_paren));
    if (!Tokens[Next].is(tok::equal) || IsDeclared || !IsEmptyValue)
      return;
  }
  StringRef Name = Tokens[I].Text;
  bool IsOwn =
      !Class.empty() && Members.contains(Name) &&
      (!Tokens[I - 1].is(tok::period) || Tokens[I - 2].is(tok::kw_this));
  // All the code of a script counts as one function, which the engine calls.
  if (Out.Bodies.empty()) {
    Body &Whole = Out.Bodies.emplace_back();
    Whole.Name = Out.File;
    Whole.Loc = locate(I);
    Whole.IsEntry = true;
    Whole.Blocks.emplace_back();
  }
  Node Holder =
      variable(Out.save(IsOwn ? (Class + "::" + Name).str() : Name.str()));
  Out.Bodies[0].Ops.push_back({op::End{Holder, op::End::Removes}, locate(I)});
  ++Out.Bodies[0].Blocks[0].End;
}

} // namespace

std::unique_ptr<Record> readScript(const SourceFile &File) {
  auto Result = std::make_unique<Record>();
  Result->File = Result->save(File.Name);
  ScriptReader(File, *Result).read();
  return Result;
}

} // namespace clang::uegc
