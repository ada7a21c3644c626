//===- Outline.h - What a file declares and uses, from its tokens -*- C++ -*-=//
//
// The lexical pass that runs before any parse. It reads every branch of an
// `#if`, and its strings point into the file's text.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_PROJECT_OUTLINE_H
#define UEGC_PROJECT_OUTLINE_H

#include "support/LLVM.h"
#include <vector>

namespace clang::uegc {

/// The UHT macro that marks a type.
enum class Reflection : uint8_t { None, Class, Struct, Interface };

/// A class, enumeration, alias or namespace that a file defines.
struct Definition {
  enum KindTy : uint8_t {
    Class,
    Other,
    Namespace,
    Opaque, ///< Only declared, in a form that a stand-in would contradict.
  };
  StringRef Name;
  KindTy Kind = Other;
  Reflection Reflected = Reflection::None;
  bool IsGlobal = false; ///< Directly in the global namespace.
  bool IsNested = false; ///< In a class or a function.
  SmallVector<StringRef, 1> Bases;
};

/// What the tokens around a name show it to be. Where uses disagree, the later
/// enumerator wins.
enum class Role : uint8_t {
  Unknown,
  Value,
  Callee, ///< `FScope::Name(X)`, where a declaration could stand.
  FunctionTemplate,
  Type,
  ClassTemplate,
  DecorationMacro, ///< `GAME_API`: it can expand to nothing.
  StatementMacro,  ///< `DECLARE_THING(X)`, with no semicolon needed.
  FunctionMacro,   ///< `TEST(X) {`: it expands to a function's head.
};

struct NameUse {
  /// The name with its qualifiers, outermost first.
  SmallVector<StringRef, 1> Path;
  Role As = Role::Unknown;
  /// For a template: bit N is set if argument N is a value.
  uint8_t ValueArguments = 0;
  /// The file has `class Name;` or its like.
  bool IsForwardDeclared = false;
};

struct Outline {
  /// With their quotes or angle brackets.
  std::vector<StringRef> Includes;
  std::vector<StringRef> Macros;
  std::vector<Definition> Definitions;
  /// Each name that may be a type or a macro, once.
  std::vector<NameUse> Uses;
  /// The deepest nesting of brackets.
  unsigned Depth = 0;
  /// The line of a version-control conflict marker, or 0.
  unsigned ConflictLine = 0;
};

/// A null character must follow \p Text.
Outline outline(StringRef Text);

} // namespace clang::uegc

#endif
