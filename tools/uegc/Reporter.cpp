//===- Reporter.cpp - The options that check and merge share --------------===//

#include "Reporter.h"
#include "driver/Check.h"
#include "report/Fixes.h"
#include "report/Statistics.h"
#include "support/Output.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

namespace cl = llvm::cl;

static std::string formatNames() {
  return llvm::join(
      llvm::map_range(allFormats(), [](const Format &F) { return F.Name; }),
      ", ");
}

Reporter::Reporter(cl::SubCommand &Owner)
    : Checks("checks", cl::sub(Owner), cl::value_desc("GLOBS"),
             cl::desc("Turn checks on or off, after .clang-tidy")),
      Output("o", cl::sub(Owner), cl::value_desc("FILE"), cl::init("-"),
             cl::desc("Write the report to FILE")),
      Excluded("exclude", cl::sub(Owner), cl::value_desc("GLOB"),
               cl::desc("Do not report on these files or folders")),
      FormatName("format", cl::sub(Owner), cl::value_desc("NAME"),
                 cl::init(allFormats().front().Name.str())),
      BaselinePath("baseline", cl::sub(Owner), cl::value_desc("FILE"),
                   cl::desc("Leave out the findings that FILE lists")),
      NewBaselinePath("write-baseline", cl::sub(Owner), cl::value_desc("FILE"),
                      cl::desc("List the findings in FILE, as known")),
      Statistics(
          "statistics", cl::sub(Owner),
          cl::desc("Count the findings, and the lines that were not seen")),
      Fix("fix", cl::sub(Owner), cl::desc("Apply the fixes")),
      Diff("diff", cl::sub(Owner),
           cl::desc("Show the fixes as a patch, in place of the report")),
      FormatHelp("One of " + formatNames()) {
  FormatName.setDescription(FormatHelp);
}

Error refuseBoth(const cl::Option &A, const cl::Option &B) {
  if (!A.getNumOccurrences() || !B.getNumOccurrences())
    return Error::success();
  return createStringError(spellingOf(A) + " cannot be used with " +
                           spellingOf(B));
}

const cl::Option *Reporter::givenReportOption() const {
  const cl::Option *Options[] = {&FormatName, &BaselinePath, &NewBaselinePath,
                                 &Statistics, &Fix,          &Diff};
  for (const cl::Option *One : Options)
    if (One->getNumOccurrences())
      return One;
  return nullptr;
}

Error Reporter::prepare() {
  Chosen = llvm::find_if(allFormats(),
                         [&](const Format &F) { return F.Name == FormatName; });
  if (Chosen == allFormats().end())
    return createStringError("unknown format '" + FormatName +
                             "'; the formats are " + formatNames());
  const std::pair<cl::Option &, cl::Option &> Exclusive[] = {
      {Diff, Fix},
      {Diff, FormatName},
      {Diff, NewBaselinePath},
      {Fix, NewBaselinePath}};
  for (auto [A, B] : Exclusive)
    if (Error E = refuseBoth(A, B))
      return E;
  for (const auto *Path : {&Output, &BaselinePath, &NewBaselinePath})
    if (Path->getNumOccurrences() && Path->empty())
      return createStringError(spellingOf(*Path) + " needs a file name");
  // `uegc check -o A.cpp B.cpp` is a slip that would cost a file.
  if (kindOfFile(Output) != FileKind::Other && llvm::sys::fs::exists(Output))
    return createStringError("-o would overwrite the source file '" + Output +
                             "'");
  // A baseline that is being written need not exist yet.
  if (!BaselinePath.empty() && NewBaselinePath.empty())
    if (Error E = Baseline::read(BaselinePath).moveInto(Known))
      return E;
  return Exclusions::parse(Excluded).moveInto(Ignored);
}

void Reporter::exclude(Workspace &Opened) const {
  for (Target &T : Opened.targets())
    for (const SourceFile &File : T.Sources->files())
      if (Ignored.contains(File))
        T.Selected.erase(&File);
}

Error Reporter::select(Workspace &Opened, ArrayRef<std::string> Paths) const {
  exclude(Opened);
  if (Error E = requireSource(Opened, Paths))
    return E;
  for (const Target &T : Opened.targets())
    for (const SourceFile *File : T.Selected)
      for (const CheckEntry &Entry : allChecks())
        if (File->Config->isEnabled(Entry.Name))
          return Error::success();
  return createStringError("no check is enabled; add 'uegc-*' to Checks in "
                           ".clang-tidy, or to --checks");
}

static Error notAnalyzed(const Report &R) {
  Error All = Error::success();
  for (const Failure &One : R.Failed)
    All = joinErrors(std::move(All), createStringError(describe(One)));
  return All;
}

Error Reporter::filter(Report &R) {
  if (!NewBaselinePath.empty()) {
    if (Error E = notAnalyzed(R))
      return joinErrors(
          std::move(E),
          createStringError("the baseline was not written, since it would be "
                            "incomplete; mend those files or --exclude them"));
    Known = Baseline(R, /*OnlySelected=*/true);
    if (Error E = Known.write(NewBaselinePath))
      return E;
    printNote("wrote " + counted(Known.size(), "finding") + " to " +
              NewBaselinePath);
  }
  if (Known.size())
    R.Stale = Known.apply(R);
  R.narrow();
  // A file outside the selection matters once it holds a finding back.
  if (R.Withheld)
    llvm::copy_if(R.FailedElsewhere, std::back_inserter(R.Failed),
                  [&](const Failure &One) {
                    return !Ignored.contains(*One.File) &&
                           !isThirdParty(One.File->Name);
                  });
  return Error::success();
}

Expected<bool> Reporter::fix(Report &R) {
  if (!Fix)
    return false;
  Fixes Plan(R, /*ToApply=*/true);
  if (Error E = Plan.apply())
    return E;
  Fixed += Plan.Chosen.size();
  NotFixed = Plan.Refused;
  std::vector<Finding> All = std::exchange(R.Findings, {});
  for (auto [Index, F] : llvm::enumerate(All))
    if (!Plan.Chosen.contains(Index))
      R.Findings.push_back(std::move(F));
  return !Plan.Chosen.empty();
}

Error Reporter::write(const Report &R) const {
  if (Diff)
    return writeFile(Output, Fixes(R, /*ToApply=*/false).diff());
  if (Output == "-" && llvm::outs().has_colors() && !isColorOff()) {
    llvm::outs().enable_colors(true);
    Chosen->Write(R, llvm::outs());
    llvm::outs().flush();
    return Error::success();
  }
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  Chosen->Write(R, OS);
  return writeFile(Output, Bytes);
}

Expected<ExitStatus> Reporter::finish(Report &R) const {
  if (Error E = write(R))
    return E;
  llvm::for_each(R.Warnings, printWarning);
  for (const auto &[Path, Why] : NotFixed)
    printWarning(Twine(Path) + " was not fixed: " + Why);
  for (const Failure &One : R.Failed)
    (One.IsKnown ? printWarning : printError)(describe(One));
  if (Statistics)
    writeStatistics(R, llvm::errs());
  if (Fixed)
    printNote("build the project again: UnrealHeaderTool must run on changed "
              "headers");
  R.Fixed = Fixed;
  printNote(summaryLine(R));
  if (!llvm::all_of(R.Failed, [](const Failure &One) { return One.IsKnown; }))
    return ExitStatus::Incomplete;
  return R.hasProblems() ? ExitStatus::Findings : ExitStatus::Clean;
}

} // namespace clang::uegc
