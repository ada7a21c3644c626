//===- Drawing.cpp - Parts of the graph, for Graphviz ---------------------===//

#include "graph/Drawing.h"
#include "support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace clang::uegc {

void Drawing::addEdge(const Edge &E, unsigned From, unsigned To) {
  addNode(From);
  addNode(To);
  Arrows[{From, To, E.Kind}].insert(E.name());
}

void Drawing::connect() {
  for (unsigned From : llvm::to_vector(Nodes)) {
    for (const Edge *E : Whole.nodes()[From].Out)
      if (unsigned To = Whole.numberOf(E->to()); Nodes.contains(To))
        addEdge(*E, From, To);
    for (unsigned Base : Whole.nodes()[From].Bases)
      if (Nodes.contains(Base))
        Inheritance.emplace_back(Base, From);
  }
}

static std::string quoted(StringRef Text) {
  std::string Result = "\"";
  for (char C : printable(Text)) {
    if (C == '"' || C == '\\')
      Result += '\\';
    Result += C;
  }
  return Result + '"';
}

void Drawing::writeDot(raw_ostream &OS, size_t MostNames) const {
  constexpr StringRef Styles[] = {"style=solid", "style=dashed", "style=dotted",
                                  "style=bold, color=red"};
  auto Name = [&](unsigned Number) {
    return quoted(Whole.nodes()[Number].Name);
  };
  OS << "digraph references {\n"
        "  graph [rankdir=LR, nodesep=0.14, ranksep=0.25];\n"
        "  node [shape=box, height=0.32, fontname=Helvetica, fontsize=12];\n"
        "  edge [fontname=Helvetica, fontsize=10];\n";
  for (unsigned Number : Nodes) {
    const Survey::Node &N = Whole.nodes()[Number];
    OS << "  " << Name(Number);
    if (N.AsRoot)
      OS << " [style=filled, fillcolor=lightyellow, tooltip="
         << quoted(("root: " + N.AsRoot->Is).str()) << ']';
    else if (!N.Definition)
      OS << " [color=gray]";
    OS << ";\n";
  }
  for (const auto &[Ends, Members] : Arrows) {
    auto [From, To, Kind] = Ends;
    std::string Label =
        llvm::join(Members.getArrayRef().take_front(MostNames), ", ");
    if (Members.size() > MostNames)
      Label += " +" + std::to_string(Members.size() - MostNames);
    OS << "  " << Name(From) << " -> " << Name(To)
       << " [label=" << quoted(Label) << ", class=" << Edge::nameOf(Kind)
       << ", " << Styles[Kind] << "];\n";
  }
  for (auto [Base, Derived] : Inheritance)
    OS << "  " << Name(Base) << " -> " << Name(Derived)
       << " [class=base, color=gray, dir=back, arrowtail=empty];\n";
  OS << "}\n";
}

/// What `dot` prints for \p Source.
static Expected<std::string> runDot(StringRef Source) {
  llvm::ErrorOr<std::string> Dot = llvm::sys::findProgramByName("dot");
  if (!Dot)
    return createStringError("Graphviz's 'dot' is not on the PATH");
  SmallString<128> Paths[3]; // Its input, output and errors.
  llvm::FileRemover Removers[3];
  for (auto [Path, Remover] : llvm::zip(Paths, Removers)) {
    if (auto Problem = llvm::sys::fs::createTemporaryFile("uegc", "dot", Path))
      return createStringError("cannot make a temporary file: " +
                               Problem.message());
    Remover.setFile(Path);
  }
  if (Error E = writeFile(Paths[0], Source))
    return E;
  std::string Problem;
  int Status = llvm::sys::ExecuteAndWait(
      *Dot, {*Dot, "-Tplain"}, std::nullopt,
      {Paths[0].str(), Paths[1].str(), Paths[2].str()}, 0, 0, &Problem);
  auto Printed = llvm::MemoryBuffer::getFile(Paths[Status == 0 ? 1 : 2]);
  StringRef Text = Printed ? (*Printed)->getBuffer() : "";
  if (Status != 0)
    return createStringError("Graphviz's 'dot' failed: " + Problem +
                             Text.split('\n').first);
  return Text.str();
}

Expected<std::vector<std::string>> layOut(ArrayRef<Drawing> Drawings) {
  std::string Source;
  llvm::raw_string_ostream OS(Source);
  for (const Drawing &One : Drawings)
    One.writeDot(OS, /*MostNames=*/1);
  Expected<std::string> Printed = runDot(Source);
  if (!Printed)
    return Printed.takeError();
  llvm::erase(*Printed, '\r');
  SmallVector<StringRef> Layouts;
  StringRef(*Printed).split(Layouts, "\nstop\n", -1, /*KeepEmpty=*/false);
  if (Layouts.size() != Drawings.size())
    return createStringError("Graphviz's 'dot' did not lay out every picture");
  return std::vector<std::string>(Layouts.begin(), Layouts.end());
}

} // namespace clang::uegc
