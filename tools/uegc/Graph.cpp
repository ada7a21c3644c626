//===- Graph.cpp - uegc graph ---------------------------------------------===//

#include "Destination.h"
#include "Pipeline.h"
#include "graph/Writers.h"
#include "report/Report.h"
#include "support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::uegc {
namespace {

namespace cl = llvm::cl;
using llvm::formatv;

Expected<ExitStatus> graph();

Command Self("graph", "Write the graph of which class holds which", graph);
cl::list<std::string> Paths(cl::Positional, cl::sub(Self),
                            cl::desc("[PATH...]"));
cl::opt<std::string>
    FormatName("format", cl::sub(Self), cl::value_desc("NAME"),
               cl::desc("dot, json or html (default: as -o ends, else dot)"));
cl::opt<std::string> Output("o", cl::sub(Self), cl::value_desc("FILE"),
                            cl::init("-"), cl::desc("Write the graph to FILE"));
cl::opt<std::string> ReportAddress(
    "report", cl::sub(Self), cl::value_desc("URL"),
    cl::desc("In html, link each finding to the report page at URL"));
Pipeline Steps(Self);

void printSummary(const Survey &Whole) {
  for (ArrayRef<const Edge *> Cycle : Whole.leaks()) {
    std::string Way;
    for (const Edge *E : Cycle)
      Way += (displayName(E->Member->Name) + " -> ").str();
    Location At = Cycle.front()->Member->Loc;
    printWarning(formatv("{0}:{1}: the collector cannot free the cycle {2}{3}",
                         At.File, At.Line, Way,
                         displayName(Cycle.front()->from())));
  }
  size_t Roots = llvm::count_if(Whole.nodes(), [](const Survey::Node &N) {
    return N.AsRoot.has_value();
  });
  std::string Line = counted(Whole.nodes().size(), "node") + ", " +
                     counted(Whole.edges().size(), "edge") + ", " +
                     counted(Roots, "root");
  StringRef Before = "; most is reachable from";
  for (unsigned Number : Whole.largest(3))
    Line += formatv("{0} {1} ({2})", std::exchange(Before, ","),
                    Whole.nodes()[Number].Name, Whole.nodes()[Number].Reaches);
  printNote(Line);
}

using Writer = function_ref<void(const Survey &, raw_ostream &)>;

Expected<ExitStatus> write(const JoinedFacts &Read, Writer Write) {
  Program Facts(Read.Records);
  Holders References(Facts);
  Survey Whole(References);
  if (Error E = writeOutput(Output, [&](raw_ostream &OS) { Write(Whole, OS); }))
    return E;
  printSummary(Whole);
  return finish(Read);
}

/// The page has the findings too. They are decided first, since joining the
/// projects renames the files in their records.
Expected<ExitStatus> writeWithFindings() {
  Expected<Workspace> Opened = Steps.open(Paths);
  if (!Opened)
    return Opened.takeError();
  std::deque<Analysis> Analyses;
  for (const Target &T : Opened->targets())
    Analyses.emplace_back(T, Steps.extract(*T.Sources), Steps.jobs());
  Report Found(Analyses, workingDirectory());
  auto Next = Analyses.begin();
  JoinedFacts Read(
      *Opened, [&](const Project &) { return std::move(Next++->Extracted); });
  return write(Read, [&](const Survey &Whole, raw_ostream &OS) {
    writeGraphPage(Whole, Read.Failed, Found, ReportAddress, OS);
  });
}

Expected<ExitStatus> graph() {
  StringRef Format = FormatName;
  if (Format.empty()) {
    Format = StringRef(Output).rsplit('.').second;
    Format = isOneOf(Format, {"json", "html"}) ? Format : "dot";
  }
  if (!isOneOf(Format, {"dot", "json", "html"}))
    return createStringError("unknown format '" + Format +
                             "'; the formats are dot, json, html");
  if (Format != "html" && ReportAddress.getNumOccurrences())
    return createStringError("--report needs the html format");
  if (Error E = requireReplaceable(Output))
    return E;
  if (Format == "html")
    return writeWithFindings();
  Expected<JoinedFacts> Read = Steps.join(Paths);
  if (!Read)
    return Read.takeError();
  return write(*Read, [&](const Survey &Whole, raw_ostream &OS) {
    if (Format == "dot")
      writeDot(Whole, OS);
    else
      writeGraphJson(Whole, Read->Failed, OS);
  });
}

} // namespace
} // namespace clang::uegc
