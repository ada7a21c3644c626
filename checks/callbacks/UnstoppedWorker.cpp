//===- UnstoppedWorker.cpp - uegc-unstopped-worker ------------------------===//

#include "analysis/Unit.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"

namespace clang::uegc {
namespace {

class UnstoppedWorker : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls) {
        const Expr *Kept =
            U.Types.isObject(F.Class) && U.Is.has(*C, Trait::StartsWorker)
                ? keeperOf(U, F, *C)
                : nullptr;
        // The destructor of a thread that is owned outright waits for it.
        if (!Kept || waitsAfter(U, F, *C) ||
            (!C->Base && U.shapeOf(Kept).find(Shape::Owning)))
          continue;
        StringRef Name = U.Read.access(Kept).Name;
        U.report(C->Loc, F, Name)
            .ask(U.Types.key(F.Class))
            .ask(U.Trace.holder(Kept))
            .ask(C->Base ? "" : U.Trace.holder(C->argument(0)))
            .refutedBy(Name)
            .say("nothing stops '" + Name + "' when '" + nameOf(F.Class) +
                 "' ends, so the worker can outlive it; call " +
                 (C->Base ? "EnsureCompletion()" : "Kill(true)") + " in " +
                 (U.Types.isActorOrComponent(F.Class)  ? "EndPlay"
                  : U.Types.isA(F.Class, "USubsystem") ? "Deinitialize"
                                                       : "BeginDestroy"));
      }
  }

  static bool waitsAfter(Unit &U, const Function &F, const Call &Start) {
    return llvm::any_of(F.Calls, [&](const Call *C) {
      return U.Is.has(*C, Trait::Waits) && C->Base &&
             U.isBefore(*Start.Whole, *C->Whole);
    });
  }

  /// The member of `this` that holds what \p Start starts, or null.
  static const Expr *keeperOf(Unit &U, const Function &F, const Call &Start) {
    auto AsMember = [&](const Expr *E) {
      E = U.Trace.container(E);
      return isThis(U.Read.access(E).Base) ? E : nullptr;
    };
    if (const Expr *Member = AsMember(Start.Base))
      return Member;
    for (const Store &S : F.Stores)
      if (AsMember(S.Target) &&
          U.Trace.mayBeSame(S.Value, Start.Base ? Start.Base : Start.Whole))
        return AsMember(S.Target);
    return nullptr;
  }

  bool confirm(const Program &P, Draft D) const override {
    NameSet Teardown = teardownOf(P, D->Question[0]);
    for (StringRef Worker : llvm::drop_begin(D->Question))
      for (const Fact *End : P.bySubject(Fact::Ended, Worker))
        if (Teardown.contains(End->Owner) && End->Object != "nullptr")
          return false;
    return !Teardown.contains((D->Question[0] + "::Stop").str());
  }
};

const RegisterCheck<UnstoppedWorker> Entry("uegc-unstopped-worker");

} // namespace
} // namespace clang::uegc
