//===- DeferredCapture.cpp - uegc-deferred-capture ------------------------===//

#include "analysis/CaptureSigns.h"
#include "analysis/Rewrites.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"
#include "facts/Callbacks.h"
#include "facts/Keepers.h"
#include "facts/Threads.h"
#include "facts/Values.h"
#include "project/FileRole.h"

namespace clang::uegc {
namespace {

class DeferredCapture : public Check {
  enum QuestionPart : uint8_t {
    Callable,
    ClassOfThis,
    YieldsToThreads,
    InTestOrMenu,
    Objects
  };

  /// Of several candidates at one place, the first that is confirmed is shown.
  static Draft ask(Unit &U, const Function &F, const Expr &At,
                   SourceLocation Loc, StringRef Node, StringRef Name,
                   const Sources &Values) {
    bool IsThis = Values.size() == 1 && F.Class &&
                  Values[0].Node == U.Trace.self(F.Class);
    Draft D = U.report(Loc, F, Name)
                  .ask(Node)
                  .ask(IsThis ? U.Types.key(F.Class) : "");
    D.ask(U.file().Config->isEnabled("uegc-off-game-thread") ? "yields" : "");
    D.ask(isTestCode(U.file()) || buildsMenu(U, F.Parent ? *F.Parent : F)
              ? "brief"
              : "");
    D.strictIf(isInMenuEntry(U, &At));
    if (IsThis)
      D.refutedBy(nameOf(F.Class));
    for (const Source &S : Values)
      D.ask(S.Node);
    return D;
  }

  void examine(Unit &U) const override {
    for (const Function &F : U.Functions) {
      if (F.Lambda)
        inspectLambda(U, F);
      for (const Call *C : F.Calls)
        inspectBinding(U, F, *C);
    }
  }

  static void inspectLambda(Unit &U, const Function &F) {
    SmallVector<Capture, 2> Captures = capturesOf(U, F);
    for (const Capture &Object : Captures) {
      if (isProtected(U, F, Object))
        continue;
      const Call *Binding = U.Read.call(U.parentExpr(F.Lambda));
      bool CanBeWeak =
          Binding &&
          isOneOf(Binding->Name, {"BindLambda", "AddLambda", "CreateLambda"}) &&
          Captures.size() == 1 && !Object.Variable;
      std::string Weak =
          CanBeWeak ? (Binding->Name.drop_back(StringRef("Lambda").size()) +
                       "WeakLambda")
                          .str()
                    : "";
      Draft D = ask(U, F, *F.Lambda, F.Lambda->getBeginLoc(), F.Key,
                    Object.name(), Object.Values);
      D.say("this lambda runs later and uses '" + Object.name() +
            "', which may be collected by then; " +
            (CanBeWeak
                 ? "use " + Weak
                 : "capture a TWeakObjectPtr, and test it in the lambda"));
      D.strictIf(isFunctionOfTarget(U, F, Object) || isOnlyTested(U, Object));
      if (CanBeWeak)
        D.fix({replace(U, Binding->Loc, Weak),
               insertAt(U, F.Lambda->getBeginLoc(), "this, ")});
    }
  }

  static void inspectBinding(Unit &U, const Function &F, const Call &C) {
    if (U.Is.has(C, Trait::TakesRawObject) &&
        U.Types.isObject(U.Read.classBehind(C.argument(0))))
      ask(U, F, *C.Whole, C.Loc, U.Trace.site(C), U.text(C.argument(0)),
          U.Trace.sources(C.argument(0)))
          .say("'" + C.Name + "' keeps a plain pointer to '" +
               U.text(C.argument(0)) +
               "', which may be collected before the call; use " +
               C.Name.drop_back(StringRef("Raw").size()) + "UObject");
    if (!U.Is.has(C, Trait::TakesPayload))
      return;
    size_t First = C.Name.ends_with("Static") || (C.Name.ends_with("Lambda") &&
                                                  !C.Name.contains("Weak"))
                       ? 1
                       : 2;
    for (const Expr *Payload :
         ArrayRef(C.Arguments).drop_front(std::min(First, C.Arguments.size())))
      if (U.shapeOf(Payload).RawLeaf &&
          !(U.Is.has(C, Trait::GuardsFirstArgument) &&
            U.Trace.mayBeSame(Payload, C.argument(0))))
        ask(U, F, *C.Whole, C.Loc, U.Trace.site(C), U.text(Payload),
            U.Trace.sources(Payload))
            .strictIf(
                isEditorCode(U.file()) ||
                U.shapeOf(Payload).ClassName == "UFunction" ||
                isPlainData(U.shapeOf(Payload)) ||
                (isThis(C.argument(0)) && isAlsoInProperty(U, F, Payload)))
            .say("the payload '" + U.text(Payload) +
                 "' may be collected before the delegate runs; pass a "
                 "TWeakObjectPtr");
  }

  /// Whether uegc-off-game-thread reports a use of the capture.
  static bool isThreadFault(const Program &P, const Draft &D) {
    const auto &Workers = P.derived<WorkerCode>();
    StringRef Lambda = D->Question[Callable];
    for (StringRef Function :
         Workers.chainTo(Lambda) ? reachedFrom(P, Lambda) : NameSet())
      for (const Fact *Hazard : P.bySubject(Fact::Hazard, Function))
        if (const WorkerCode::Step *Chain = Workers.chainTo(*Hazard);
            Chain && !Workers.isDoubtful(*Hazard, *Chain) &&
            Hazard->Owner ==
                (Function.starts_with(Lambda) ? D->Subject : "this") &&
            (Function.starts_with(Lambda) || D->Subject == "this"))
          return true;
    return false;
  }

  /// Whether the code in sight suggests that a stored callback ends first.
  static bool seemsSafe(const Program &P, const Draft &D,
                        const Deferral &Later) {
    // A test runs its own callbacks, and those of a menu end with it.
    return (!D->Question[InTestOrMenu].empty() &&
            !Later.By->Object.starts_with("Async")) ||
           isListed(Later.By->Object, Trait::AddsMenuEntry) ||
           seemsToRunAtOnce(P, Later) ||
           seemsToOutlast(P, D->Question[ClassOfThis], D->Question[Callable],
                          Later) ||
           llvm::any_of(ArrayRef(D->Question).drop_front(Objects),
                        [&](StringRef Object) {
                          return isWatchedByCallee(P, Later, Object);
                        });
  }

  bool confirm(const Program &P, Draft D) const override {
    StringRef Node = D->Question[Callable];
    StringRef Class = D->Question[ClassOfThis];
    Deferral Later = deferralOf(P, Node, !Class.empty());
    if (!Later.By ||
        llvm::all_of(ArrayRef(D->Question).drop_front(Objects),
                     [&](StringRef Object) {
                       return onlyTakesRooted(P, Object, Node);
                     }) ||
        (!Class.empty() &&
         (isRootedWhileBusy(P, Class) ||
          isCancelled(P, Node, Later, Class,
                      P.derived<WorkerCode>().chainTo(Node)))) ||
        (!D->Question[YieldsToThreads].empty() && isThreadFault(P, D)))
      return false;
    D.strictIf(seemsSafe(P, D, Later));
    explain(Later, D);
    return true;
  }
};

const RegisterCheck<DeferredCapture> Entry("uegc-deferred-capture");

} // namespace
} // namespace clang::uegc
