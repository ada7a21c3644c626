//===- Triage.cpp - uegc triage -------------------------------------------===//

#include "triage/Triage.h"
#include "Pipeline.h"
#include "report/Accounts.h"
#include "report/Baseline.h"
#include "support/Output.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace clang::uegc {
namespace {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

Expected<ExitStatus> triage();

enum class Form : uint8_t { Text, Json };

Command Self("triage", "Go from a crash log or a leak report to its cause",
             triage);
cl::opt<std::string> LogPath(cl::Positional, cl::sub(Self), cl::desc("LOG"));
cl::list<std::string> Paths(cl::Positional, cl::sub(Self),
                            cl::desc("[PATH...]"));
cl::opt<Form>
    Chosen("format", cl::sub(Self), cl::desc("The form of the answer"),
           cl::values(clEnumValN(Form::Text, "text", "The default"),
                      clEnumValN(Form::Json, "json", "For programs")));
cl::opt<std::string>
    BaselinePath("baseline", cl::sub(Self), cl::value_desc("FILE"),
                 cl::desc("Mark the findings that FILE lists (default: the "
                          "project's .uegc-baseline)"));
Pipeline Steps(Self);

Expected<Log> readLogFrom(fs::file_t File) {
  return readLog([&](MutableArrayRef<char> Into) {
    return fs::readNativeFile(File, Into);
  });
}

Expected<Log> readLogAt(StringRef Path) {
  if (Path == "-")
    return readLogFrom(fs::getStdinHandle());
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  Expected<Log> Read = readLogFrom(*File);
  std::ignore = fs::closeFile(*File);
  return Read;
}

Error markKnown(Report &R) {
  std::set<std::string> Files;
  if (!BaselinePath.empty())
    Files.insert(BaselinePath);
  else
    for (const Analysis *One : R.Projects)
      for (StringRef Folder :
           {One->Sources.root(), StringRef(R.WorkingDirectory)})
        if (std::string Path = joinPath(Folder, ".uegc-baseline");
            fs::exists(Path))
          Files.insert(Path);
  for (StringRef Path : Files) {
    Expected<Baseline> Known = Baseline::read(Path);
    if (!Known)
      return Known.takeError();
    Known->apply(R);
  }
  return Error::success();
}

std::vector<const Candidate *> allOf(const Decision &Decided) {
  std::vector<const Candidate *> All;
  for (const auto *List : {&std::as_const(Decided.Found->Candidates),
                           &Decided.Withheld, &Decided.Hidden})
    llvm::append_range(All, llvm::make_pointer_range(*List));
  return All;
}

Expected<ExitStatus> triage() {
  if (LogPath.empty())
    return createStringError(
        "name a log, or '-' for the standard input: uegc triage LOG [PATH...]");
  Expected<Log> Given = readLogAt(LogPath);
  if (!Given)
    return createStringError(
        "cannot read " +
        (LogPath == "-" ? "the standard input" : LogPath.getValue()) + ": " +
        toString(Given.takeError()));
  // The crash is evidence even for a check that the project has turned off.
  Expected<Workspace> Opened = Steps.open(Paths, "uegc-*");
  if (!Opened)
    return Opened.takeError();
  std::deque<Analysis> Analyses;
  std::deque<Triage> Results;
  if (!Given->Crashes.empty() || !Given->Chains.empty() ||
      !Given->Counts.empty())
    for (const Target &T : Opened->targets()) {
      const Analysis &One =
          Analyses.emplace_back(T, Steps.extract(*T.Sources), Steps.jobs());
      Results.emplace_back(*Given, One.Facts, allOf(One.Decided));
    }
  Report R(Analyses, workingDirectory());
  if (Error E = markKnown(R))
    return E;
  Accounts Told(R, Results);
  llvm::outs().enable_colors(llvm::outs().has_colors() && !isColorOff());
  Chosen == Form::Json ? Told.writeJson(llvm::outs())
                       : Told.writeText(llvm::outs());
  llvm::outs().flush();
  for (const Failure &One : R.Failed)
    printWarning(describe(One));
  return R.Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

} // namespace
} // namespace clang::uegc
