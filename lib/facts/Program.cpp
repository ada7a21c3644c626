//===- Program.cpp - The facts of all files, joined -----------------------===//

#include "facts/Program.h"
#include "model/EngineTypes.h"

namespace clang::uegc {

Program::Program(ArrayRef<const Record *> Records) {
  for (const Record *R : Records)
    for (const Fact &F : R->Facts)
      Tables[F.Kind].All.push_back(&F);
}

Program::Program(const Program &Base, const Record &Live) : Program(&Live) {
  this->Base = &Base;
  Replaced = Live.File;
}

void Program::dropReplaced(Facts &Found) const {
  auto *First = llvm::partition_point(
      Found, [&](const Fact *F) { return F->Loc.File < Replaced; });
  Found.erase(First, std::find_if(First, Found.end(), [&](const Fact *F) {
                return F->Loc.File != Replaced;
              }));
}

/// Puts the live file's facts where a whole run would have them, so that both
/// give the same notes.
static void mergeInto(Facts &Found, ArrayRef<const Fact *> Live) {
  if (!Live.empty())
    Found.insert(llvm::partition_point(Found,
                                       [&](const Fact *F) {
                                         return F->Loc.File < Live[0]->Loc.File;
                                       }),
                 Live.begin(), Live.end());
}

Facts Program::all(Fact::KindTy Kind) const {
  Facts Found = Base ? Base->all(Kind) : Facts();
  dropReplaced(Found);
  mergeInto(Found, Tables[Kind].All);
  return Found;
}

Facts Program::find(Fact::KindTy Kind, unsigned Column, StringRef Key) const {
  static constexpr StringRef Fact::*Columns[] = {&Fact::Subject, &Fact::Object,
                                                 &Fact::Owner};
  std::optional<FactIndex> &Index = Tables[Kind].Indexes[Column];
  if (!Index) {
    Index.emplace();
    for (const Fact *F : Tables[Kind].All)
      (*Index)[F->*Columns[Column]].push_back(F);
  }
  Facts Found = Base ? Base->find(Kind, Column, Key) : Facts();
  dropReplaced(Found);
  if (auto Own = Index->find(Key); Own != Index->end())
    mergeInto(Found, Own->second);
  return Found;
}

Facts Program::bySubject(Fact::KindTy Kind, StringRef Subject) const {
  return find(Kind, 0, Subject);
}

Facts Program::byObject(Fact::KindTy Kind, StringRef Object) const {
  return find(Kind, 1, Object);
}

Facts Program::byOwner(Fact::KindTy Kind, StringRef Owner) const {
  return find(Kind, 2, Owner);
}

const Fact *Program::first(Fact::KindTy Kind, StringRef Subject) const {
  Facts Found = bySubject(Kind, Subject);
  return Found.empty() ? nullptr : Found.front();
}

NameSet Program::ancestors(StringRef Class) const {
  return closure(Class, [&](StringRef Name, NameSet &Found) {
    Facts Bases = bySubject(Fact::Class, Name);
    for (const Fact *F : Bases)
      if (!F->Object.empty())
        Found.insert(F->Object);
    if (StringRef Base = engineBaseOf(Name); Bases.empty() && !Base.empty())
      Found.insert(Base);
  });
}

NameSet Program::descendants(StringRef Class) const {
  return closure(Class, [&](StringRef Name, NameSet &Found) {
    for (const Fact *F : byObject(Fact::Class, Name))
      Found.insert(F->Subject);
  });
}

bool isTruthy(StringRef Value) {
  double Number = 0;
  return isOneOf(Value.lower(), {"true", "yes", "on"}) ||
         (!Value.getAsDouble(Number) && Number != 0);
}

bool Program::isSet(StringRef Name, bool Value) const {
  return llvm::any_of(bySubject(Fact::Setting, Name), [&](const Fact *F) {
    return isTruthy(F->Object) == Value;
  });
}

} // namespace clang::uegc
