//===- LiveFile.h - The text that a host parses, in its project -*- C++ -*-===//

#ifndef UEGC_HOST_LIVEFILE_H
#define UEGC_HOST_LIVEFILE_H

#include "frontend/Hooks.h"
#include "host/Snapshot.h"

namespace clang::uegc {

/// The findings in one file.
struct Verdict {
  Decision Decided;
  /// Why they may not be all; empty if they are.
  std::string Problem;
  /// What the findings' strings point into, beside the snapshot.
  std::vector<std::unique_ptr<Record>> Records;
};

/// A file as the editor has it, among the other files as the disk has them.
/// Threads may share one.
class LiveFile {
public:
  LiveFile(std::shared_ptr<Snapshot> In, StringRef Path, const Settings &Config,
           StringRef Bytes);
  ~LiveFile();

  const Snapshot &world() const { return *World; }
  const SourceFile &file() const { return File; }
  const ParsePlan &plan() const { return Plan; }
  /// Changes whenever something that is read before the file itself does.
  uint64_t preambleDigest() const;

  Verdict judge(ASTContext &AST, const ParseResult &Parsed) const;

private:
  std::unique_ptr<Record> movedToLiveLines(const Record &Other) const;

  std::shared_ptr<Snapshot> World;
  /// Null if the project does not hold the file.
  const SourceFile *Saved;
  SourceFile File;
  ParsePlan Plan;
};

} // namespace clang::uegc

#endif
