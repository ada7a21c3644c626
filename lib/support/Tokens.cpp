//===- Tokens.cpp - A file as raw tokens ----------------------------------===//

#include "support/Tokens.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace clang::uegc {
namespace {
struct Language {
  LangOptions Options;
  StringMap<tok::TokenKind> Keywords;

  Language() {
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.CPlusPlus17 = Options.LineComment = Options.Bool = true;
    Options.RawStringLiterals = Options.WChar = true;
    for (const auto &Entry : IdentifierTable(Options))
      if (Entry.second->getTokenID() != tok::identifier)
        Keywords[Entry.first()] = Entry.second->getTokenID();
  }
};
} // namespace

RawTokens::RawTokens(StringRef Text, size_t Begin, size_t End) : Text(Text) {
  static const Language Cxx;
  End = std::min(End, Text.size());
  if (Begin >= End)
    return;
  Tokens.reserve((End - Begin) / 7);
  Lexer Lex(SourceLocation(), Cxx.Options, Text.begin(), Text.begin() + Begin,
            Text.end());
  for (Token Tok;;) {
    Lex.LexFromRawLexer(Tok);
    StringRef Spelling(Lex.getBufferLocation() - Tok.getLength(),
                       Tok.getLength());
    if (Tok.is(tok::eof) || Spelling.begin() >= Text.begin() + End)
      return;
    tok::TokenKind Kind = Tok.getKind();
    if (Kind == tok::raw_identifier) {
      Spelling = Spelling.ltrim("\\\r\n");
      auto Keyword = Spelling.empty() || isUppercase(Spelling.front())
                         ? Cxx.Keywords.end()
                         : Cxx.Keywords.find(Spelling);
      Kind = Keyword == Cxx.Keywords.end() ? tok::identifier : Keyword->second;
    }
    Tokens.push_back({Spelling, Kind, Tok.isAtStartOfLine()});
  }
}

size_t RawTokens::nextLine(size_t I) const {
  do
    ++I;
  while (I < size() && !Tokens[I].StartsLine);
  return I;
}

size_t RawTokens::afterBrackets(size_t I) const {
  for (int Depth = 0; I < size(); ++I) {
    if (Tokens[I].isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
      ++Depth;
    else if (Tokens[I].isOneOf(tok::r_paren, tok::r_square, tok::r_brace) &&
             --Depth <= 0)
      return I + 1;
  }
  return size();
}

size_t RawTokens::afterAngles(size_t I) const {
  constexpr size_t LongestArguments = 200;
  int Angles = 0;
  int Parens = 0;
  for (size_t End = std::min(size(), I + LongestArguments); I < End; ++I) {
    const RawToken &Tok = Tokens[I];
    Parens += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    if (Parens < 0 || Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      return 0;
    if (Parens > 0)
      continue;
    if (Tok.isOneOf(tok::pipepipe, tok::question, tok::period, tok::arrow) ||
        (Tok.is(tok::ampamp) && (*this)[I + 1].is(tok::identifier)))
      return 0;
    Angles += Tok.is(tok::less) - Tok.is(tok::greater) -
              (2 * Tok.is(tok::greatergreater));
    if (Angles <= 0)
      return I + 1;
  }
  return 0;
}

} // namespace clang::uegc
