//===- Callbacks.cpp - When a callable runs, through any wrappers ---------===//

#include "facts/Callbacks.h"
#include "facts/CallGraph.h"
#include "facts/Endings.h"
#include "facts/Values.h"

namespace clang::uegc {

static bool isWrittenIn(StringRef Node, StringRef Function) {
  return Node.consume_front(Function) &&
         (Node.starts_with("@") || Node.starts_with("#"));
}

Deferral deferralOf(const Program &P, StringRef Callable, bool OutlivingThis) {
  struct Step {
    StringRef Node;
    const Fact *First;
    bool IsOwn;
  };
  Deferral Result;
  SmallVector<Step> Pending{{Callable, nullptr, true}};
  for (size_t I = 0; I < Pending.size(); ++I) {
    Step Here = Pending[I];
    if (!Result.Nodes.insert(Here.Node))
      continue;
    auto KeptBy = [&](const Fact *By) {
      if (!Result.By) {
        Result.By = By;
        Result.First = Here.First ? Here.First : By;
      }
    };
    for (const Fact *Later : P.bySubject(Fact::Deferred, Here.Node))
      if (!Later->has(Fact::Awaited) &&
          !(Later->has(Fact::Own) && Here.IsOwn && OutlivingThis))
        KeptBy(Later);
    for (const Fact *Flow : P.bySubject(Fact::Flow, Here.Node)) {
      if (!Flow->has(Fact::Callable) || Flow->has(Fact::Awaited))
        continue;
      bool IsOwn = Here.IsOwn && Flow->has(Fact::Own);
      if (Flow->has(Fact::Stored) && !(IsOwn && OutlivingThis))
        KeptBy(Flow);
      // What a member does with it later is the business of its owner.
      if (Flow->has(Fact::Stored))
        Result.Nodes.insert(Flow->Object);
      else
        Pending.push_back(
            {Flow->Object, Here.First ? Here.First : Flow, IsOwn});
    }
    // A lambda that captured it takes it along.
    for (const Fact *Run : P.bySubject(Fact::Invoked, Here.Node))
      for (StringRef Lambda = Run->Owner;
           isLambda(Lambda) && !isWrittenIn(Here.Node, Lambda);
           Lambda = Lambda.rsplit('@').first)
        Pending.push_back({Lambda, Here.First, Here.IsOwn});
  }
  return Result;
}

bool isCancelled(const Program &P, StringRef Callable, const Deferral &Later,
                 StringRef Class, bool OnWorker) {
  NameSet Teardown = teardownOf(P, Class);
  auto IsEnded = [&](StringRef Node, function_ref<bool(const Fact *)> Counts) {
    return llvm::any_of(P.bySubject(Fact::Ended, Node), [&](const Fact *End) {
      return Teardown.contains(End->Owner) && Counts(End);
    });
  };
  bool IsLambda = P.first(Fact::Function, Callable);
  auto Cancels = [&](const Fact *End) {
    return OnWorker ? waitsForWorker(End)
                    : End->Object != "Invalidate" &&
                          !(IsLambda && End->Object == "RemoveAll");
  };
  auto Deletes = [](const Fact *End) { return End->Object == "delete"; };
  for (StringRef Node : Later.Nodes) {
    if (IsEnded(Node, Cancels))
      return true;
    for (const Fact *Handle : P.bySubject(Fact::Cancels, Node))
      if (IsEnded(Handle->Object, Cancels))
        return true;
  }
  if (Later.By->Kind != Fact::Flow)
    return false;
  if (OnWorker)
    return joinsWorker(P, Class);
  // It goes with the struct that holds it, unless something else has a copy.
  bool HasOneHolder = llvm::count_if(Later.Nodes, [&](StringRef Node) {
                        return Node != Callable && !isParameter(Node);
                      }) == 1;
  for (const Fact *List : P.byObject(Fact::Member, scopeOf(Later.By->Object)))
    if (HasOneHolder && List->has(Fact::ByValue) &&
        IsEnded(List->Subject, dropsReference))
      return true;
  NameSet Keepers = holdersOf(P, scopeOf(Later.By->Object));
  return llvm::any_of(P.byOwner(Fact::Member, Class), [&](const Fact *Part) {
    return Keepers.contains(Part->Object) && IsEnded(Part->Subject, Deletes);
  });
}

void explain(const Deferral &Found, Draft D) {
  if (Found.First != Found.By)
    D.note(Found.First->Loc,
           "it is handed to '" + displayName(Found.First->Object) + "' here");
  StringRef Name = displayName(Found.By->Object);
  if (Found.By->Kind == Fact::Deferred)
    D.note(Found.By->Loc, "'" + Name + "' runs it later");
  else
    D.note(Found.By->Loc,
           "it is stored in '" + unqualified(Name) + "', to run later");
}

} // namespace clang::uegc
