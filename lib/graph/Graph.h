//===- Graph.h - Which classes keep which alive -----------------*- C++ -*-===//
//
// The graph is read from the facts as far as a question needs it, so a check
// pays only for the chains that it follows.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_GRAPH_GRAPH_H
#define UEGC_GRAPH_GRAPH_H

#include "facts/Program.h"
#include <map>

namespace clang::uegc {

/// A member or a global, and one class that it refers to.
struct Edge {
  enum KindTy : uint8_t { Strong, Weak, Soft, Untracked };

  const Fact *Member = nullptr;
  KindTy Kind = Untracked;
  /// The collector follows it as a UPROPERTY, if it follows its holder.
  bool IsProperty = false;
  bool IsReported = false;
  /// It keeps its target whether or not its holder can be reached.
  bool IsRooting = false;

  /// The class that has the member, or the global itself.
  StringRef from() const {
    return Member->has(Fact::Global) ? Member->Subject : Member->Owner;
  }
  StringRef to() const { return Member->Object; }
  StringRef name() const { return unqualified(displayName(Member->Subject)); }
  /// Whether its target is a struct or a plain class, and no object.
  bool isContainment() const {
    return !Member->has(Fact::Raw | Fact::Weak | Fact::Soft | Fact::Strong);
  }
  static StringRef nameOf(KindTy Kind);
  /// What makes it of its kind, such as "UPROPERTY".
  StringRef means() const;
};

/// Something that lives with no help from the project's references.
struct Root {
  StringRef Name;
  StringRef Is; ///< Such as "a game instance".
  Location Loc;
  bool OutlivesMap = false;
};

/// Strong edges that lead from a root, in that order.
struct Chain {
  Root From;
  SmallVector<const Edge *, 4> Steps;
};

class Graph {
public:
  explicit Graph(const Program &P) : P(P) {}

  const Program &program() const { return P; }
  /// Null for what holds nothing: a member that only points at a plain class,
  /// and Slate's arguments.
  const Edge *edge(const Fact &Member);
  /// The edges whose target may be a \p Class. One to an engine's class is not
  /// taken to lead to all that derives from it.
  ArrayRef<const Edge *> holdersOf(StringRef Class);
  /// The root that every instance of \p Class is, or null.
  const Root *root(StringRef Class);
  /// The root that has \p E, or null.
  std::optional<Root> rootOf(const Edge &E);

  enum class Next : uint8_t { Holders, Skip, Stop };
  /// Visits \p Last and the strong edges that lead to them, each once and the
  /// nearest first. \p Visit gets the path from the edge to one of \p Last.
  void walkBack(ArrayRef<const Edge *> Last,
                function_ref<Next(ArrayRef<const Edge *> Path)> Visit);

  /// Up to \p Limit shortest chains to \p Class, those from the roots that
  /// outlive a map first.
  std::vector<Chain> chainsTo(StringRef Class, size_t Limit);

private:
  bool holdsUntraced(StringRef Class);
  std::optional<Root> findRoot(StringRef Class) const;

  const Program &P;
  std::map<const Fact *, Edge> Edges;
  StringMap<std::vector<const Edge *>> Holders;
  StringMap<std::optional<Root>> Roots;
  StringMap<const Root *> InheritingRoots;
};

} // namespace clang::uegc

#endif
