//===- FileRole.cpp - What a file's code is for ---------------------------===//

#include "project/FileRole.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

/// Whether \p File is in a module whose name ends with \p Suffix.
static bool isInModule(const SourceFile &File, StringRef Suffix) {
  StringRef Parent;
  for (StringRef Folder : llvm::split(File.Name, '/')) {
    if (Parent == "Source" && Folder.ends_with(Suffix))
      return true;
    Parent = Folder;
  }
  return false;
}

bool isTestCode(const SourceFile &File) {
  return StringRef(File.Name).contains("/Tests/") ||
         isInModule(File, "Tests") ||
         llvm::any_of(File.Lexical.Uses,
                      [](const NameUse &Use) {
                        StringRef Name = Use.Path.back();
                        return Name.ends_with("_AUTOMATION_TEST") ||
                               Name.contains("LATENT_AUTOMATION_COMMAND");
                      }) ||
         StringRef(File.Name).ends_with(".spec.cpp");
}

bool isEditorCode(const SourceFile &File) { return isInModule(File, "Editor"); }

} // namespace clang::uegc
