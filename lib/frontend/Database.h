//===- Database.h - UnrealBuildTool's compilation databases -----*- C++ -*-===//
//
// Clang's own reader refuses or misreads several of them: it wants a compiler
// and an input in each command, and splits it by the rules of this machine.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_FRONTEND_DATABASE_H
#define UEGC_FRONTEND_DATABASE_H

#include "frontend/CompileCommand.h"
#include "project/Project.h"

namespace clang::uegc {

class Database {
public:
  /// \p Given is a database or a folder with a `compile_commands.json`. It is
  /// an error if there is no entry.
  static Expected<Database> load(StringRef Given);
  /// Relative paths start from \p Folder.
  static Expected<Database> parse(StringRef Bytes, StringRef Folder);

  ArrayRef<CompileCommand> commands() const { return Commands; }

  /// The command for each C++ file of \p Sources that has one: its own, that of
  /// the unity file which includes it, or that of another file of its module.
  DenseMap<const SourceFile *, const CompileCommand *>
  commandsFor(const Project &Sources) const;

private:
  std::vector<CompileCommand> Commands;
};

} // namespace clang::uegc

#endif
