//===- Workspace.cpp - The projects that a command line names -------------===//

#include "driver/Workspace.h"
#include "driver/Check.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {

static Expected<std::vector<std::string>> filesNamedBy(StringRef Given,
                                                       Discovery &Finder) {
  std::string Path = absolutePath(Finder.fileSystem(), Given);
  llvm::ErrorOr<llvm::vfs::Status> Status = Finder.fileSystem().status(Path);
  if (!Status)
    return createStringError(Given + ": " + Status.getError().message());
  if (Status->isDirectory())
    return Finder.filesBelow(Path);
  if (kindOfFile(Path) == FileKind::Descriptor)
    return Finder.filesBelow(llvm::sys::path::parent_path(Path));
  return std::vector{Path};
}

Expected<Workspace>
Workspace::open(IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS,
                ArrayRef<std::string> Paths, StringRef Checks, unsigned Jobs) {
  std::vector<StringRef> Known = checkNames();
  if (StringRef Glob = unmatchedGlob(Checks, "", Known); !Glob.empty())
    return createStringError("unknown check '" + Glob + "'" +
                             didYouMean(Glob, Known));
  Discovery Finder(FS);
  std::map<std::string, std::vector<std::string>> ByRoot;
  for (StringRef Given : Paths) {
    Expected<std::vector<std::string>> Files = filesNamedBy(Given, Finder);
    if (!Files)
      return Files.takeError();
    for (std::string &File : *Files)
      if (isAnalyzed(kindOfFile(File)))
        ByRoot[Finder.projectRootOf(File)].push_back(std::move(File));
  }
  Workspace Result;
  Result.Reader = std::make_unique<SettingsReader>(FS, Checks, Known);
  for (auto &[Root, Files] : ByRoot) {
    llvm::erase_if(Files, [&, &Root = Root](StringRef File) {
      return isBuildOutput(relativePath(File, Root));
    });
    Target &Made = Result.Targets.emplace_back();
    if (Error E = Project::load(Root, Finder, *Result.Reader, Jobs, Files)
                      .moveInto(Made.Sources))
      return E;
    for (StringRef Path : Files)
      if (const SourceFile *File = Made.Sources->file(relativePath(Path, Root));
          File && File->IsAnalyzed && !isThirdParty(File->Name))
        Made.Selected.insert(File);
  }
  return Result;
}

} // namespace clang::uegc
