//===- Draft.h - Filling in a candidate -------------------------*- C++ -*-===//

#ifndef UEGC_FACTS_DRAFT_H
#define UEGC_FACTS_DRAFT_H

#include "facts/Record.h"

namespace clang::uegc {

/// A candidate, with a place for the strings that are added to it.
class Draft {
public:
  Draft(Candidate &Made, Record &Strings) : Made(Made), Strings(Strings) {}

  Candidate *operator->() const { return &Made; }

  const Draft &say(const Twine &Message) const {
    Made.Message = Strings.save(Message);
    return *this;
  }
  const Draft &note(Location Loc, const Twine &Message) const {
    Made.Notes.push_back({Loc, Strings.save(Message)});
    return *this;
  }
  /// Appends to the question that Check::confirm will answer.
  const Draft &ask(const Twine &Part) const {
    Made.Question.push_back(Strings.save(Part));
    return *this;
  }
  const Draft &refutedBy(StringRef Word) const {
    Made.RefutedBy = Strings.save(Word);
    return *this;
  }
  const Draft &strictIf(bool IsStrict) const {
    Made.IsStrict |= IsStrict;
    return *this;
  }
  /// Adds the edits of a fix, unless one of them could not be placed.
  const Draft &fix(ArrayRef<std::optional<Edit>> Edits) const {
    if (!llvm::is_contained(Edits, std::nullopt))
      for (const std::optional<Edit> &One : Edits)
        Made.Fix.push_back(One.value_or(Edit()));
    return *this;
  }

private:
  Candidate &Made;
  Record &Strings;
};

/// Adds a candidate of \p Check to \p Into. The draft is valid until the next.
inline Draft addCandidate(Record &Into, StringRef Check, Location Loc,
                          StringRef Scope, StringRef Subject) {
  Candidate &Made = Into.Candidates.emplace_back();
  Made.Check = Check;
  Made.Loc = Loc;
  Made.Scope = Into.save(Scope);
  Made.Subject = Into.save(Subject);
  return {Made, Into};
}

} // namespace clang::uegc

#endif
