//===- Reporter.h - The options that check and merge share ------*- C++ -*-===//

#ifndef UEGC_TOOLS_UEGC_REPORTER_H
#define UEGC_TOOLS_UEGC_REPORTER_H

#include "Pipeline.h"
#include "report/Formats.h"

namespace clang::uegc {

/// A static instance adds the reporting options to a command.
class Reporter {
public:
  explicit Reporter(llvm::cl::SubCommand &Owner);

  /// Refuses bad options before any time is spent.
  Error prepare();
  /// Takes the excluded files out of the selection.
  void exclude(Workspace &Opened) const;
  /// Filters and prints \p R, and gives the exit status.
  Expected<ExitStatus> finish(Report &R);

  llvm::cl::opt<std::string> Checks, Output;

private:
  Error write(const Report &R) const;

  llvm::cl::opt<std::string> FormatName;
  llvm::cl::list<std::string> Excluded;
  llvm::cl::opt<bool> Statistics;
  std::string FormatHelp;
  const Format *Chosen = nullptr;
  Exclusions Ignored;
};

/// An error if no check is on for any selected file.
Error requireChecks(Workspace &Opened);

} // namespace clang::uegc

#endif
