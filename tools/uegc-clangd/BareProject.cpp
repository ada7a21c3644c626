//===- BareProject.cpp - Compile commands for a project with none ---------===//

#include "frontend/Database.h"
#include "frontend/Hooks.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/CompilationDatabasePluginRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {
namespace {
namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

bool holds(StringRef Folder, StringRef Suffix) {
  std::error_code Problem;
  for (fs::directory_iterator It(Folder, Problem), End; !Problem && It != End;
       It.increment(Problem))
    if (StringRef(It->path()).ends_with_insensitive(Suffix))
      return true;
  return false;
}

/// Whether clangd finds a database in \p Above that is meant for \p Folder. In
/// a larger repository, it may be that of quite another program.
bool holdsDatabaseFor(StringRef Above, StringRef Folder) {
  std::string Wanted = llvm::sys::path::convert_to_slash(Folder.lower());
  auto IsInside = [&](const CompileCommand &Command) {
    return isWithin(StringRef(Command.File).lower(), Wanted);
  };
  for (const std::string &Where : {Above.str(), joinPath(Above, "build")})
    if (auto Found = llvm::expectedToOptional(Database::load(Where));
        Found && llvm::any_of(Found->commands(), IsInside))
      return true;
  return fs::exists(joinPath(Above, "compile_flags.txt"));
}

/// Whether \p Folder is the top of Unreal code for which there is no database.
/// clangd asks about the nearest folder first, and stops at the first answer.
bool isBareProject(StringRef Folder) {
  bool IsProject = holds(Folder, ".uproject");
  if (!IsProject && !holds(Folder, ".uplugin") && !holds(Folder, ".Build.cs"))
    return false;
  for (StringRef Above = parent_path(Folder); !Above.empty();
       Above = parent_path(Above))
    if (holdsDatabaseFor(Above, Folder) ||
        (!IsProject && (holds(Above, ".uproject") || holds(Above, ".uplugin"))))
      return false;
  return true;
}

class BareProject : public tooling::CompilationDatabasePlugin {
  std::unique_ptr<tooling::CompilationDatabase>
  loadFromDirectory(StringRef Folder, std::string &Why) override {
    if (isBareProject(Folder))
      return std::make_unique<tooling::FixedCompilationDatabase>(
          Folder, engineFreeFlags());
    Why = "not an Unreal project without a database";
    return nullptr;
  }
};

tooling::CompilationDatabasePluginRegistry::Add<BareProject>
    Registered("uegc-bare-project", "Parses Unreal code without the engine");

} // namespace
} // namespace clang::uegc
