//===- Borrowing.cpp - Callbacks that outlive a borrow --------------------===//

#include "check/Borrowing.h"
#include "program/CallGraph.h"
#include "program/Owners.h"
#include "program/Threads.h"

namespace clang::uegc {

/// Whether the function, or one that the callable goes through, waits at all.
static bool mayWait(const Program &P, At<op::Borrow> Taken,
                    const Deferral &Later) {
  NameSet Way = reachedFrom(P, Taken.In->Name, Reach::Now);
  if (Later.Launch)
    Way.insert(outermost(P, *Later.Launch.In).Name);
  return llvm::any_of(Way, [&](StringRef Name) {
    const Body *B = P.bodyOf(Name);
    return B && !B->all<op::Wait>().empty();
  });
}

/// Whether anything, in teardown or not, unbinds the callable or its holder.
static bool isEverCancelled(const Program &P, const Deferral &Later,
                            StringRef Class) {
  NodeSet Holders = Later.Nodes;
  for (Node One : Later.Nodes)
    for (At<op::Bind> Bound : P.about<op::Bind>(One))
      Holders.insert(Bound->Handle);
  return llvm::any_of(Holders, [&](Node One) {
    return llvm::any_of(endsOf(P, One), [&](At<op::End> End) {
      return (P.Classes.areRelated(End.In->Class, Class) &&
              isCalled(P, *End.In)) ||
             teardownOf(P, Class, Reach::Now).contains(End.In->Name);
    });
  });
}

/// Whether \p Store puts the callable into a member of a local, not a pointer.
static bool isIntoLocal(Flow Store) {
  const Place &Start = Store.In->startOf(Store->Target);
  return Start.Kind == Place::Local && Start.Grip == Place::Other;
}

/// Whether it puts it into a plain object that `this` has a share of.
static bool isIntoOwnPart(const Program &P, Flow Store) {
  for (PlaceId Id = Store->Target; Id; Id = Store.In->Places[Id].Of)
    if (const Reference *Part =
            P.referenceOf(variable(Store.In->Places[Id].Name));
        Part && Part->isOwnedPart() && !Part->IsGlobal)
      return true;
  return false;
}

/// Whether the one object of \p Class lasts as long as its module.
static bool isPartOfModule(const Program &P, StringRef Class) {
  return llvm::any_of(ownersOf(P, Class), [&](StringRef Owner) {
    return P.Classes.isA(Owner, "IModuleInterface") ||
           llvm::any_of(P.referencesTo(Owner), [](const Reference *One) {
             return One->IsGlobal && !One->IsContainer;
           });
  });
}

std::optional<Borrowing> borrowingOf(const Program &P, At<op::Borrow> Taken) {
  bool IsThis = Taken->What == op::Borrow::This;
  StringRef Class = Taken.In->Class;
  Borrowing Found{deferralOf(P, Taken->Callable, IsThis)};
  const Deferral &Later = Found.Later;
  if (!Later)
    return std::nullopt;
  bool IsInWidget =
      Later.Launch && isListed(Later.Launch->By, Trait::RunsInWidget);
  const Reference *Holder =
      Later.Store ? P.referenceOf(Later.Store->Into) : nullptr;
  bool IsLasting =
      Later.Store && (Later.Store->IsLasting || (Holder && Holder->IsGlobal));
  bool IsTask = Later.Launch && !Later.Launch->IsAssumed && !IsInWidget;
  auto Add = [&](Sign One, bool Applies) {
    if (Applies)
      Found.Signs.push_back(One);
  };
  Add(Sign::InTest, isOnlyInTests(P, *Taken.In));
  if (!IsThis) {
    Add(Sign::MayBeAwaited, mayWait(P, Taken, Later));
    Add(Sign::MayBeOwned,
        Later.Launch ? Later.Launch->IsAssumed
                     : !IsLasting && (Later.First || isIntoLocal(Later.Store)));
    Add(Sign::MayBeCancelled, llvm::any_of(Later.Nodes, [&](Node One) {
          return llvm::any_of(endsOf(P, One), [&](At<op::End> End) {
            return &outermost(P, *End.In) == &outermost(P, *Taken.In);
          });
        }));
    Found.IsCertain = Found.Signs.empty() && Taken->What == op::Borrow::Local;
    return Found;
  }

  // A Slate widget owns its children, and so does what builds a panel.
  bool IsOnWorker = P.derived<WorkerCode>().chainTo(Taken->Callable.Name);
  if (IsInWidget ||
      isCancelled(P, Taken->Callable, Later, Class, IsOnWorker) == Answer::Yes)
    return std::nullopt;
  bool IsForGood = isPartOfModule(P, Class);
  Add(Sign::MayBeOwned, !IsTask && !IsLasting &&
                            (Taken->By != "AddRaw" || !Later.Store ||
                             isIntoOwnPart(P, Later.Store)));
  Add(Sign::MayBeTested, Taken->IsWatched);
  Add(Sign::MayBeCancelled, isEverCancelled(P, Later, Class) ||
                                (IsOnWorker && joinsWorker(P, Class)));
  Add(Sign::MayBeAwaited, IsTask && mayWait(P, Taken, Later));
  // A module can be unloaded, and should take back what it has bound.
  Add(Sign::Lasts,
      IsForGood && !(IsLasting && P.Classes.isA(Class, "IModuleInterface")));
  Add(Sign::EndedByEngine,
      IsTask && Later.Launch->By.ends_with("RenderCommand"));
  // The teardown may take it out through the functions of what keeps it.
  bool MayBeRemoved =
      Later.First &&
      llvm::any_of(teardownOf(P, Class, Reach::Now), [&](StringRef Function) {
        return !scopeOf(Function).empty() && scopeOf(Function) != Class &&
               scopeOf(Function) == scopeOf(Later.First->Into.Name);
      });
  // What waits for a request mostly keeps the object until it ends.
  Found.IsCertain =
      Found.Signs.empty() && !IsForGood && storageOf(P, Class) && IsLasting &&
      !MayBeRemoved &&
      !isListed(shortName(Later.Store->Into.Name), Trait::EndsRequest);
  return Found;
}

} // namespace clang::uegc
