//===- Extract.cpp - The first stage: from files to records ---------------===//

#include "driver/Extract.h"
#include "driver/Cache.h"
#include "driver/Readings.h"
#include "driver/Worker.h"
#include "readers/Readers.h"
#include "support/Threads.h"
#include <mutex>

namespace clang::uegc {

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
  for (const std::shared_ptr<Record> &One : Records)
    All.push_back(One.get());
  return All;
}

namespace {

struct Job {
  const SourceFile *File;
  uint64_t Key = 0;
  std::shared_ptr<Record> Result = nullptr;
};

} // namespace

/// The file that was saved last is parsed while the other records load. Then
/// the largest go first, so that all workers end together.
static void sortForSpeed(MutableArrayRef<Job *> Jobs) {
  llvm::stable_sort(Jobs, [](const Job *A, const Job *B) {
    return A->File->Text.size() > B->File->Text.size();
  });
  auto *Newest = llvm::max_element(Jobs, [](const Job *A, const Job *B) {
    return A->File->Stamp.getLastModificationTime() <
           B->File->Stamp.getLastModificationTime();
  });
  if (Newest != Jobs.end())
    std::rotate(Jobs.begin(), Newest, Newest + 1);
}

Extraction extract(const Project &Sources, const ExtractOptions &Options) {
  Planner Plans(Sources);
  Cache Kept(isParseOnly() ? "" : Options.CacheFolder);
  std::vector<Job> Jobs;
  for (const SourceFile &File : Sources.files())
    if (File.IsAnalyzed && (!Options.Wanted || Options.Wanted(File)))
      Jobs.push_back({&File, 0, readDirectly(File, Sources)});
  std::vector<Job *> Pending;
  for (Job &J : Jobs)
    if (!J.Result)
      Pending.push_back(&J);
  sortForSpeed(Pending);
  Extraction Result;
  std::mutex Lock;
  size_t Parsed = 0;
  runOnWorkers(Pending.size(), Options.Jobs, [&](size_t I, Worker &Own) {
    Job &J = *Pending[I];
    std::unique_lock Held(Lock);
    J.Key = Plans.digest(*J.File);
    Held.unlock();
    if (Options.Other)
      J.Result = Options.Other->ByPlan.lookup(J.Key);
    if (!J.Result)
      J.Result = Kept.find(J.Key);
    Held.lock();
    if (J.Result) {
      ++Result.FromCache;
      return;
    }
    PlanSketch Sketch = Plans.sketch(*J.File);
    Held.unlock();
    Worker::Answer Got = Own.read(Sketch, nullptr);
    std::string Problem =
        Got.Bytes.empty() ? "" : toString(Kept.keep(J.Key, Got.Bytes));
    J.Result = std::move(Got.Read);
    Held.lock();
    if (!Problem.empty())
      Result.CacheProblem = Problem;
    if (size_t Done = ++Parsed + Result.FromCache;
        Options.Progress && Parsed > 1 && Done < Pending.size())
      Options.Progress(Done, Pending.size());
  });
  if (Options.Progress && Parsed > 1)
    Options.Progress(Pending.size(), Pending.size());
  if (Parsed)
    Kept.prune();
  for (Job &J : Jobs) {
    if (J.Key)
      Result.ByPlan[J.Key] = J.Result;
    Result.Records.push_back(std::move(J.Result));
  }
  return Result;
}

} // namespace clang::uegc
