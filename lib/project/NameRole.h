//===- NameRole.h - Telling types and macros by their setting ---*- C++ -*-===//

#ifndef UEGC_PROJECT_NAMEROLE_H
#define UEGC_PROJECT_NAMEROLE_H

#include "project/Outline.h"
#include "support/Tokens.h"

namespace clang::uegc {

/// Where a possibly qualified name stands among a file's tokens.
struct NameSetting {
  const RawTokens &Tokens;
  size_t First, Last;
  bool StartsStatement;
  bool InBody;       ///< In a function or an initializer.
  bool InParameters; ///< In parentheses that hold declarations.
};

/// `UPPER_CASE`, or a name that ends so.
bool isMacroShaped(StringRef Name);

Role roleOf(const NameSetting &Name);

/// For the template arguments that open at token \p Less, the bits of
/// NameUse::ValueArguments.
uint8_t valueArguments(const RawTokens &Tokens, size_t Less);

} // namespace clang::uegc

#endif
