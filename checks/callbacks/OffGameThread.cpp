//===- OffGameThread.cpp - uegc-off-game-thread ---------------------------===//

#include "analysis/Guards.h"
#include "driver/Check.h"
#include "facts/Threads.h"

namespace clang::uegc {
namespace {

constexpr llvm::StringLiteral HopBack =
    "go back with AsyncTask(ENamedThreads::GameThread, ...) first";

class OffGameThread : public Check {
  void examine(Unit &U) const override {
    if (!U.isStrict())
      return;
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls)
        if (U.Is.has(*C, Trait::SceneQuery) &&
            !(Guards(U, F).at(*C->Whole) & Fact::OnGameThread))
          U.report(C->Loc, F, C->Name)
              .ask(F.Key)
              .say("'" + C->Name + "' is called off the game thread; " +
                   HopBack);
  }

  static StringRef remedyFor(const Fact &Hazard) {
    if (Hazard.has(Fact::Locked))
      return "give the worker a copy, or use it under a lock";
    if (Hazard.has(Fact::Parallel))
      return "resolve it on the game thread, or use Pin()";
    return Hazard.has(Fact::GcBlocked)
               ? "create it on the game thread, or under an FGCScopeGuard"
               : StringRef(HopBack);
  }

  void propose(const Program &P, Proposer Report) const override {
    if (llvm::none_of(P.inView(Fact::Hazard), [&](const Fact *Hazard) {
          return P.derived<WorkerCode>().chainTo(*Hazard);
        }))
      return;
    DenseSet<std::pair<const Fact *, StringRef>> Said[2];
    for (const Fact *Hazard : P.all(Fact::Hazard)) {
      const WorkerCode::Step *Chain = P.derived<WorkerCode>().chainTo(*Hazard);
      if (!Chain)
        continue;
      bool IsDoubtful = P.derived<WorkerCode>().isDoubtful(*Hazard, *Chain);
      // A member that one thread reaches through several helpers is one
      // mistake.
      if (Hazard->has(Fact::Locked) && Chain->From &&
          !isLambda(Chain->Function) &&
          !Said[IsDoubtful].insert({Chain->start().By, Hazard->Object}).second)
        continue;
      WorkerCode::explain(
          *Chain,
          Report(Hazard->Loc, displayName(Hazard->Subject), Hazard->Object)
              .strictIf(IsDoubtful)
              .say(Hazard->Object + " off the game thread; " +
                   remedyFor(*Hazard)));
    }
  }

  bool confirm(const Program &P, Draft D) const override {
    if (D->Question.empty())
      return true;
    const WorkerCode::Step *Chain =
        P.derived<WorkerCode>().chainTo(D->Question[0]);
    if (Chain)
      WorkerCode::explain(*Chain, D);
    return Chain != nullptr;
  }
};

const RegisterCheck<OffGameThread> Entry("uegc-off-game-thread");

} // namespace
} // namespace clang::uegc
