//===- Node.h - What holds a value, across files ----------------*- C++ -*-===//
//
// Files join by names, which are spelled so:
//
//   UFoo::Bar         a member, a global or a function
//   UFoo::Bar'1       the second overload of a method
//   Foo.cpp!Helper    the same, where only that file can see it
//   UFoo::Bar@12:3    a lambda, or an expression, written in UFoo::Bar
//
// The `each` of a type lists its fields, for storing and for indexing.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_SUMMARY_NODE_H
#define UEGC_SUMMARY_NODE_H

#include "support/LLVM.h"

namespace clang::uegc {

struct Location {
  StringRef File;
  uint32_t Line = 0, Column = 0; ///< From 1; the column counts bytes.

  bool operator==(const Location &Other) const {
    return Line == Other.Line && Column == Other.Column && File == Other.File;
  }
  template <typename V> void each(V &Visit) { Visit(File, Line, Column); }
};

/// Something that can hold an object or a callable. A local is none: its
/// function follows it. A container stands for its elements.
struct Node {
  enum KindTy : uint8_t {
    None,
    Variable,  ///< A member, of any object, or a global.
    Function,  ///< A function or a lambda, as a value.
    Parameter, ///< Number \c Index of a function.
    Result,    ///< Of a function.
    Site,      ///< The value of one expression.
    Instance,  ///< Any object of a class: `this` in its methods.
    Outer,     ///< The Outer of the objects of a class.
    Immortal,  ///< Every object that never dies, such as a native class.
    Asset,     ///< What `ConstructorHelpers` finds, which it roots.
    Unseen,    ///< Code outside the project.
    Watcher,   ///< The engine's weak pointer, as in a delegate or a timer.
  };
  // In this order, it takes the least room.
  StringRef Name;
  KindTy Kind;
  uint16_t Index;

  constexpr Node(KindTy Kind = None, StringRef Name = {}, uint16_t Index = 0)
      : Name(Name), Kind(Kind), Index(Index) {}

  bool is(KindTy K) const { return Kind == K; }
  explicit operator bool() const { return Kind != None; }
  bool operator==(const Node &Other) const {
    return Kind == Other.Kind && Index == Other.Index && Name == Other.Name;
  }
  bool operator!=(const Node &Other) const { return !(*this == Other); }
  template <typename V> void each(V &Visit) { Visit(Kind, Name, Index); }
};

inline Node variable(StringRef Name) { return {Node::Variable, Name}; }
inline Node function(StringRef Name) { return {Node::Function, Name}; }
inline Node instance(StringRef Class) { return {Node::Instance, Class}; }

/// A name as a person would write it.
inline StringRef displayName(StringRef Name) {
  return Name.substr(Name.rfind('!') + 1).take_until([](char C) {
    return C == '@' || C == '\'';
  });
}

/// The same, without its class.
inline StringRef shortName(StringRef Name) {
  return unqualified(displayName(Name));
}

} // namespace clang::uegc

template <> struct llvm::DenseMapInfo<clang::uegc::Node> {
  using Node = clang::uegc::Node;
  static Node getEmptyKey() { return {Node::None, {}, 1}; }
  static Node getTombstoneKey() { return {Node::None, {}, 2}; }
  static unsigned getHashValue(const Node &N) {
    return hash_combine(N.Kind, N.Name, N.Index);
  }
  static bool isEqual(const Node &A, const Node &B) { return A == B; }
};

#endif
