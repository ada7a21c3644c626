//===- Endings.cpp - What is let go of when an object ends ----------------===//

#include "facts/Endings.h"
#include "facts/CallGraph.h"
#include "facts/Values.h"
#include "model/EngineCalls.h"

namespace clang::uegc {

bool dropsReference(const Fact *End) {
  StringRef How = End->Object;
  return How.starts_with("RemoveAt") || How.starts_with("RemoveSingle") ||
         isOneOf(How, {"nullptr", "delete", "Reset", "Empty", "Pop", "Remove",
                       "RemoveAll", "RemoveAllSwap", "RemoveSwap",
                       "RemoveCurrent", "RemoveAndCopyValue",
                       "FindAndRemoveChecked", "clear", "erase", "reset"});
}

bool waitsForWorker(const Fact *End) {
  return isOneOf(End->Object, {"Kill", "Wait", "WaitForCompletion",
                               "EnsureCompletion", "Join", "join"});
}

namespace {
/// The functions that run when the engine tells of an object's end.
struct Listeners {
  NameSet OfObjects, OfActors;

  explicit Listeners(const Program &P) {
    SmallVector<StringRef> Starts[2];
    for (const Fact *Watch : P.all(Fact::Watches))
      if (isOneOf(Watch->Object,
                  {"NotifyUObjectDeleted", "PostReachabilityAnalysis"}) ||
          Watch->Object.contains("GarbageCollect"))
        Starts[0].push_back(Watch->Subject);
      else if (isOneOf(Watch->Object, {"OnDestroyed", "OnEndPlay"}))
        Starts[1].push_back(Watch->Subject);
    OfObjects = reachedFrom(P, Starts[0]);
    OfActors = reachedFrom(P, Starts[1]);
  }
};
} // namespace

bool isClearedOnDeath(const Program &P, StringRef Node) {
  Facts Ends = P.bySubject(Fact::Ended, Node);
  Facts Parts = P.bySubject(Fact::Member, Node);
  if (Ends.empty() || Parts.empty())
    return false;
  auto IsClearedIn = [&](const NameSet &Functions) {
    return llvm::any_of(Ends, [&](const Fact *End) {
      return dropsReference(End) && Functions.contains(End->Owner);
    });
  };
  // A map that is cleared by its keys still has its values.
  const auto &Told = P.derived<Listeners>();
  if (llvm::count_if(
          Parts, [](const Fact *Part) { return Part->has(Fact::Raw); }) <= 1 &&
      (IsClearedIn(Told.OfObjects) ||
       (P.derivesFrom(Parts[0]->Object, "AActor") &&
        watchesEndings(P, Parts[0]->Owner) && IsClearedIn(Told.OfActors))))
    return true;
  // Objects that enter themselves, and leave in their teardown.
  return onlyTakes(P, Node, "", [&](StringRef From, StringRef) {
    return From.consume_back("#this") && IsClearedIn(teardownOf(P, From));
  });
}

bool isPurgedBefore(const Program &P, StringRef Node, StringRef Function,
                    unsigned Line) {
  SmallVector<StringRef> Callees;
  for (const Fact *Call : P.bySubject(Fact::Call, Function))
    if (Call->Loc.Line < Line && !Call->has(Fact::Bound))
      Callees.push_back(Call->Object);
  return llvm::any_of(P.bySubject(Fact::Ended, Node), [&](const Fact *End) {
    bool Sifts =
        isOneOf(End->Object, {"RemoveAll", "RemoveAllSwap", "RemoveCurrent"}) ||
        (End->Object.starts_with("RemoveAt") && End->Owner != Function &&
         P.first(Fact::Tests, End->Owner));
    return Sifts &&
           (End->Owner == Function ? End->Loc.Line < Line
                                   : llvm::is_contained(Callees, End->Owner));
  });
}

bool watchesEndings(const Program &P, StringRef Class) {
  return !Class.empty() &&
         llvm::any_of(P.byOwner(Fact::Watches, Class), [](const Fact *Watch) {
           return isListed(Watch->Object, Trait::TellsOfEnd);
         });
}

bool joinsWorker(const Program &P, StringRef Class) {
  return llvm::any_of(promptTeardownOf(P, Class), [&](StringRef Function) {
    return llvm::any_of(P.byOwner(Fact::Ended, Function), waitsForWorker);
  });
}

} // namespace clang::uegc
