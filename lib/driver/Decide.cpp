//===- Decide.cpp - The second stage: from records to findings ------------===//

#include "driver/Decide.h"
#include "check/Check.h"
#include "support/Threads.h"

namespace clang::uegc {

static auto placeOf(const Candidate &C) {
  return std::tie(C.Loc.File, C.Loc.Line, C.Loc.Column, C.Check);
}

static bool isEarlier(const Candidate &A, const Candidate &B) {
  return placeOf(A) < placeOf(B);
}

/// Says in which builds \p D holds, unless it holds in all.
static void noteBuilds(Draft D, const Record *Home) {
  for (const Lines &Under :
       Home ? ArrayRef(Home->Conditions) : ArrayRef<Lines>())
    if (Under.has(D->Loc.Line))
      D.note({D->Loc.File, Under.First - 1, 1},
             "only in builds where '" + Under.Text + "' holds");
  if (!D->Builds.empty())
    D.note(D->Loc, "only in some builds, such as " + D->Builds);
}

namespace {
/// A check, and what it has found in the files.
struct Question {
  const CheckEntry *Asked;
  std::vector<const Candidate *> Given = {};
};
} // namespace

/// The candidates that hold, and then those that the program itself gives.
static std::unique_ptr<Record> answer(const Question &One,
                                      const Program &Facts) {
  auto Result = std::make_unique<Record>();
  for (const Candidate *Given : One.Given)
    if (Candidate C = *Given;
        One.Asked->Rule->confirm(Facts, Draft(C, *Result)))
      Result->Candidates.push_back(std::move(C));
  One.Asked->Rule->propose(
      Facts, [&](Location Loc, StringRef Scope, StringRef Subject) {
        return addCandidate(*Result, One.Asked->Name, Loc, Scope, Subject);
      });
  return Result;
}

static std::vector<std::unique_ptr<Record>>
answerAll(ArrayRef<Question> All, const Program &Facts, unsigned Jobs) {
  // Each thread solves the functions that it needs again, so more gain little.
  constexpr unsigned MostThreads = 4;
  std::vector<std::unique_ptr<Record>> Answers(All.size());
  std::atomic<size_t> Next = 0;
  auto Work = [&](const Program &Own) {
    for (size_t I = Next++; I < All.size(); I = Next++)
      Answers[I] = answer(All[I], Own);
  };
  forEachIndex(std::min(Jobs, MostThreads), Jobs, [&](size_t Thread) {
    if (Thread)
      Work(Program(Facts));
    else
      Work(Facts);
  });
  return Answers;
}

Decision decide(const Project &Sources, ArrayRef<const Record *> Records,
                const Program &Facts,
                function_ref<bool(const SourceFile &)> Wanted,
                const CheckSet &Only, unsigned Jobs) {
  auto IsAsked = [&](StringRef Name) {
    return !Only || llvm::any_of(*Only, [&](StringRef One) {
      return One == Name || checkNamed(One)->yieldsTo() == Name;
    });
  };
  Decision Result;
  std::vector<Candidate> &Found = Result.Found->Candidates;
  DenseSet<const Settings *> Configs;
  for (const SourceFile &File : Sources.files())
    Configs.insert(File.Config);
  std::vector<Question> Questions;
  DenseMap<StringRef, size_t> Numbers;
  for (const CheckEntry &Entry : allChecks())
    if (IsAsked(Entry.Name) && llvm::any_of(Configs, [&](const Settings *One) {
          return One->isEnabled(Entry.Name);
        })) {
      Numbers[Entry.Name] = Questions.size();
      Questions.push_back({&Entry});
    }
  auto IsWanted = [&](const Candidate &C) {
    const SourceFile *File = Sources.file(C.Loc.File);
    return File && Wanted(*File) && Numbers.contains(C.Check) &&
           File->Config->isEnabled(C.Check);
  };
  for (const Record *R : Records)
    for (const Candidate &C : R->Candidates)
      if (IsWanted(C))
        Questions[Numbers.at(C.Check)].Given.push_back(&C);
  Result.Answers = answerAll(Questions, Facts, Jobs);

  std::vector<StringRef> Unread;
  for (const Record *R : Records)
    if (const SourceFile *File = Sources.file(R->File);
        File && !R->Failure.empty())
      Unread.push_back(File->Text);
  DenseMap<StringRef, const Record *> ByFile;
  for (const Record *R : Records)
    ByFile[R->File] = R;
  auto Judge = [&](Candidate &C) {
    const SourceFile *File = Sources.file(C.Loc.File);
    if (C.isStrict() && !File->Config->isStrict(C.Check)) {
      Result.Hidden.push_back(std::move(C));
      return;
    }
    if (C.isStrict())
      for (Sign One : C.Signs)
        C.Notes.push_back({C.Loc, Result.Found->save("sign " + describe(One))});
    noteBuilds(Draft(C, *Result.Found), ByFile.lookup(C.Loc.File));
    // A file with no text could not even be read, and may hold anything.
    bool IsDoubtful =
        !C.RefutedBy.empty() && llvm::any_of(Unread, [&](StringRef Text) {
          return Text.empty() || Text.contains(C.RefutedBy);
        });
    (IsDoubtful ? Result.Withheld : Found).push_back(std::move(C));
  };
  for (const std::unique_ptr<Record> &One : Result.Answers)
    for (Candidate &C : std::exchange(One->Candidates, {}))
      if (IsWanted(C))
        Judge(C);

  // Several files may make the same instance of a template.
  for (std::vector<Candidate> *List : {&Found, &Result.Hidden}) {
    llvm::stable_sort(*List, isEarlier);
    List->erase(llvm::unique(*List,
                             [](const Candidate &A, const Candidate &B) {
                               return placeOf(A) == placeOf(B);
                             }),
                List->end());
  }
  DenseSet<std::tuple<StringRef, uint32_t, uint32_t, StringRef>> Said;
  for (const Candidate &C : Found)
    Said.insert(placeOf(C));
  auto Yields = [&](const Candidate &C) {
    return Said.contains({C.Loc.File, C.Loc.Line, C.Loc.Column,
                          checkNamed(C.Check)->yieldsTo()});
  };
  llvm::erase_if(Found, Yields);
  llvm::erase_if(Result.Hidden, [&](const Candidate &C) {
    return Said.contains(placeOf(C)) || Yields(C);
  });
  return Result;
}

CheckSet checksReportingOn(const SourceFile &File, const Project &Sources,
                           ArrayRef<const Record *> Records,
                           const Program &Facts, unsigned Jobs) {
  const auto *Own = llvm::find_if(
      Records, [&](const Record *R) { return R->File == File.Name; });
  if (Own == Records.end())
    return std::nullopt;
  Decision Made = decide(
      Sources, Records, Program(Facts, **Own),
      [&](const SourceFile &Where) { return &Where == &File; }, {}, Jobs);
  CheckSet Names(std::in_place);
  for (const auto *List :
       {&Made.Found->Candidates, &Made.Withheld, &Made.Hidden})
    for (const Candidate &C : *List)
      Names->insert(C.Check);
  return Names;
}

} // namespace clang::uegc
