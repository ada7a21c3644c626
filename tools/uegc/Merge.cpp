//===- Merge.cpp - uegc merge ---------------------------------------------===//

#include "Reporter.h"
#include "check/Check.h"
#include "driver/Shard.h"

namespace clang::uegc {

namespace cl = llvm::cl;

static Expected<ExitStatus> merge();

static Command Self("merge", "Report on the shards of 'uegc check --shard'",
                    merge);
static cl::list<std::string> Given(cl::Positional, cl::sub(Self),
                                   cl::desc("SHARD..."));
static Pipeline Steps(Self);
static Reporter Reporting(Self);

static Expected<std::vector<Shard>> readShards() {
  if (Given.empty())
    return createStringError("no shard was given");
  Expected<std::vector<std::string>> Paths = expandPaths(Given);
  if (!Paths)
    return Paths.takeError();
  std::vector<Shard> Shards;
  for (StringRef Path : *Paths)
    if (Error E = Shard::read(Path).moveInto(Shards.emplace_back()))
      return E;
  if (Shards.empty())
    return createStringError("no shard was given");
  if (Error E = requireWholeRun(Shards))
    return E;
  return Shards;
}

/// `--checks` may turn checks off, but not on: the shards did not run those.
static Error requireSubset(Workspace &Now, Workspace &Then) {
  for (auto [New, Old] : llvm::zip(Now.targets(), Then.targets()))
    for (const SourceFile *File : New.Selected)
      for (const CheckEntry &Entry : allChecks())
        if (const SourceFile *Before = Old.Sources->file(File->Name);
            Before && File->Config->isEnabled(Entry.Name) &&
            !Before->Config->isEnabled(Entry.Name))
          return createStringError(
              "the shards did not run " + Entry.Name +
              "; give --checks to 'uegc check --shard' too");
  return Error::success();
}

static Expected<Workspace> reopen(const Shard &Run) {
  auto Open = [&](StringRef Checks) {
    return Workspace::open(llvm::vfs::getRealFileSystem(), Run.Paths, Checks,
                           Steps.jobs());
  };
  Expected<Workspace> Opened = Open(Run.Checks);
  if (!Opened)
    return Opened;
  if (digestOf(*Opened) != Run.Sources)
    return createStringError(
        "the sources or settings here differ from those that the "
        "shards were made from; merge in the same checkout and folder");
  if (Reporting.Checks.empty() || Reporting.Checks == Run.Checks)
    return Opened;
  Expected<Workspace> Narrowed = Open(Run.Checks + "," + Reporting.Checks);
  if (!Narrowed)
    return Narrowed;
  if (Error E = requireSubset(*Narrowed, *Opened))
    return E;
  return Narrowed;
}

static Expected<ExitStatus> merge() {
  Expected<std::vector<Shard>> Shards = readShards();
  if (!Shards)
    return Shards.takeError();
  const Shard &Run = Shards->front();
  for (const std::string &Glob : Run.Excluded)
    Reporting.Excluded.push_back(Glob);
  if (Error E = Reporting.prepare())
    return E;
  Expected<Workspace> Opened = reopen(Run);
  if (!Opened)
    return Opened.takeError();
  if (Error E = Reporting.select(*Opened, Run.Paths))
    return E;
  Expected<std::vector<Extraction>> Records = join(*Shards, *Opened);
  if (!Records)
    return Records.takeError();
  std::deque<Analysis> Analyses;
  for (auto [T, Whole] : llvm::zip(Opened->targets(), *Records))
    Analyses.emplace_back(T, std::move(Whole), /*Jobs=*/1);
  Report Found(Analyses, workingDirectory());
  if (Error E = Reporting.filter(Found))
    return E;
  Expected<bool> Changed = Reporting.fix(Found);
  Expected<ExitStatus> Status =
      Changed ? Reporting.finish(Found) : Changed.takeError();
  if (!Status)
    return Reporting.withChangedFiles(Status.takeError());
  return Status;
}

} // namespace clang::uegc
