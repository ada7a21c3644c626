//===- WrongDestruction.cpp - uegc-wrong-destruction ----------------------===//

#include "analysis/Summary.h"
#include "driver/Check.h"

namespace clang::uegc {
namespace {

class WrongDestruction : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls) {
        if (!U.isOnObject(*C))
          continue;
        bool IsOwnHook = (!C->Base || isThis(C->Base)) &&
                         !C->Qualifier.empty() && F.name() == C->Name;
        if (isOneOf(C->Name, {"MarkAsGarbage", "MarkPendingKill"}))
          inspectMark(U, F, *C);
        else if ((isOneOf(C->Name, {"BeginDestroy", "FinishDestroy"}) &&
                  !IsOwnHook) ||
                 (C->Name == "ConditionalBeginDestroy" && U.isStrict()))
          U.report(C->Loc, F, U.text(C->Base))
              .say("'" + C->Name +
                   "' is the collector's to call, and others may still refer "
                   "to '" +
                   U.text(C->Base) +
                   "'; drop the references to it, or call MarkAsGarbage()");
      }
  }

  static void inspectMark(Unit &U, const Function &F, const Call &Mark) {
    std::string Name = U.text(Mark.Base);
    auto IsCallOnIt = [&](const Stmt &S,
                          std::initializer_list<StringRef> Names) {
      const Call *C = U.Read.call(dyn_cast<Expr>(&S));
      return C && isOneOf(C->Name, Names) && U.text(C->Base) == Name;
    };
    auto Unroots = [&](const Stmt &S) {
      return IsCallOnIt(S, {"RemoveFromRoot"}) || reassigns(U, S, Name);
    };
    auto IsNotRooted = [&](const Expr &Atom, bool Holds) {
      return !Holds && IsCallOnIt(Atom, {"IsRooted"});
    };
    auto Report = [&] { return U.report(Mark.Loc, F, Name); };
    std::string Rooted = ("'" + Mark.Name + "' asserts, since '" + Name +
                          "' is still rooted; call RemoveFromRoot() first")
                             .str();

    for (const Call *C : F.Calls)
      if (IsCallOnIt(*C->Whole, {"AddToRoot"}) &&
          U.pathsOf(F)
              .after(C->Whole, {Unroots, IsNotRooted})
              .has(Mark.Whole)) {
        Report().say(Rooted).note(U.locate(C->Loc), "it is rooted here");
        return;
      }
    const CXXRecordDecl *Class = U.receiverClass(Mark);
    if (U.Types.isActorOrComponent(Class)) {
      if (llvm::none_of(F.Calls, [&](const Call *C) {
            return IsCallOnIt(*C->Whole, {"Destroy", "DestroyComponent"});
          }))
        Report().say("'" + Mark.Name + "' skips the clean-up that takes '" +
                     Name + "' out of its world; call " +
                     (U.Types.isA(Class, "AActor") ? "Destroy()"
                                                   : "DestroyComponent()"));
    } else if (StringRef Member = U.Trace.holder(Mark.Base);
               !Member.empty() && U.pathsOf(F)
                                      .after(nullptr, {Unroots, IsNotRooted})
                                      .has(Mark.Whole)) {
      Report().ask(Member).ask(F.Key).refutedBy("RemoveFromRoot").say(Rooted);
    }
  }

  /// A member that one function roots, and no other releases.
  bool confirm(const Program &P, Draft D) const override {
    if (D->Question.empty())
      return true;
    const Fact *Root = P.first(Fact::Root, D->Question[0]);
    if (!Root || Root->Owner == D->Question[1])
      return false;
    D.note(Root->Loc, "it is rooted here");
    return llvm::none_of(P.all(Fact::Release), [&](const Fact *Release) {
      return Release->Owner != D->Question[1] &&
             (Release->Subject == Root->Subject ||
              !P.first(Fact::Member, Release->Subject)) &&
             P.areRelated(Release->Object, Root->Object);
    });
  }
};

const RegisterCheck<WrongDestruction> Entry("uegc-wrong-destruction");

} // namespace
} // namespace clang::uegc
