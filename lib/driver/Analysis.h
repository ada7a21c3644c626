//===- Analysis.h - One project, extracted and decided ----------*- C++ -*-===//

#ifndef UEGC_DRIVER_ANALYSIS_H
#define UEGC_DRIVER_ANALYSIS_H

#include "driver/Decide.h"
#include "driver/Extract.h"
#include "driver/Workspace.h"

namespace clang::uegc {

/// Every file is decided, selected or not, so that what identifies a finding
/// does not depend on the selection.
struct Analysis {
  /// \p Choose may leave out the checks whose findings are of no use.
  using Chooser =
      function_ref<CheckSet(ArrayRef<const Record *>, const Program &)>;
  Analysis(const Target &Scope, Extraction Records, unsigned Jobs,
           Chooser Choose = nullptr)
      : Scope(Scope), Sources(*Scope.Sources), Extracted(std::move(Records)),
        Facts(Extracted.all()),
        Decided(decide(
            Sources, Extracted.all(), Facts,
            [](const SourceFile &File) { return File.IsReported; },
            Choose ? Choose(Extracted.all(), Facts) : std::nullopt, Jobs)) {}

  const Target &Scope;
  const Project &Sources;
  Extraction Extracted;
  Program Facts;
  Decision Decided;
};

} // namespace clang::uegc

#endif
