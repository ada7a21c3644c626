//===- Decide.h - The second stage: from records to findings ----*- C++ -*-===//

#ifndef UEGC_DRIVER_DECIDE_H
#define UEGC_DRIVER_DECIDE_H

#include "program/Program.h"
#include "project/Project.h"
#include "llvm/ADT/SetVector.h"

namespace clang::uegc {

struct Decision {
  /// Its candidates are the findings, by file, line, column and check. Their
  /// strings last as long as this and the records that were decided.
  std::unique_ptr<Record> Found = std::make_unique<Record>();
  /// The findings that a file which failed might have refuted.
  std::vector<Candidate> Withheld;
  /// Those that a sign has left to `StrictMode`, which is off.
  std::vector<Candidate> Hidden;
  /// One for each check, which owns the strings of its findings.
  std::vector<std::unique_ptr<Record>> Answers;
};

/// The names of some checks; nothing stands for all.
using CheckSet = std::optional<llvm::SetVector<StringRef>>;

/// The findings in the files that are \p Wanted, of the checks \p Only that
/// their settings turn on. \p Facts joins \p Records. NOLINT is not applied
/// here.
Decision decide(const Project &Sources, ArrayRef<const Record *> Records,
                const Program &Facts,
                function_ref<bool(const SourceFile &)> Wanted,
                const CheckSet &Only = {}, unsigned Jobs = 1);

/// The checks that have anything to say of \p File. This takes a fraction of
/// the time that deciding all files does.
CheckSet checksReportingOn(const SourceFile &File, const Project &Sources,
                           ArrayRef<const Record *> Records,
                           const Program &Facts, unsigned Jobs);

} // namespace clang::uegc

#endif
