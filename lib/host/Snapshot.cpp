//===- Snapshot.cpp - A project on disk, kept between parses --------------===//

#include "host/Snapshot.h"
#include "driver/Cache.h"
#include "driver/Extract.h"
#include "host/Filler.h"

namespace clang::uegc {

Expected<std::shared_ptr<Snapshot>> Snapshot::load(const View &Wanted,
                                                   Snapshot *Previous) {
  auto Disk = llvm::makeIntrusiveRefCnt<WatchedDisk>(Wanted.Root);
  Expected<View::Loaded> Files = Wanted.load(Disk);
  if (!Files)
    return Files.takeError();
  std::shared_ptr<Snapshot> Result(
      new Snapshot(Wanted, std::move(Disk), std::move(*Files)));
  if (Previous) {
    std::scoped_lock Guard(Previous->Lock);
    Result->Parsed = Previous->Parsed;
  }
  return Result;
}

void Snapshot::fetch(std::vector<Key> Missing) {
  Cache Kept(Cache::defaultFolder());
  auto DropCached = [&] {
    llvm::erase_if(Missing, [&](Key One) {
      std::shared_ptr<const Record> Found = Kept.find(One.second);
      return Found && Parsed.try_emplace(One.second, Found).second;
    });
  };
  DropCached();
  if (Missing.empty())
    return;
  // A file that hangs would cost its whole time limit at every save.
  std::vector<StringRef> Hopeless;
  for (const auto &[Digest, Known] : Parsed)
    if (!Known->Failure.empty())
      Hopeless.push_back(Known->File);
  Problem = toString(fillCache(Wanted, Hopeless));
  DropCached();
  if (Problem.empty())
    for (auto [File, Digest] : Missing)
      Parsed[Digest] = Record::failed(File->Name, "its parse did not finish");
}

void Snapshot::join() {
  if (Facts)
    return;
  auto Inherited = std::exchange(Parsed, decltype(Parsed)());
  std::vector<Key> Keys, Missing;
  for (const SourceFile &File : sources().files()) {
    if (!File.IsAnalyzed)
      continue;
    if (std::unique_ptr<Record> Read = readDirectly(File, sources())) {
      ByName[File.Name] = Unparsed.emplace_back(std::move(Read)).get();
      continue;
    }
    uint64_t Digest = Keys.emplace_back(&File, Plans.digest(File)).second;
    if (std::shared_ptr<const Record> Known = Inherited.lookup(Digest))
      Parsed[Digest] = std::move(Known);
    else
      Missing.push_back(Keys.back());
  }
  fetch(std::move(Missing));
  for (auto [File, Digest] : Keys) {
    const Record *Found = Parsed.lookup(Digest).get();
    ByName[File->Name] =
        Found
            ? Found
            : Unparsed.emplace_back(Record::failed(File->Name, Problem)).get();
  }

  std::vector<const Record *> All;
  for (const SourceFile &File : sources().files())
    if (const Record *R = recordOf(File.Name))
      All.push_back(R);
  for (const Record *R : All) {
    if (!R->Failure.empty())
      Failed.push_back(R);
    for (const Candidate &C : R->Candidates)
      if (auto &List = WithCandidateIn[C.Loc.File];
          List.empty() || List.back() != R)
        List.push_back(R);
  }
  Facts.emplace(All);
}

std::vector<const Record *> Snapshot::bearingOn(StringRef Name) const {
  std::vector<const Record *> Records = Failed;
  llvm::append_range(Records, WithCandidateIn.lookup(Name));
  return Records;
}

} // namespace clang::uegc
