//===- CompileCommand.h - UnrealBuildTool's commands, for Clang -*- C++ -*-===//

#ifndef UEGC_FRONTEND_COMPILECOMMAND_H
#define UEGC_FRONTEND_COMPILECOMMAND_H

#include "support/LLVM.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace clang::uegc {

/// One entry of a database. The paths are absolute.
struct CompileCommand {
  std::string Folder, File;
  /// As written: the compiler may be missing, and response files are not read.
  std::vector<std::string> Arguments;
};

/// The arguments of a `command` string, split as its compiler's host would.
std::vector<std::string> splitCommand(StringRef Line);

/// The compiler and the flags that bear on a parse, with the response files
/// read, and without any input, output or precompiled header of MSVC's.
Expected<std::vector<std::string>> parseFlagsOf(const CompileCommand &Command,
                                                llvm::vfs::FileSystem &FS);

/// How to parse \p Path with those \p Flags, writing nothing and with no
/// warnings. \p Standard counts if they name none. Null if Clang refuses them.
std::shared_ptr<CompilerInvocation>
exactInvocation(ArrayRef<std::string> Flags, StringRef Standard, StringRef Path,
                IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS);

} // namespace clang::uegc

#endif
