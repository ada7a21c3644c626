//===- Readings.cpp - One file's parses, for all its builds ---------------===//

#include "driver/Readings.h"
#include "check/Check.h"
#include "frontend/Builds.h"
#include "lower/Lower.h"
#include "support/Limits.h"
#include "syntax/Coverage.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

namespace clang::uegc {

std::unique_ptr<Record> recordOf(ASTContext &AST, const ParseResult &Parsed) {
  const SourceFile &Main = *Parsed.Plan.Main;
  if (!Parsed.Problem.empty())
    return Record::failed(Main.Name, Parsed.Problem);
  auto Result = std::make_unique<Record>();
  Result->File = Result->save(Main.Name);
  if (isParseOnly())
    return Record::failed(Main.Name, "UEGC_PARSE_ONLY is set");
  if (Parsed.Own.isInvalid()) {
    Result->Seen.Total = Main.Text.count('\n') + 1;
    Result->Seen.Off = {{1, Result->Seen.Total, ""}};
    return Result;
  }
  Unit U(AST, Parsed, *Result);
  lower(U);
  // What was read is kept, since a file looks so while it is being typed.
  if (unsigned Line = unclosedLineOf(U))
    Result->Failure =
        Result->save("it has an unclosed bracket on line " + Twine(Line));
  for (const CheckEntry &Entry : allChecks())
    if (Main.Config->isEnabled(Entry.Name)) {
      U.beginCheck(Entry.Name);
      Entry.Rule->examine(U);
    }
  // The strings may point into the AST and the project.
  return Record::deserialize(Result->serialize());
}

namespace {

struct Reading {
  std::unique_ptr<Record> Read;
  Build For;
};

class Readings {
public:
  Readings(const ParsePlan &Plan, EngineFreeParser &Parser)
      : Plan(Plan), Main(*Plan.Main), Parser(Parser) {}

  std::unique_ptr<Record> readAll(std::unique_ptr<Record> First);

private:
  std::unique_ptr<Record> parse(const Build &For);
  uint32_t lineOf(const char *At);
  uint32_t lineAfter(const Directive &Line) {
    return lineOf(Line.Text.end()) + 1;
  }
  std::vector<const Branch *> unread(Builds &Possible);
  void addConditions(Builds &Possible, Record &Into);
  void joinCandidates(Record &Into) const;
  void joinSummaries(Record &Into) const;
  void joinCoverage(Coverage &Into) const;

  const ParsePlan &Plan;
  const SourceFile &Main;
  EngineFreeParser &Parser;
  std::vector<Reading> All;
  std::vector<const char *> LineEnds;
};

} // namespace

uint32_t Readings::lineOf(const char *At) {
  if (LineEnds.empty())
    for (StringRef Line : llvm::split(Main.Text, '\n'))
      LineEnds.push_back(Line.end());
  return llvm::lower_bound(LineEnds, At) - LineEnds.begin() + 1;
}

std::unique_ptr<Record> Readings::parse(const Build &For) {
  std::unique_ptr<Record> Result =
      Record::failed(Main.Name, "Clang could not start on it");
  ParsePlan One = Plan;
  One.For = For;
  Parser.parse(std::move(One), [&](ASTContext &AST, const ParseResult &Parsed) {
    Result = recordOf(AST, Parsed);
  });
  return Result;
}

/// Whether the macro that \p Line defines may be a statement about objects, as
/// opposed to an attribute, a number or a call of the log.
static bool mayAct(const Directive &Line) {
  return Line.Kind == Directive::Define &&
         llvm::any_of(ArrayRef<StringRef>{"delete", "new", "->", " = ", "<"},
                      [&](StringRef Sign) { return Line.Text.contains(Sign); });
}

std::vector<const Branch *> Readings::unread(Builds &Possible) {
  const Branches &Walked = Possible.branches();
  const Coverage &Seen = All.front().Read->Seen;
  std::vector<const Branch *> Wanted;
  if (Walked.aroundMain() && Seen.isOff(1))
    Wanted.push_back(Walked.aroundMain());
  for (const Branch &B : Walked.all())
    if (B.IsOwn && B.BeforeCode && Seen.isOff(lineAfter(*B.BeforeCode)))
      Wanted.push_back(&B);
  // The file's code may lie in the macros that it uses.
  for (const NameUse &Use : Main.Lexical.Uses)
    for (const MacroStep &One : Walked.stepsOf(Use.Path.back()))
      if (One.Under && mayAct(*One.Line) && !Possible.isDefault(*One.Under))
        Wanted.push_back(One.Under);
  return Wanted;
}

static std::string conditionOf(const Directive &Line, bool Holds) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Line.Text, Words, " \t\r\n\\");
  std::string Text = llvm::join(Words, " ");
  if (Line.Kind != Directive::If)
    return (Holds == (Line.Kind == Directive::IfDefined) ? "" : "!") +
           ("defined(" + Text + ")");
  if (Holds)
    return Text;
  return isValidAsciiIdentifier(Text) ? "!" + Text : "!(" + Text + ")";
}

static std::string conditionOf(const Branch &B) {
  SmallVector<std::string> Parts;
  for (const Branch *One = &B; One; One = One->Previous)
    if (One->Line->Kind != Directive::Else)
      Parts.push_back(conditionOf(*One->Line, One == &B));
  if (Parts.size() > 1 && B.Line->Kind == Directive::If &&
      StringRef(Parts[0]).contains("||"))
    Parts[0] = "(" + Parts[0] + ")";
  return llvm::join(llvm::reverse(Parts), " && ");
}

void Readings::addConditions(Builds &Possible, Record &Into) {
  for (const Branch &B : Possible.branches().all())
    if (B.IsOwn && B.End && !Into.Seen.isOff(lineAfter(*B.Line)) &&
        Possible.isOptional(B))
      Into.Conditions.push_back({lineAfter(*B.Line),
                                 lineOf(B.End->Text.begin()) - 1,
                                 Into.save(conditionOf(B))});
}

void Readings::joinCandidates(Record &Into) const {
  auto KeyOf = [](const Candidate &C) {
    return std::tuple(C.Check, C.Loc.File, C.Loc.Line, C.Loc.Column);
  };
  using Key = decltype(KeyOf(Candidate()));
  std::vector<DenseSet<Key>> Keys(All.size());
  for (auto [One, Own] : llvm::zip(All, Keys))
    Own.insert_range(llvm::map_range(One.Read->Candidates, KeyOf));
  DenseSet<Key> Earlier;
  for (auto [One, Own] : llvm::zip(All, Keys)) {
    for (Candidate C : One.Read->Candidates) {
      if (Earlier.contains(KeyOf(C)))
        continue;
      if (C.Loc.File == Main.Name &&
          llvm::any_of(llvm::zip(All, Keys), [&](const auto &Other) {
            return !std::get<0>(Other).Read->Seen.isOff(C.Loc.Line) &&
                   !std::get<1>(Other).contains(KeyOf(C));
          }))
        C.Builds = Into.save(describe(One.For));
      Into.Candidates.push_back(std::move(C));
    }
    Earlier.insert_range(Own);
  }
}

/// Adds what \p From has and no earlier reading had.
template <typename T, typename KeyOf>
static void join(std::vector<T> &Into, const std::vector<T> &From, KeyOf Key) {
  std::set<decltype(Key(From[0]))> Earlier;
  for (const T &One : Into)
    Earlier.insert(Key(One));
  llvm::copy_if(From, std::back_inserter(Into),
                [&](const T &One) { return !Earlier.count(Key(One)); });
}

void Readings::joinSummaries(Record &Into) const {
  for (const Reading &One : All) {
    const Record &Read = *One.Read;
    join(Into.Classes, Read.Classes, [](const ClassInfo &C) { return C.Name; });
    join(Into.Definitions, Read.Definitions,
         [](const GlobalDefinition &D) { return D.Name; });
    join(Into.References, Read.References, [](const Reference &R) {
      return std::tuple(R.Name, R.Target, R.Kind, R.IsProperty);
    });
    join(Into.Bodies, Read.Bodies, bytesOf);
  }
}

void Readings::joinCoverage(Coverage &Into) const {
  Into = All.front().Read->Seen;
  for (const Reading &One : llvm::drop_begin(All)) {
    const Coverage &Seen = One.Read->Seen;
    std::vector<Lines> Both;
    for (const Lines &A : Into.Off)
      for (const Lines &B : Seen.Off)
        if (A.First <= B.Last && B.First <= A.Last)
          Both.push_back({std::max(A.First, B.First), std::min(A.Last, B.Last),
                          A.First < B.First ? B.Text : A.Text});
    Into.Off = std::move(Both);
    llvm::append_range(Into.Lost, Seen.Lost);
    if (Into.LostName.empty())
      Into.LostName = Seen.LostName;
  }
  llvm::sort(Into.Lost);
  Into.Lost.erase(llvm::unique(Into.Lost), Into.Lost.end());
}

std::unique_ptr<Record> Readings::readAll(std::unique_ptr<Record> First) {
  if (!First)
    First = parse({});
  if (!First->Failure.empty())
    return First;
  All.push_back({std::move(First), {}});
  Builds Possible(Plan);
  std::vector<const Branch *> Wanted = unread(Possible);
  while (std::optional<Build> Next = Possible.next(Wanted)) {
    if (All.size() == limits::Builds)
      return Record::failed(
          Main.Name,
          llvm::formatv("its conditions need more than {0} builds; set some "
                        "macros in uegc.Defines",
                        limits::Builds));
    std::unique_ptr<Record> Read = parse(*Next);
    if (!Read->Failure.empty())
      return Record::failed(Main.Name, Read->Failure + ", in the build " +
                                           describe(*Next));
    All.push_back({std::move(Read), std::move(*Next)});
  }
  if (Possible.gaveUp())
    return Record::failed(Main.Name, "a condition depends on too many macros; "
                                     "set some in uegc.Defines");
  if (All.size() == 1) {
    addConditions(Possible, *All.front().Read);
    return std::move(All.front().Read);
  }
  Record Joined;
  Joined.File = Main.Name;
  joinCoverage(Joined.Seen);
  joinSummaries(Joined);
  joinCandidates(Joined);
  addConditions(Possible, Joined);
  return Record::deserialize(Joined.serialize());
}

std::unique_ptr<Record> readAllBuilds(std::unique_ptr<Record> First,
                                      const ParsePlan &Plan,
                                      EngineFreeParser &Parser) {
  return Readings(Plan, Parser).readAll(std::move(First));
}

} // namespace clang::uegc
