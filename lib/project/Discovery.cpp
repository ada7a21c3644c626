//===- Discovery.cpp - Finding files and their projects -------------------===//

#include "project/Discovery.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include <deque>

namespace clang::uegc {
namespace path = llvm::sys::path;
using llvm::sys::fs::file_type;

static bool hasFolder(StringRef Path, function_ref<bool(StringRef)> Matches) {
  return llvm::any_of(llvm::split(path::parent_path(Path), '/'), Matches);
}

static bool isBuildFolder(StringRef Name) {
  return isOneOf(Name.lower(),
                 {"intermediate", "binaries", "saved", "deriveddatacache"});
}

bool isBuildOutput(StringRef Name) { return hasFolder(Name, isBuildFolder); }

bool isThirdParty(StringRef Name) {
  return hasFolder(Name, [](StringRef Part) {
    return Part.equals_insensitive("ThirdParty");
  });
}

FileKind kindOfFile(StringRef Path) {
  if (Path.ends_with_insensitive(".Build.cs"))
    return FileKind::ModuleRules;
  if (Path.ends_with_insensitive(".ini") && hasFolder(Path, [](StringRef Part) {
        return Part.equals_insensitive("Config");
      }))
    return FileKind::Config;
  return llvm::StringSwitch<FileKind>(path::extension(Path))
      .CasesLower({".h", ".hh", ".hpp", ".hxx", ".inl"}, FileKind::Header)
      .CasesLower({".cpp", ".cc", ".cxx"}, FileKind::Source)
      .CasesLower({".uproject", ".uplugin"}, FileKind::Descriptor)
      .CaseLower(".as", FileKind::Script)
      .Default(FileKind::Other);
}

std::string absolutePath(const llvm::vfs::FileSystem &FS, StringRef Path) {
  SmallString<256> Result(Path);
  if (FS.makeAbsolute(Result))
    return Path.str();
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return path::convert_to_slash(Result);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Folder) {
  std::string Up;
  for (; !isWithin(Path, Folder); Up += "../") {
    Folder = path::parent_path(Folder);
    if (Folder.empty())
      return Path.str();
  }
  return Up + Path.drop_front(Folder.rtrim('/').size()).ltrim('/').str();
}

std::string joinPath(StringRef Folder, StringRef Name) {
  return (Folder.rtrim('/') + "/" + Name).str();
}

const Discovery::Listing &Discovery::list(StringRef Folder) {
  auto [Entry, IsNew] = Listings.try_emplace(Folder);
  Listing &Result = Entry->second;
  if (!IsNew)
    return Result;
  for (auto It = FS->dir_begin(Folder, Result.Problem);
       !Result.Problem && It != llvm::vfs::directory_iterator();
       It.increment(Result.Problem)) {
    StringRef Name = path::filename(It->path());
    std::string Path = joinPath(Folder, Name);
    Result.HasGit |= Name == ".git";
    if (Name.starts_with("."))
      continue;
    bool IsFolder = It->type() == file_type::directory_file;
    bool IsLink = !IsFolder && It->type() != file_type::regular_file;
    if (IsLink) {
      auto Target = FS->status(Path);
      IsFolder = Target && Target->isDirectory();
    }
    if (IsFolder) {
      if (!isBuildFolder(Name))
        (IsLink ? Result.LinkedFolders : Result.Folders).push_back(Path);
    } else if (kindOfFile(Path) != FileKind::Other) {
      Result.HasProject |= Name.ends_with_insensitive(".uproject");
      Result.HasPlugin |= Name.ends_with_insensitive(".uplugin");
      Result.Files.push_back(Path);
    }
  }
  llvm::sort(Result.Folders);
  llvm::sort(Result.LinkedFolders);
  return Result;
}

Expected<std::vector<std::string>> Discovery::filesBelow(StringRef Folder) {
  std::vector<std::string> Files;
  DenseSet<llvm::sys::fs::UniqueID> Seen;
  // Links wait at the back, so that a folder is known by its real path.
  for (std::deque<StringRef> Pending{Folder}; !Pending.empty();) {
    StringRef Next = Pending.front();
    Pending.pop_front();
    if (auto Status = FS->status(Next);
        Status && !Seen.insert(Status->getUniqueID()).second)
      continue;
    const Listing &Here = list(Next);
    if (Here.Problem)
      return createStringError("cannot read the folder '" + Next +
                               "': " + Here.Problem.message());
    llvm::append_range(Files, Here.Files);
    Pending.insert(Pending.begin(), Here.Folders.begin(), Here.Folders.end());
    llvm::append_range(Pending, Here.LinkedFolders);
  }
  llvm::sort(Files);
  return Files;
}

StringRef Discovery::nearest(StringRef Folder, bool Listing::*Has) {
  while (!Folder.empty() && !(list(Folder).*Has))
    Folder = path::parent_path(Folder);
  return Folder;
}

std::string Discovery::projectRootOf(StringRef File) {
  StringRef Folder = path::parent_path(File);
  std::string &Root = Roots[Folder];
  if (!Root.empty())
    return Root;
  std::string Working = absolutePath(*FS, ".");
  Root = nearest(Folder, &Listing::HasProject);
  if (Root.empty())
    Root = nearest(Folder, &Listing::HasGit);
  // Editors and services start in the file system's root; it is no project.
  if (Root.empty() && isWithin(Folder, Working) &&
      path::has_relative_path(Working))
    Root = Working;
  if (Root.empty())
    Root = nearest(Folder, &Listing::HasPlugin);
  if (Root.empty())
    Root = Folder;
  return Root;
}

} // namespace clang::uegc
