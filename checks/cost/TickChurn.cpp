//===- TickChurn.cpp - uegc-advice-tick-churn -----------------------------===//

#include "analysis/Guards.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"

namespace clang::uegc {
namespace {

bool isTick(StringRef Function) {
  return !scopeOf(Function).empty() &&
         isListed(unqualified(Function), Trait::Ticks);
}

class TickChurn : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls) {
        bool Collects = U.Is.has(*C, Trait::Collects);
        if (F.Lambda ||
            !(Collects || U.Is.has(*C, Trait::CreatesObject) ||
              U.Is.has(*C, Trait::SpawnsObject)) ||
            (Guards(U, F).at(*C->Whole) & Fact::Conditional))
          continue;
        U.report(C->Loc, F, C->Name)
            .say("'" + C->Name + "' runs on every tick, " +
                 (Collects ? "and stalls each frame with a full collection; "
                             "leave the timing to the engine"
                           : "and leaves the collector an object each frame; "
                             "create it once and reuse it"))
            .ask(F.Key);
      }
  }

  bool confirm(const Program &P, Draft D) const override {
    // For each function, its unconditional call on the way to the candidate.
    DenseMap<StringRef, std::pair<Location, StringRef>> Way;
    NameSet Callers =
        closure(D->Question[0], [&](StringRef Callee, NameSet &Found) {
          for (const Fact *Call : callsTo(P, Callee))
            if (!Call->has(Fact::Conditional) && !isLambda(Call->Subject) &&
                Found.insert(Call->Subject))
              Way[Call->Subject] = {Call->Loc, Callee};
        });
    const auto *Tick = llvm::find_if(Callers, isTick);
    if (Tick == Callers.end())
      return false;
    for (StringRef At = *Tick; At != D->Question[0]; At = Way[At].second)
      D.note(Way[At].first, "'" + displayName(At) + "' always calls '" +
                                displayName(Way[At].second) + "'");
    return true;
  }
};

RegisterCheck<TickChurn> Registered("uegc-advice-tick-churn");

} // namespace
} // namespace clang::uegc
