//===- WeakTargets.cpp - What outlives a weak pointer to it ---------------===//

#include "facts/WeakTargets.h"
#include "facts/CallGraph.h"
#include "facts/Values.h"
#include "model/EngineCalls.h"

namespace clang::uegc {

bool pointsAtOwner(const Program &P, StringRef Node) {
  const Fact *Weak = P.first(Fact::Member, Node);
  if (!Weak || P.derivesFrom(Weak->Owner, "AActor") ||
      !originsOf(P, Node).contains((Weak->Object + "#this").str()))
    return false;
  NameSet Owned = closure(Weak->Object, [&](StringRef Class, NameSet &Held) {
    for (const Fact *Member : P.byOwner(Fact::Member, Class))
      if (Member->has(Fact::ByValue | Fact::Owning) ||
          (Member->has(Fact::Raw) && Member->has(Fact::Reflected)))
        Held.insert(Member->Object);
  });
  return Owned.contains(Weak->Owner) && Weak->Object != Weak->Owner;
}

/// Whether \p Node is a member that is given its object once, as its class is
/// set up. Such an object usually outlives it, unless a map can destroy it at
/// any time.
static bool isDependency(const Program &P, StringRef Node) {
  const Fact *Weak = P.first(Fact::Member, Node);
  Facts Stores = P.byObject(Fact::Flow, Node);
  return Weak && !Stores.empty() &&
         (!P.isPartOfMap(Weak->Object) ||
          P.has(Weak->Object, ClassTrait::LastsAsItsMap)) &&
         llvm::all_of(Stores, [&](const Fact *Store) {
           const Fact *In = P.first(Fact::Function, Store->Owner);
           return In && In->Object == Weak->Owner &&
                  !P.first(Fact::Created, Store->Subject) &&
                  (In->has(Fact::Constructor) ||
                   isListed(unqualified(displayName(In->Subject)),
                            Trait::SetsUp));
         });
}

/// Whether \p Class only sets \p Node in its constructor, from a UPROPERTY of
/// its own.
static bool isAliasOfProperty(const Program &P, StringRef Node,
                              StringRef Class) {
  Facts Stores = P.byObject(Fact::Flow, Node);
  llvm::erase_if(Stores, [&](const Fact *Store) {
    return !P.areRelated(scopeOf(outermost(Store->Owner)), Class);
  });
  return !Stores.empty() && llvm::all_of(Stores, [&](const Fact *Store) {
    const Fact *Kept = P.first(Fact::Member, Store->Subject);
    return P.isFunction(Store->Owner, Fact::Constructor) && Kept &&
           Kept->has(Fact::Raw) && Kept->has(Fact::Reflected) &&
           P.derivesFrom(Class, Kept->Owner);
  });
}

/// Whether \p Node is a member of an actor or a component that only takes its
/// own actor, Outer or world, or what stays as long as the map.
static bool isSurroundings(const Program &P, StringRef Node) {
  const Fact *Weak = P.first(Fact::Member, Node);
  Facts Stores = P.byObject(Fact::Flow, Node);
  return Weak && !Stores.empty() && P.isActorOrComponent(Weak->Owner) &&
         (P.has(Weak->Object, ClassTrait::LastsAsItsMap) ||
          llvm::all_of(Stores, [&](const Fact *Store) {
            return Store->has(Fact::Whole) &&
                   P.areRelated(scopeOf(Store->Owner), Weak->Owner);
          }));
}

bool seemsAlive(const Program &P, StringRef Node, StringRef Function) {
  // What is taken out of the root set has been in it.
  return !isLambda(Function) &&
         (isDependency(P, Node) || isSurroundings(P, Node) ||
          P.first(Fact::Release, Node) ||
          isAliasOfProperty(P, Node, scopeOf(Function)));
}

bool isTestedBy(const Program &P, ArrayRef<StringRef> Conditions,
                StringRef Node) {
  NameSet Functions = reachedFrom(P, Conditions);
  for (StringRef Flag : Conditions)
    for (const Fact *Write : P.bySubject(Fact::Written, Flag))
      Functions.insert(Write->Owner);
  auto IsTested = [&](StringRef Pointer) {
    return llvm::any_of(P.byObject(Fact::Tests, Pointer),
                        [&](const Fact *Test) {
                          return !Test->has(Fact::Indirect) &&
                                 Functions.contains(Test->Subject);
                        });
  };
  // An accessor stands for the members that it returns.
  return IsTested(Node) ||
         (Node.ends_with("#return") &&
          llvm::any_of(P.byObject(Fact::Flow, Node), [&](const Fact *Flow) {
            return IsTested(Flow->Subject);
          }));
}

} // namespace clang::uegc
