//===- Extract.cpp - The first stage: from files to records ---------------===//

#include "driver/Extract.h"
#include "analysis/Summary.h"
#include "driver/Cache.h"
#include "driver/Check.h"
#include "driver/Workers.h"
#include "frontend/Parser.h"
#include "readers/Readers.h"
#include "support/Threads.h"
#include "llvm/Support/Process.h"

namespace clang::uegc {

/// The benchmark's floor: the parse with no analysis.
static bool isParseOnly() {
  return llvm::sys::Process::GetEnv("UEGC_PARSE_ONLY").has_value();
}

std::unique_ptr<Record> recordOf(ASTContext &AST, const ParseResult &Parsed) {
  const SourceFile &Main = *Parsed.Plan.Main;
  if (!Parsed.Problem.empty())
    return Record::failed(Main.Name, Parsed.Problem);
  auto Result = std::make_unique<Record>();
  Result->File = Result->save(Main.Name);
  if (isParseOnly())
    return Record::failed(Main.Name, "UEGC_PARSE_ONLY is set");
  Unit U(AST, Parsed, *Result);
  summarize(U);
  for (const CheckEntry &Entry : allChecks())
    if (Main.Config->isEnabled(Entry.Name)) {
      U.beginCheck(Entry.Name);
      Entry.Rule->examine(U);
    }
  // The strings may point into the AST and the project.
  return Record::deserialize(Result->serialize());
}

std::unique_ptr<Record> readDirectly(const SourceFile &File,
                                     const Project &Sources) {
  if (!File.Problem.empty())
    return Record::failed(File.Name, File.Problem);
  if (File.Kind == FileKind::Config)
    return readConfig(File, Sources);
  return File.Kind == FileKind::Script ? readScript(File) : nullptr;
}

std::vector<const Record *> Extraction::all() const {
  std::vector<const Record *> All;
  All.reserve(Records.size());
  for (const std::unique_ptr<Record> &One : Records)
    All.push_back(One.get());
  return All;
}

namespace {

struct Job {
  const SourceFile *File;
  uint64_t Key = 0;
  std::unique_ptr<Record> Result = nullptr;
};

std::string parseOne(EngineFreeParser &Parser, ParsePlan Plan) {
  std::unique_ptr<Record> Result =
      Record::failed(Plan.Main->Name, "Clang could not start on it");
  Parser.parse(std::move(Plan),
               [&](ASTContext &AST, const ParseResult &Parsed) {
                 Result = recordOf(AST, Parsed);
               });
  return Result->serialize();
}

} // namespace

Extraction extract(const Project &Sources, const ExtractOptions &Options) {
  Planner Plans(Sources);
  Cache Kept(isParseOnly() ? "" : Options.CacheFolder);
  std::vector<Job> Jobs;
  for (const SourceFile &File : Sources.files())
    if (File.IsAnalyzed && (!Options.Wanted || Options.Wanted(File)))
      Jobs.push_back({&File, 0, readDirectly(File, Sources)});
  std::vector<Job *> Pending;
  for (Job &J : Jobs)
    if (!J.Result) {
      J.Key = Plans.digest(*J.File);
      Pending.push_back(&J);
    }
  forEachIndex(Pending.size(), Options.Jobs, [&](size_t I) {
    Pending[I]->Result = Kept.find(Pending[I]->Key);
  });
  Extraction Result;
  Result.FromCache = Pending.size();
  llvm::erase_if(Pending, [](const Job *J) { return J->Result != nullptr; });
  Result.FromCache -= Pending.size();

  if (!Pending.empty()) {
    llvm::stable_sort(Pending, [](const Job *A, const Job *B) {
      return A->File->Text.size() > B->File->Text.size();
    });
    EngineFreeParser Parser(Sources);
    size_t Finished = 0;
    auto Work = [&](size_t I) {
      return parseOne(Parser, Plans.plan(*Pending[I]->File));
    };
    auto Done = [&](size_t I, Expected<std::string> Bytes) {
      Job &J = *Pending[I];
      if (!Bytes)
        J.Result = Record::failed(J.File->Name, toString(Bytes.takeError()));
      else if (J.Result = Record::deserialize(*Bytes); !J.Result)
        J.Result = Record::failed(J.File->Name, "its record came back damaged");
      else if (Error E = Kept.keep(J.Key, *Bytes))
        Result.CacheProblem = toString(std::move(E));
      if (Options.Progress)
        Options.Progress(++Finished, Pending.size());
    };
    runIsolated(Pending.size(), Options.Jobs, Work, Done);
    Kept.prune();
  }
  for (Job &J : Jobs)
    Result.Records.push_back(std::move(J.Result));
  return Result;
}

} // namespace clang::uegc
