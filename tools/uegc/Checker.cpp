//===- Checker.cpp - The steps of uegc check ------------------------------===//

#include "Checker.h"

namespace clang::uegc {

namespace cl = llvm::cl;

Checker::Checker(cl::SubCommand &Owner)
    : DatabasePath("p", cl::sub(Owner), cl::value_desc("DATABASE"),
                   cl::desc("Parse over the real engine headers, as this "
                            "compile_commands.json or its folder says")),
      Reporting(Owner), Steps(Owner) {}

static ArrayRef<const Analysis *> projectsOf(const Report *Other) {
  return Other ? ArrayRef(Other->Projects) : ArrayRef<const Analysis *>();
}

Expected<Workspace> Checker::open(IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS,
                                  ArrayRef<std::string> Named,
                                  const Report *Other) const {
  std::vector<const Project *> Others;
  for (const Analysis *One : projectsOf(Other))
    Others.push_back(&One->Sources);
  return Workspace::open(std::move(FS), Named, Reporting.Checks, Steps.jobs(),
                         Others);
}

Expected<Workspace> Checker::openOnDisk(ArrayRef<std::string> Named) {
  Expected<Workspace> Opened = open(llvm::vfs::getRealFileSystem(), Named);
  if (!Opened)
    return Opened;
  if (Error E = Reporting.select(*Opened, Named))
    return E;
  return Opened;
}

Expected<Extraction>
Checker::extractFrom(const Project &Sources,
                     std::function<bool(const SourceFile &)> Wanted,
                     const Report *Other) {
  ExtractOptions Options = Steps.extractOptions();
  Options.Wanted = std::move(Wanted);
  for (const Analysis *One : projectsOf(Other))
    if (One->Sources.root() == Sources.root())
      Options.Other = &One->Extracted;
  if (DatabasePath.getNumOccurrences() && !Commands)
    if (Error E = Database::load(DatabasePath).moveInto(Commands))
      return E;
  Extraction Result = Commands ? extractExactly(Sources, *Commands, Options)
                               : extract(Sources, Options);
  warnAboutCache(Result);
  return Result;
}

static CheckSet checksWithNews(const Report &Now) {
  CheckSet Names(std::in_place);
  for (const Finding &F : Now.Findings)
    if (F.IsSelected && !F.IsKnown)
      Names->insert(F.Check);
  return Names;
}

/// For an editor that checks the file which has been saved.
static CheckSet checksReportingOn(const Target &T, ArrayRef<const Record *> All,
                                  const Program &Facts, unsigned Jobs) {
  auto Files = llvm::make_filter_range(T.Selected, [](const SourceFile *File) {
    return !isGameFile(File->Name);
  });
  if (!llvm::hasSingleElement(Files))
    return std::nullopt;
  return checksReportingOn(**Files.begin(), *T.Sources, All, Facts, Jobs);
}

Expected<Report> Checker::analyze(Workspace &Opened, std::deque<Analysis> &Kept,
                                  const Report *Other) {
  for (const Target &T : Opened.targets()) {
    if (T.Selected.empty())
      continue;
    Expected<Extraction> Records = extractFrom(*T.Sources, nullptr, Other);
    if (!Records)
      return Records.takeError();
    Kept.emplace_back(
        T, std::move(*Records), Steps.jobs(),
        [&](ArrayRef<const Record *> All, const Program &Facts) -> CheckSet {
          if (Other)
            return checksWithNews(*Other);
          // A baseline's entry may stand for a finding that has left the file.
          if (Opened.targets().size() > 1 || Reporting.hasBaseline())
            return std::nullopt;
          return checksReportingOn(T, All, Facts, Steps.jobs());
        });
  }
  return Report(Kept, workingDirectory());
}

} // namespace clang::uegc
