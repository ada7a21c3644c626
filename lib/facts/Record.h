//===- Record.h - All that is kept of one file's parse ----------*- C++ -*-===//

#ifndef UEGC_FACTS_RECORD_H
#define UEGC_FACTS_RECORD_H

#include "facts/Fact.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace clang::uegc {

struct Note {
  Location Loc;
  StringRef Message;
};

/// Replaces \c Length bytes at \c Offset of the decoded text of \c File.
struct Edit {
  StringRef File;
  uint32_t Offset = 0, Length = 0;
  StringRef Text;
};

/// A finished diagnostic that other files may still refute.
struct Candidate {
  StringRef Check;
  Location Loc;
  /// The class or function that it is in, and the thing that it is about.
  /// Together they identify a finding in a baseline.
  StringRef Scope, Subject;
  StringRef Message;
  /// What the check needs for its question; their meaning is the check's own.
  SmallVector<StringRef, 2> Question;
  /// A file that was not analyzed may have refuted it if it has this word.
  StringRef RefutedBy;
  /// It is a finding only under `StrictMode`.
  bool IsStrict = false;
  std::vector<Note> Notes;
  std::vector<Edit> Fix;
};

/// How much of a file the analysis saw.
struct Coverage {
  uint32_t Lines = 0;
  uint32_t SwitchedOff = 0; ///< Lines under an `#if` that was false.
  uint32_t Lost = 0;        ///< Lines of code that did not reach the AST.
  /// The condition that switched off most lines, and a name on a lost line.
  StringRef Condition, LostName;
  /// In exact mode, why the engine-free parse was used instead.
  StringRef Fallback;
};

struct Record {
  StringRef File; ///< Relative to the project's root, as are all its paths.
  /// Why the file was not analyzed; empty if it was.
  StringRef Failure;
  Coverage Seen;
  std::vector<Fact> Facts;
  std::vector<Candidate> Candidates;

  /// A copy of \p Text that lives as long as the record.
  StringRef save(const Twine &Text) { return Strings.save(Text); }

  Record() = default;
  Record(const Record &) = delete;
  Record &operator=(const Record &) = delete;

  std::string serialize() const;
  /// Null if \p Bytes are damaged.
  static std::unique_ptr<Record> deserialize(StringRef Bytes);
  static std::unique_ptr<Record> failed(StringRef File, const Twine &Why);

private:
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Strings{Arena};
};

} // namespace clang::uegc

#endif
