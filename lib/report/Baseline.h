//===- Baseline.h - Findings that are known already -------------*- C++ -*-===//

#ifndef UEGC_REPORT_BASELINE_H
#define UEGC_REPORT_BASELINE_H

#include "report/Report.h"

namespace clang::uegc {

/// An entry matches one finding of the same check, scope and subject. Its file
/// and code only choose among several such findings.
class Baseline {
public:
  Baseline() = default;
  /// Of all findings in \p R, or of those in its selected files.
  Baseline(const Report &R, bool OnlySelected);

  static Expected<Baseline> read(StringRef Path);
  static Expected<Baseline> parse(StringRef Text);
  /// Refuses to replace a file that is no baseline.
  Error write(StringRef Path) const;
  size_t size() const { return Entries.size(); }

  /// Marks the findings that it has as known. Returns how many entries match
  /// nothing, although the run would have found them.
  size_t apply(Report &R) const;

private:
  struct Entry {
    std::string File, Check, Scope, Subject;
    /// A hash of the finding's line, and one of the lines around it.
    std::string Code, Context;
  };
  static Entry entryOf(const Finding &F);

  std::vector<Entry> Entries;
};

} // namespace clang::uegc

#endif
