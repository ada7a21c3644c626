//===- Reporter.cpp - The options that check and merge share --------------===//

#include "Reporter.h"
#include "driver/Check.h"
#include "report/Statistics.h"
#include "support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

namespace clang::uegc {

namespace cl = llvm::cl;

static std::string formatNames() {
  return llvm::join(
      llvm::map_range(allFormats(), [](const Format &F) { return F.Name; }),
      ", ");
}

Reporter::Reporter(cl::SubCommand &Owner)
    : Checks(
          "checks", cl::sub(Owner), cl::value_desc("GLOBS"),
          cl::desc(
              "Turn checks on or off, after .clang-tidy: '-*,uegc-delete-*'")),
      Output("o", cl::sub(Owner), cl::value_desc("FILE"), cl::init("-"),
             cl::desc("Write the report to FILE")),
      FormatName("format", cl::sub(Owner), cl::value_desc("NAME"),
                 cl::init(allFormats().front().Name.str())),
      Excluded("exclude", cl::sub(Owner), cl::value_desc("GLOB"),
               cl::desc("Do not report on these files or folders")),
      Statistics(
          "statistics", cl::sub(Owner),
          cl::desc("Count the findings, and the lines that were not seen")),
      FormatHelp("One of " + formatNames()) {
  FormatName.setDescription(FormatHelp);
}

Error Reporter::prepare() {
  Chosen = llvm::find_if(allFormats(),
                         [&](const Format &F) { return F.Name == FormatName; });
  if (Chosen == allFormats().end())
    return createStringError("unknown format '" + FormatName +
                             "'; the formats are " + formatNames());
  return Exclusions::parse(Excluded).moveInto(Ignored);
}

void Reporter::exclude(Workspace &Opened) const {
  for (Target &T : Opened.targets())
    for (const SourceFile &File : T.Sources->files())
      if (Ignored.contains(File))
        T.Selected.erase(&File);
}

Error requireChecks(Workspace &Opened) {
  std::vector<StringRef> Names = checkNames();
  for (const Target &T : Opened.targets())
    for (const SourceFile *File : T.Selected)
      if (llvm::any_of(Names, [&](StringRef Name) {
            return File->Config->isEnabled(Name);
          }))
        return Error::success();
  return createStringError("no check is enabled; add 'uegc-*' to Checks in "
                           ".clang-tidy, or to --checks");
}

Error Reporter::write(const Report &R) const {
  if (Output == "-") {
    llvm::outs().enable_colors(llvm::outs().has_colors() && !isColorOff());
    Chosen->Write(R, llvm::outs());
    llvm::outs().flush();
    return Error::success();
  }
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  Chosen->Write(R, OS);
  return writeFile(Output, Bytes);
}

Expected<ExitStatus> Reporter::finish(Report &R) {
  R.narrow();
  // A file outside the selection matters once it holds a finding back.
  if (R.Withheld)
    llvm::copy_if(R.FailedElsewhere, std::back_inserter(R.Failed),
                  [&](const Failure &One) {
                    return !Ignored.contains(*One.File) &&
                           !isThirdParty(One.File->Name);
                  });
  if (Error E = write(R))
    return E;
  llvm::for_each(R.Warnings, printWarning);
  for (const Failure &One : R.Failed)
    printError(One.Path + " was not analyzed: " + One.Reason);
  if (Statistics)
    writeStatistics(R, llvm::errs());
  printNote(summaryLine(R));
  if (!R.Failed.empty())
    return ExitStatus::Incomplete;
  return R.hasProblems() ? ExitStatus::Findings : ExitStatus::Clean;
}

} // namespace clang::uegc
