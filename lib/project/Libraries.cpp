//===- Libraries.cpp - Large libraries inside a checkout ------------------===//

#include "project/Libraries.h"
#include "support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {

bool knowsOfUnreal(const SourceFile &File) {
  return StringRef(File.Text).contains("UObject") ||
         StringRef(File.Text).contains(".generated.h");
}

StringRef vendoredFolderOf(const SourceFile &File) {
  StringRef Folder = llvm::sys::path::parent_path(File.Name);
  StringRef Found, Parent;
  for (StringRef Part : llvm::split(Folder, '/')) {
    if (isOneOf(Parent.lower(),
                {"extern", "external", "externals", "vendor", "deps",
                 "third_party", "third-party", "3rdparty"}))
      Found = Folder.take_front(Part.end() - Folder.begin());
    Parent = Part;
  }
  return Found;
}

llvm::StringSet<> largeLibraries(const std::deque<SourceFile> &Files) {
  StringMap<SmallVector<const SourceFile *, 0>> ByFolder;
  for (const SourceFile &File : Files)
    if (StringRef Folder = vendoredFolderOf(File); !Folder.empty())
      ByFolder[Folder].push_back(&File);
  llvm::StringSet<> Large;
  for (const auto &[Folder, Held] : ByFolder)
    if (Held.size() > limits::LibraryFiles &&
        llvm::all_of(Held, [](const SourceFile *File) {
          return isCxx(File->Kind) && !knowsOfUnreal(*File) &&
                 !StringRef(File->Text).contains("CoreMinimal.h");
        }))
      Large.insert(Folder);
  return Large;
}

} // namespace clang::uegc
