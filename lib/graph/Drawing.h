//===- Drawing.h - Parts of the graph, for Graphviz -------------*- C++ -*-===//

#ifndef UEGC_GRAPH_DRAWING_H
#define UEGC_GRAPH_DRAWING_H

#include "graph/Survey.h"

namespace clang::uegc {

class Drawing {
public:
  explicit Drawing(const Survey &Whole) : Whole(Whole) {}

  size_t size() const { return Nodes.size(); }
  void addNode(unsigned Number) { Nodes.insert(Number); }
  /// Either end may be a relative of the class that the edge itself names.
  void addEdge(const Edge &E, unsigned From, unsigned To);
  /// Adds the edges and the inheritance among its nodes.
  void connect();

  /// Edges that join the same nodes in the same way share an arrow. It names up
  /// to \p MostNames of their members.
  void writeDot(raw_ostream &OS, size_t MostNames) const;

private:
  const Survey &Whole;
  llvm::SetVector<unsigned> Nodes;
  std::map<std::tuple<unsigned, unsigned, Edge::KindTy>, NameSet> Arrows;
  std::vector<std::pair<unsigned, unsigned>> Inheritance;
};

/// Runs Graphviz's `dot`, and gives each drawing in its `plain` format.
Expected<std::vector<std::string>> layOut(ArrayRef<Drawing> Drawings);

} // namespace clang::uegc

#endif
