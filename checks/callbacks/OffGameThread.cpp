//===- OffGameThread.cpp - uegc-off-game-thread ---------------------------===//

#include "check/Chains.h"
#include "check/Check.h"
#include "check/Outlasting.h"
#include "program/Races.h"
#include "llvm/ADT/MapVector.h"

namespace clang::uegc {

namespace {

using Hazard = At<op::Hazard>;

class OffGameThread : public Check {
  static StringRef remedyFor(op::Hazard::KindTy Kind) {
    switch (Kind) {
    case op::Hazard::Read:
    case op::Hazard::Write:
      return "give the worker a copy, or use it under a lock";
    case op::Hazard::Weak:
      return "resolve it on the game thread, or use Pin()";
    case op::Hazard::Release:
      return "move it back to the game thread, or call UnregisterGCObject() "
             "there";
    case op::Hazard::Lookup:
      return "do so on the game thread, or under an FGCScopeGuard";
    case op::Hazard::Creation:
      return "create it on the game thread, or under an FGCScopeGuard";
    default:
      return "go back with AsyncTask(ENamedThreads::GameThread, ...) first";
    }
  }

  /// The worst on each line of those that a worker can run.
  static SmallVector<Hazard> hazardsOf(const Program &P) {
    llvm::MapVector<std::pair<const Body *, uint32_t>, Hazard> ByLine;
    for (Hazard One : P.all<op::Hazard>())
      if (faultyChainTo(P, One))
        if (Hazard &Kept = ByLine[{One.In, One.loc().Line}];
            !Kept || One->Kind > Kept->Kind)
          Kept = One;
    return SmallVector<Hazard>(llvm::make_second_range(ByLine));
  }

  /// How the worker has the object of \p One, if that can end under it.
  static At<op::Capture> unguardedCaptureOf(const Program &P, Hazard One,
                                            const WorkerCode::Step &Chain) {
    // Only `this` keeps its name from call to call.
    if (Chain.From && One->Start != "this")
      return {};
    for (const WorkerCode::Step *S = &Chain; S->From; S = S->From)
      if (S->IsOnOther)
        return {};
    for (At<op::Capture> Taken :
         P.about<op::Capture>(function(Chain.start().Function)))
      if (Taken->Name == One->Start && isUnguarded(P, Taken))
        return Taken;
    return {};
  }

  void propose(const Program &P, Proposer Report) const override {
    DenseSet<std::tuple<const void *, StringRef, unsigned>> Said;
    for (Hazard One : hazardsOf(P)) {
      const WorkerCode::Step &Chain = *faultyChainTo(P, One);
      std::optional<Sign> Doubt = signFor(P, One, Chain);
      // In a function that a worker merely calls, doing the same again is no
      // new mistake; nor is reaching one member through several of them.
      bool IsHelper = !One.In->isLambda() && !One.In->IsWorker;
      if (IsHelper &&
          (!Said.insert({One.In, One->What, One->Kind}).second ||
           (One->Member && Chain.From &&
            !Said.insert({&Chain.start(), One->What, Doubt.has_value()})
                 .second)))
        continue;
      Draft D =
          Report(One.loc(), displayName(One.In->Name), One->What)
              .say(One->What + " off the game thread; " + remedyFor(One->Kind));
      explain(P, Chain, D);
      if (Doubt)
        D.sign(*Doubt);
      else if (isRace(P, One))
        D.isItsOwnStory();
      else if (At<op::Capture> Taken = unguardedCaptureOf(P, One, Chain))
        D.tell(Taken.loc(),
               "nothing keeps '" + Taken->Name + "' while the worker is busy");
    }
  }
};

const RegisterCheck<OffGameThread> Entry("uegc-off-game-thread");

} // namespace

} // namespace clang::uegc
