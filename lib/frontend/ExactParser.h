//===- ExactParser.h - A parse over the engine's real headers ---*- C++ -*-===//

#ifndef UEGC_FRONTEND_EXACTPARSER_H
#define UEGC_FRONTEND_EXACTPARSER_H

#include "frontend/Parser.h"

namespace clang::uegc {

struct ExactOutcome {
  /// Why the AST is not to be trusted; empty if it is.
  std::string Problem;
  /// An `#include` found nothing, so the files read do not explain the outcome.
  bool LacksFile = false;
  /// The absolute path and a hash of each file that was read, sorted.
  std::vector<std::pair<std::string, uint64_t>> Read;
};

/// Reads the project's files from its snapshot, and all others from the disk.
class ExactParser {
public:
  explicit ExactParser(const Project &Sources);

  llvm::vfs::FileSystem &fileSystem() const { return *FS; }

  /// \p Flags are those of parseFlagsOf(). \p Handle is called only if Clang
  /// found no error.
  ExactOutcome parse(ArrayRef<std::string> Flags, StringRef Folder,
                     ParsePlan Plan, ParseHandler Handle);

private:
  IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> FS;
};

} // namespace clang::uegc

#endif
