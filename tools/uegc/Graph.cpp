//===- Graph.cpp - uegc graph and uegc why --------------------------------===//

#include "Pipeline.h"
#include "graph/Writers.h"
#include "support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::uegc {
namespace {

namespace cl = llvm::cl;
using llvm::formatv;

/// The facts of whole projects, with paths from the working directory.
struct Loaded {
  Record Joined;
  /// A sentence for each file that was not analyzed.
  std::vector<std::string> Failed;

  Error read(const Pipeline &Steps, ArrayRef<std::string> Paths);
  ExitStatus finish() const {
    llvm::for_each(Failed, printError);
    return Failed.empty() ? ExitStatus::Clean : ExitStatus::Incomplete;
  }

private:
  std::vector<Extraction> Owners;
};

Error Loaded::read(const Pipeline &Steps, ArrayRef<std::string> Paths) {
  Expected<Workspace> Opened = Steps.open(Paths);
  if (!Opened)
    return Opened.takeError();
  std::string Here = workingDirectory();
  for (const Target &T : Opened->targets()) {
    auto PathOf = [&](StringRef Name) {
      return Joined.save(
          printable(relativePath(joinPath(T.Sources->root(), Name), Here)));
    };
    for (const auto &One :
         Owners.emplace_back(Steps.extract(*T.Sources)).Records) {
      StringRef Path = PathOf(One->File);
      if (!One->Failure.empty() && !isThirdParty(One->File))
        Failed.push_back((Path + " was not analyzed: " + One->Failure).str());
      for (Fact F : One->Facts) {
        F.Loc.File = F.Loc.File == One->File ? Path : PathOf(F.Loc.File);
        Joined.Facts.push_back(F);
      }
    }
  }
  return Error::success();
}

Expected<ExitStatus> graph();

Command GraphCommand("graph", "Write the graph of which class holds which",
                     graph);
cl::list<std::string> GraphPaths(cl::Positional, cl::sub(GraphCommand),
                                 cl::desc("[PATH...]"));
cl::opt<std::string>
    FormatName("format", cl::sub(GraphCommand), cl::value_desc("NAME"),
               cl::desc("dot, json or html (default: as -o ends, else dot)"));
cl::opt<std::string> Output("o", cl::sub(GraphCommand), cl::value_desc("FILE"),
                            cl::init("-"), cl::desc("Write the graph to FILE"));
Pipeline GraphSteps(GraphCommand);

void printSummary(const Survey &Whole) {
  for (ArrayRef<const Edge *> Cycle : Whole.leaks()) {
    std::string Steps;
    for (const Edge *E : Cycle)
      Steps += (displayName(E->Member->Subject) + " -> ").str();
    Location At = Cycle.front()->Member->Loc;
    printWarning(formatv("{0}:{1}: the collector cannot free the cycle {2}{3}",
                         At.File, At.Line, Steps,
                         displayName(Cycle.front()->from())));
  }
  size_t Edges = 0, Roots = 0;
  for (const Survey::Node &N : Whole.nodes()) {
    Edges += N.Out.size();
    Roots += N.AsRoot.has_value();
  }
  std::string Line = counted(Whole.nodes().size(), "node") + ", " +
                     counted(Edges, "edge") + ", " + counted(Roots, "root");
  StringRef Before = "; most is reachable from";
  for (unsigned Number : Whole.largest(3))
    Line += formatv("{0} {1} ({2})", std::exchange(Before, ","),
                    Whole.nodes()[Number].Name, Whole.nodes()[Number].Reaches);
  printNote(Line);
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
  Loaded Read;
  if (Error E = Read.read(GraphSteps, GraphPaths))
    return E;
  Program Facts(&Read.Joined);
  Graph References(Facts);
  Survey Whole(References);

  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  if (Format == "dot")
    writeDot(Whole, OS);
  else if (Format == "json")
    OS << formatv("{0:2}\n", llvm::json::Value(jsonOf(Whole, Read.Failed)));
  else if (Error E = writeGraphPage(Whole, Read.Failed, OS))
    printWarning("the page has no pictures: " + toString(std::move(E)));
  if (Error E = writeFile(Output, Bytes))
    return E;
  printSummary(Whole);
  return Read.finish();
}

Expected<ExitStatus> why();

Command WhyCommand("why", "Show what keeps the objects of a class alive", why);
cl::opt<std::string> ClassName(cl::Positional, cl::sub(WhyCommand),
                               cl::desc("CLASS"));
cl::list<std::string> WhyPaths(cl::Positional, cl::sub(WhyCommand),
                               cl::desc("[PATH...]"));
cl::opt<unsigned>
    Limit("limit", cl::sub(WhyCommand), cl::value_desc("N"), cl::init(5),
          cl::desc("Show up to N chains (default: 5; 0 for all)"));
Pipeline WhySteps(WhyCommand);

/// The name in facts of the class that a person calls \p Name.
Expected<StringRef> findClass(const Program &P, StringRef Name) {
  NameSet Known;
  for (const Fact *F : P.all(Fact::Class))
    Known.insert(F->Subject);
  for (const Fact *F : P.all(Fact::Member))
    Known.insert(F->Object);
  if (Known.contains(Name))
    return Name;
  auto Short = [](StringRef Key) { return unqualified(displayName(Key)); };
  auto Near =
      llvm::to_vector(llvm::make_filter_range(Known, [&](StringRef Key) {
        return Short(Key) == Name || displayName(Key) == Name;
      }));
  if (Near.size() == 1)
    return Near.front();
  if (!Near.empty())
    return createStringError("'" + Name + "' may be any of " +
                             llvm::join(Near, ", "));
  constexpr size_t MostNear = 5;
  auto Distance = [&](StringRef Key) {
    return std::tuple(!Short(Key).contains_insensitive(Name),
                      Short(Key).edit_distance_insensitive(Name), Key);
  };
  llvm::copy_if(Known, std::back_inserter(Near), [&](StringRef Key) {
    auto [IsApart, Edits, Same] = Distance(Key);
    return !IsApart || Edits <= (Name.size() + 1) / 2;
  });
  llvm::sort(Near, [&](auto A, auto B) { return Distance(A) < Distance(B); });
  Near.truncate(std::min(Near.size(), MostNear));
  return createStringError(
      "the project neither defines nor holds a class '" + Name + "'" +
      (Near.empty() ? "" : "; the nearest are ") +
      llvm::join(llvm::map_range(Near, displayName), ", "));
}

void printStep(Location At, const Twine &Text) {
  llvm::outs() << formatv("  {0}:{1}: {2}\n", At.File, At.Line,
                          printable(Text.str()));
}

void printStep(const Edge &E) {
  printStep(E.Member->Loc, displayName(E.Member->Subject) + " -> " +
                               displayName(E.to()) + " (" +
                               (E.Kind == Edge::Untracked ? "untracked " : "") +
                               E.means() + ")");
}

void printRoot(const Root &From) {
  printStep(From.Loc, displayName(From.Name) + " is " + From.Is);
}

void printUnheld(Graph &References, StringRef Class, size_t Most) {
  llvm::outs() << "No strong chain in the project leads from a root to "
               << displayName(Class)
               << ".\nThe engine, an asset or a pointer to one of its engine "
                  "base classes may still hold it.\n";
  ArrayRef<const Edge *> Holders = References.holdersOf(Class);
  if (!Holders.empty())
    llvm::outs() << "\nIt is named by " << counted(Holders.size(), "reference")
                 << ":\n";
  for (const Edge *E : Holders.take_front(Most))
    printStep(*E);
  if (Holders.size() > Most)
    printNote("--limit=0 shows them all");
}

Expected<ExitStatus> why() {
  if (ClassName.empty())
    return createStringError("name a class: uegc why CLASS [PATH...]");
  Loaded Read;
  if (Error E = Read.read(WhySteps, WhyPaths))
    return E;
  Program Facts(&Read.Joined);
  Expected<StringRef> Class = findClass(Facts, ClassName);
  if (!Class) {
    Read.finish();
    return Class.takeError();
  }
  Graph References(Facts);
  size_t Most = Limit ? Limit : UINT_MAX - 1;
  std::vector<Chain> Chains = References.chainsTo(*Class, Most + 1);
  llvm::ListSeparator Between("\n");
  if (const Root *Itself = References.root(*Class)) {
    llvm::outs() << Between << displayName(*Class) << " is itself a root:\n";
    printRoot(*Itself);
  } else if (Chains.empty()) {
    printUnheld(References, *Class, Most);
  }
  for (const Chain &One : ArrayRef(Chains).take_front(Most)) {
    llvm::outs() << Between << displayName(*Class) << " is held by "
                 << displayName(One.From.Name)
                 << (One.From.OutlivesMap ? ", which outlives a map" : "")
                 << ":\n";
    printRoot(One.From);
    for (const Edge *E : One.Steps)
      printStep(*E);
  }
  llvm::outs().flush();
  if (Chains.size() > Most)
    printNote("there are more chains; --limit=0 shows them all");
  return Read.finish();
}

} // namespace
} // namespace clang::uegc
