//===- Values.cpp - Following objects across files ------------------------===//

#include "facts/Values.h"
#include "facts/CallGraph.h"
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

bool onlyTakes(const Program &P, StringRef Node, StringRef UsedIn,
               NodeTest Test) {
  if (Test(Node, UsedIn))
    return true;
  bool AllPass = true;
  bool TakesAny = false;
  closure(Node, [&](StringRef Here, NameSet &Found) {
    if (!AllPass)
      return;
    Facts Flows = P.byObject(Fact::Flow, Here);
    AllPass = !Flows.empty();
    for (const Fact *Flow : Flows)
      if (Test(Flow->Subject, Flow->Owner))
        TakesAny = true;
      else
        Found.insert(Flow->Subject);
  });
  return AllPass && TakesAny;
}

/// Whether \p Node is a new object of a class whose constructor roots it. A
/// release in the destructor never runs, and shows that the root is a mistake.
static bool rootsItself(const Program &P, StringRef Node) {
  const Fact *Made = P.first(Fact::Created, Node);
  auto Happens = [&](Fact::KindTy What, StringRef Class, Fact::Flag Where) {
    return llvm::any_of(
        P.bySubject(What, (Class + "#this").str()),
        [&](const Fact *Call) { return P.isFunction(Call->Owner, Where); });
  };
  return Made && llvm::any_of(P.ancestors(Made->Object), [&](StringRef Class) {
           return Happens(Fact::Root, Class, Fact::Constructor) &&
                  !Happens(Fact::Release, Class, Fact::Destructor);
         });
}

bool isRooted(const Program &P, StringRef Node, StringRef UsedIn) {
  auto Counts = [&](const Fact *Root) {
    StringRef By = outermost(Root->Owner);
    if (UsedIn.empty() || By == outermost(UsedIn))
      return true;
    // What one function does with a result, or with another class's member,
    // says nothing of the rest.
    const Fact *Member = P.first(Fact::Member, Node);
    if (!Member || Member->has(Fact::Global))
      return !Node.ends_with("#return");
    return P.areRelated(scopeOf(By), Member->Owner) ||
           llvm::any_of(P.byObject(Fact::Flow, Node), [&](const Fact *Flow) {
             return outermost(Flow->Owner) == By;
           });
  };
  return Node == Immortal || Node == FoundAsset || rootsItself(P, Node) ||
         llvm::any_of(P.bySubject(Fact::Root, Node), Counts);
}

bool onlyTakesRooted(const Program &P, StringRef Node, StringRef UsedIn) {
  return onlyTakes(P, Node, UsedIn, [&](StringRef From, StringRef In) {
    return isRooted(P, From, In);
  });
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
           P.has(Member->Owner, ClassTrait::KeptByEngine) ||
           storageOf(P, Member->Owner, Seen)))
        return Member;
    for (const Fact *Kept : P.bySubject(Fact::Kept, Derived))
      if (!Kept->has(Fact::Callable) || deferralOf(P, Kept->Owner).By)
        return Kept;
  }
  return nullptr;
}

const Fact *storageOf(const Program &P, StringRef Class) {
  NameSet Seen;
  return storageOf(P, Class, Seen);
}

NameSet holdersOf(const Program &P, StringRef Class) {
  return closure(Class, [&](StringRef Held, NameSet &Found) {
    if (P.derivesFrom(Held, "UObject")) {
      for (const Fact *Made : P.byObject(Fact::Created, Held))
        for (const Fact *Flow : P.bySubject(Fact::Flow, Made->Subject))
          if (const Fact *Member = P.first(Fact::Member, Flow->Object);
              Member && Member->has(Fact::Reflected))
            Found.insert(Member->Owner);
      return;
    }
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
