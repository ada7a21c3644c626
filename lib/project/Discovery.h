//===- Discovery.h - Finding files and their projects -----------*- C++ -*-===//

#ifndef UEGC_PROJECT_DISCOVERY_H
#define UEGC_PROJECT_DISCOVERY_H

#include "support/LLVM.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::uegc {

enum class FileKind : uint8_t {
  Other,
  Header,
  Source,
  Config,      ///< An `.ini` under a `Config` folder.
  Script,      ///< Angelscript.
  ModuleRules, ///< A `.Build.cs`.
  Descriptor,  ///< A `.uproject` or `.uplugin`.
};

FileKind kindOfFile(StringRef Path);

inline bool isCxx(FileKind Kind) {
  return Kind == FileKind::Header || Kind == FileKind::Source;
}

/// Whether files of this kind yield a record and may have findings.
inline bool isAnalyzed(FileKind Kind) {
  return isCxx(Kind) || Kind == FileKind::Config || Kind == FileKind::Script;
}

/// Whether a project-relative path lies in a folder that the engine writes.
bool isBuildOutput(StringRef Name);
/// Whether a project-relative path lies in a `ThirdParty` folder.
bool isThirdParty(StringRef Name);

/// \p Path made absolute, with forward slashes and no `.` or `..`. Every path
/// that the program stores or compares has this form.
std::string absolutePath(const llvm::vfs::FileSystem &FS, StringRef Path);
/// Whether \p Path is \p Folder or lies below it.
bool isWithin(StringRef Path, StringRef Folder);
/// The way from \p Folder to \p Path, with forward slashes.
std::string relativePath(StringRef Path, StringRef Folder);
std::string joinPath(StringRef Folder, StringRef Name);

/// Lists files and tells which project they belong to.
class Discovery {
public:
  explicit Discovery(IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS)
      : FS(std::move(FS)) {}

  /// The files of known kinds below \p Folder, sorted. Hidden folders and build
  /// output are passed over; links are followed, each folder once.
  Expected<std::vector<std::string>> filesBelow(StringRef Folder);

  /// The root folder of the project that holds \p File.
  std::string projectRootOf(StringRef File);

  llvm::vfs::FileSystem &fileSystem() const { return *FS; }

private:
  struct Listing {
    std::vector<std::string> Files, Folders, LinkedFolders;
    bool HasProject = false, HasPlugin = false, HasGit = false;
    std::error_code Problem;
  };
  const Listing &list(StringRef Folder);
  StringRef nearest(StringRef Folder, bool Listing::*Has);

  IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS;
  StringMap<Listing> Listings;
  StringMap<std::string> Roots;
};

} // namespace clang::uegc

#endif
