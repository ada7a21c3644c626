//===- Values.cpp - Following objects across files ------------------------===//

#include "facts/Values.h"
#include "facts/Callbacks.h"

namespace clang::uegc {

NameSet originsOf(const Program &P, ArrayRef<StringRef> Nodes) {
  return closure(Nodes, [&](StringRef Node, NameSet &Found) {
    for (const Fact *Flow : P.byObject(Fact::Flow, Node))
      Found.insert(Flow->Subject);
  });
}

NameSet destinationsOf(const Program &P, ArrayRef<StringRef> Nodes) {
  return closure(Nodes, [&](StringRef Node, NameSet &Found) {
    for (const Fact *Flow : P.bySubject(Fact::Flow, Node))
      Found.insert(Flow->Object);
  });
}

bool onlyTakesRooted(const Program &P, StringRef Node) {
  bool IsSafe = true;
  bool TakesAny = false;
  closure(Node, [&](StringRef Here, NameSet &Found) {
    if (!IsSafe)
      return;
    if (Here == Immortal || P.first(Fact::Root, Here)) {
      TakesAny = true;
      return;
    }
    Facts Flows = P.byObject(Fact::Flow, Here);
    IsSafe = !Flows.empty();
    for (const Fact *Flow : Flows)
      Found.insert(Flow->Subject);
  });
  return IsSafe && TakesAny;
}

bool isReported(const Program &P, StringRef Node) {
  // An accessor may give the collector a reference to it.
  return P.first(Fact::Reported, Node) ||
         llvm::any_of(P.bySubject(Fact::Flow, Node), [&](const Fact *Flow) {
           return Flow->Object.ends_with("#return") &&
                  P.first(Fact::Reported, Flow->Object);
         });
}

static const Fact *storageOf(const Program &P, StringRef Class, NameSet &Seen) {
  for (StringRef Derived : P.descendants(Class)) {
    if (!Seen.insert(Derived))
      continue;
    for (const Fact *Member : P.byObject(Fact::Member, Derived))
      if (Member->has(Fact::ByValue | Fact::Owning) &&
          (Member->has(Fact::Global) ||
           P.derivesFrom(Member->Owner, "UObject") ||
           isKeptByEngine(P, Member->Owner) ||
           storageOf(P, Member->Owner, Seen)))
        return Member;
    for (const Fact *Kept : P.bySubject(Fact::Kept, Derived))
      if (!Kept->has(Fact::Callable) || deferralOf(P, Kept->Owner).By)
        return Kept;
  }
  return nullptr;
}

bool isKeptByEngine(const Program &P, StringRef Class) {
  return llvm::any_of(P.ancestors(Class), [](StringRef Base) {
    return isOneOf(Base, {"SWidget", "FRunnable", "IModuleInterface",
                          "FTickableGameObject", "FTickableEditorObject"});
  });
}

const Fact *storageOf(const Program &P, StringRef Class) {
  NameSet Seen;
  return storageOf(P, Class, Seen);
}

NameSet holdersOf(const Program &P, StringRef Class) {
  return closure(Class, [&](StringRef Held, NameSet &Found) {
    if (P.derivesFrom(Held, "UObject"))
      return;
    NameSet Related = P.ancestors(Held);
    Related.insert_range(P.descendants(Held));
    for (StringRef As : Related)
      for (const Fact *Member : P.byObject(Fact::Member, As))
        if (Member->has(Fact::ByValue | Fact::Owning | Fact::Indirect) &&
            !Member->has(Fact::Global))
          Found.insert(Member->Owner);
  });
}

} // namespace clang::uegc
