//===- WeakOnlyOwner.cpp - uegc-weak-only-owner ---------------------------===//

#include "driver/Check.h"
#include "facts/CallGraph.h"

namespace clang::uegc {
namespace {

class WeakOnlyOwner : public Check {
  /// Whether objects of \p Class are held by their world, or hold themselves.
  static bool needsNoOwner(const Program &P, StringRef Class) {
    return llvm::any_of(P.ancestors(Class), [&](StringRef Base) {
      return isOneOf(Base, {"AActor", "UActorComponent"}) ||
             P.first(Fact::Root, (Base + "#this").str());
    });
  }

  /// Whether the object in the weak \p Member gets a strong owner from there.
  static bool isAdopted(const Program &P, StringRef Member,
                        StringRef Function) {
    return P.first(Fact::Root, Member) ||
           llvm::any_of(P.bySubject(Fact::Flow, Member), [&](const Fact *Flow) {
             return !Flow->has(Fact::Weak) &&
                    (Flow->has(Fact::Stored) ||
                     outermost(Flow->Owner) == outermost(Function));
           });
  }

  void propose(const Program &P, Proposer Report) const override {
    for (const Fact *Made : P.all(Fact::Created)) {
      Facts Flows = P.bySubject(Fact::Flow, Made->Subject);
      if (Made->has(Fact::Strong) ||
          (Flows.empty() && !Made->has(Fact::Weak)) ||
          P.first(Fact::Root, Made->Subject) || needsNoOwner(P, Made->Object) ||
          llvm::any_of(Flows, [&](const Fact *Flow) {
            return !Flow->has(Fact::Weak) ||
                   Flow->Object.ends_with("#return") ||
                   isAdopted(P, Flow->Object, Made->Owner);
          }))
        continue;
      const Fact *Member = nullptr;
      for (const Fact *Flow : Flows)
        Member = Member ? Member : P.first(Fact::Member, Flow->Object);
      std::string Problem = (" the new '" + displayName(Made->Object) +
                             "', so the next collection takes it; ")
                                .str();
      if (!Member) {
        Report(Made->Loc, displayName(Made->Owner), Made->Object)
            .say("only weak pointers hold" + Problem +
                 "keep it in a UPROPERTY or a TStrongObjectPtr");
        continue;
      }
      StringRef Name = unqualified(displayName(Member->Subject));
      Report(Member->Loc, displayName(Member->Owner), Name)
          .refutedBy(Name)
          .say("only the weak '" + Name + "' holds" + Problem +
               (P.derivesFrom(Member->Owner, "UObject")
                    ? "make it a strong UPROPERTY"
                    : "make it a TStrongObjectPtr"))
          .note(Made->Loc, "the object is created here");
    }
  }
};

const RegisterCheck<WeakOnlyOwner> Entry("uegc-weak-only-owner");

} // namespace
} // namespace clang::uegc
