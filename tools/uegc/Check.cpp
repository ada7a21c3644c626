//===- Check.cpp - uegc check ---------------------------------------------===//

#include "Reporter.h"

namespace clang::uegc {

namespace cl = llvm::cl;

static Expected<ExitStatus> check();

static Command Self("check", "Find mistakes in files, folders or projects",
                    check);
static cl::list<std::string> Given(cl::Positional, cl::sub(Self),
                                   cl::desc("[PATH or @LIST...]"));
static Pipeline Steps(Self);
static Reporter Reporting(Self);

/// Every record of `uegc check` comes from here.
static Expected<Extraction>
extractFrom(const Project &Sources,
            std::function<bool(const SourceFile &)> Wanted = nullptr) {
  ExtractOptions Options = Steps.extractOptions();
  Options.Wanted = std::move(Wanted);
  Extraction Result = extract(Sources, Options);
  warnAboutCache(Result);
  return Result;
}

static Expected<Report> analyze(Workspace &Opened, std::deque<Analysis> &Kept) {
  std::vector<const Analysis *> Projects;
  for (const Target &T : Opened.targets()) {
    if (T.Selected.empty())
      continue;
    Expected<Extraction> Records = extractFrom(*T.Sources);
    if (!Records)
      return Records.takeError();
    Projects.push_back(&Kept.emplace_back(T, std::move(*Records)));
  }
  return Report(std::move(Projects), workingDirectory());
}

static Expected<ExitStatus> check() {
  if (Error E = Reporting.prepare())
    return E;
  Expected<Workspace> Opened = Steps.open(Given, Reporting.Checks);
  if (!Opened)
    return Opened.takeError();
  Reporting.exclude(*Opened);
  if (Error E = requireSource(*Opened, Given))
    return E;
  if (Error E = requireChecks(*Opened))
    return E;
  std::deque<Analysis> Analyses;
  Expected<Report> Found = analyze(*Opened, Analyses);
  if (!Found)
    return Found.takeError();
  return Reporting.finish(*Found);
}

} // namespace clang::uegc
