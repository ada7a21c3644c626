//===- FileRole.cpp - What a file's code is for ---------------------------===//

#include "project/FileRole.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

bool isTestCode(const SourceFile &File) {
  return StringRef(File.Name).contains("/Tests/") ||
         llvm::any_of(File.Lexical.Uses,
                      [](const NameUse &Use) {
                        StringRef Name = Use.Path.back();
                        return Name.ends_with("_AUTOMATION_TEST") ||
                               Name.contains("LATENT_AUTOMATION_COMMAND");
                      }) ||
         StringRef(File.Name).ends_with(".spec.cpp");
}

bool isEditorCode(const SourceFile &File) {
  StringRef Parent;
  for (StringRef Folder : llvm::split(File.Name, '/')) {
    if (Parent == "Source" && Folder.ends_with("Editor"))
      return true;
    Parent = Folder;
  }
  return false;
}

} // namespace clang::uegc
