//===- Libraries.cpp - Other people's code inside a checkout --------------===//

#include "project/Libraries.h"
#include "support/Limits.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {
using llvm::sys::path::filename;
using llvm::sys::path::parent_path;

static bool knowsOfUnreal(const SourceFile &File) {
  return File.Text.contains("UObject") || File.Text.contains(".generated.h");
}

/// The innermost folder above \p Name that \p Is; empty if there is none.
static StringRef folderAbove(StringRef Name, function_ref<bool(StringRef)> Is) {
  do
    Name = parent_path(Name);
  while (!Name.empty() && !Is(Name));
  return Name;
}

static StringRef thirdPartyOf(const SourceFile &File) {
  return folderAbove(File.Name, [](StringRef Folder) {
    return filename(Folder).equals_insensitive("ThirdParty");
  });
}

static StringRef vendoredFolderOf(const SourceFile &File) {
  return folderAbove(File.Name, [](StringRef Folder) {
    return isOneOf(filename(parent_path(Folder)).lower(),
                   {"extern", "external", "externals", "vendor", "deps",
                    "third_party", "third-party", "3rdparty"});
  });
}

Libraries::Libraries(const std::deque<SourceFile> &Files) {
  StringMap<SmallVector<const SourceFile *, 0>> ByFolder;
  for (const SourceFile &File : Files) {
    if (File.Kind == FileKind::Descriptor)
      Plugins.insert(parent_path(File.Name));
    if (File.Kind == FileKind::ModuleRules &&
        !isExternalModule(File.Text.str()))
      Modules.insert(parent_path(File.Name));
    if (StringRef Folder = vendoredFolderOf(File); !Folder.empty())
      ByFolder[Folder].push_back(&File);
  }
  for (const auto &[Folder, Held] : ByFolder)
    if (Held.size() > limits::LibraryFiles &&
        llvm::all_of(Held, [](const SourceFile *File) {
          return isCxx(File->Kind) && !knowsOfUnreal(*File) &&
                 !File->Text.contains("CoreMinimal.h");
        }))
      Large.insert(Folder);
}

/// Whether one of \p Folders holds the file \p Name and lies within \p Top.
static bool isBelowOneOf(const llvm::StringSet<> &Folders, StringRef Name,
                         StringRef Top) {
  return folderAbove(Name, [&](StringRef Folder) {
           return Folders.contains(Folder);
         }).size() >= Top.size();
}

StringRef Libraries::foreignFolderOf(const SourceFile &File) const {
  if (StringRef Vendored = vendoredFolderOf(File); Large.contains(Vendored))
    return Vendored;
  StringRef Top = thirdPartyOf(File);
  if (Top.empty() || (isBelowOneOf(Modules, File.Name, Top) &&
                      !isBelowOneOf(Plugins, File.Name, Top)))
    return {};
  return Top;
}

bool Libraries::isUnrealCode(const SourceFile &File) const {
  StringRef Top = foreignFolderOf(File);
  return Top.empty() || isBelowOneOf(Plugins, File.Name, Top) ||
         knowsOfUnreal(File);
}

} // namespace clang::uegc
