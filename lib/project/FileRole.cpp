//===- FileRole.cpp - What a file's code is for ---------------------------===//

#include "project/FileRole.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

/// Whether the file \p Name is in a module whose name ends with \p Suffix.
static bool isInModule(StringRef Name, StringRef Suffix) {
  StringRef Parent;
  for (StringRef Folder : llvm::split(Name, '/')) {
    if (Parent == "Source" && Folder.ends_with(Suffix))
      return true;
    Parent = Folder;
  }
  return false;
}

bool isTestPath(StringRef Name) {
  return Name.contains("/Tests/") || isInModule(Name, "Tests") ||
         Name.ends_with(".spec.cpp");
}

bool isTestCode(const SourceFile &File) {
  return isTestPath(File.Name) ||
         llvm::any_of(File.Lexical.Uses, [](const NameUse &Use) {
           StringRef Name = Use.Path.back();
           return Name.ends_with("_AUTOMATION_TEST") ||
                  Name.contains("LATENT_AUTOMATION_COMMAND");
         });
}

bool isEditorCode(const SourceFile &File) {
  return isInModule(File.Name, "Editor");
}

} // namespace clang::uegc
