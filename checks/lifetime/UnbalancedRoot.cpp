//===- UnbalancedRoot.cpp - uegc-unbalanced-root --------------------------===//

#include "analysis/Summary.h"
#include "driver/Check.h"
#include "facts/Roots.h"

namespace clang::uegc {
namespace {

class UnbalancedRoot : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls) {
        Sources Rooted = rootedBy(U, *C);
        llvm::erase_if(Rooted,
                       [](const Source &S) { return S.Node == Immortal; });
        if (Rooted.empty() || isSingleton(U, F, *C, Rooted))
          continue;
        bool IsFlag = C->Name != "AddToRoot";
        const CXXRecordDecl *Class =
            IsFlag ? U.Read.classBehind(C->Whole) : U.receiverClass(*C);
        std::string Name = IsFlag ? nameOf(Class).str() : U.text(C->Base);
        Draft D = U.report(C->Loc, F, Name).refutedBy("RemoveFromRoot");
        D.ask(U.Trace.site(*C))
            .ask(F.Key)
            .ask(U.Types.isObject(Class) ? U.Types.key(Class) : "UObject");
        for (const Source &S : Rooted)
          D.ask(S.Node);
      }
  }

  /// Whether \p C runs once: as a static is initialized, or under a test of a
  /// static or global that then holds the object.
  static bool isSingleton(Unit &U, const Function &F, const Call &C,
                          const Sources &Rooted) {
    for (const VarDecl *Global : U.Globals)
      if (const Expr *Value = Global->getInit();
          Value &&
          U.SM.isPointWithin(C.Loc, Value->getBeginLoc(), Value->getEndLoc()))
        return true;
    const Expr *Object = C.Name == "AddToRoot" ? C.Base : C.Whole;
    // What is rooted as a part of the singleton counts as that.
    const Expr *Whole = U.Read.access(Object).Base;
    auto IsGlobal = [&](const Expr *E) {
      return isa_and_nonnull<VarDecl>(U.Read.access(E).Decl) && !localOf(E);
    };
    auto HoldsIt = [&](const Source &Tested) {
      auto IsTested = [&](const Source &S) { return S.Node == Tested.Node; };
      const Call *Getter = U.Read.call(Tested.Origin);
      bool IsLookedUp = Getter && U.Types.isInProject(Getter->Decl) &&
                        U.shapeOf(Getter->Whole).isPointer();
      if (!IsLookedUp && !IsGlobal(Tested.Origin))
        return false;
      return (!IsLookedUp && llvm::any_of(Rooted, IsTested)) ||
             llvm::any_of(F.Stores, [&](const Store &S) {
               return S.Target &&
                      (IsLookedUp ? IsGlobal(U.Trace.container(S.Target)) &&
                                        U.shapeOf(S.Value).Class ==
                                            U.shapeOf(Getter->Whole).Class
                                  : U.Trace.holder(S.Target) == Tested.Node) &&
                      (U.Trace.mayBeSame(S.Value, Object) ||
                       U.Trace.mayBeSame(S.Value, Whole));
             });
    };
    auto TestsHolder = [&](const Expr &Atom, bool) {
      const Call *Test = U.Read.call(&Atom);
      return llvm::any_of(U.Trace.sources(&Atom), HoldsIt) ||
             (Test &&
              llvm::any_of(
                  U.Trace.sources(Test->Base ? Test->Base : Test->argument(0)),
                  HoldsIt));
    };
    return U.pathsOf(F).isReliable() &&
           !U.pathsOf(F).after(nullptr, {nullptr, TestsHolder}).has(C.Whole);
  }

  /// Whether \p Function constructs a class that only a module holds, in place.
  static bool buildsPartOfModule(const Program &P, StringRef Function) {
    const Fact *In = P.first(Fact::Function, Function);
    Facts Holders = P.byObject(Fact::Member, scopeOf(Function));
    return In && In->has(Fact::Constructor) && Holders.size() == 1 &&
           Holders[0]->has(Fact::ByValue) && !Holders[0]->has(Fact::Many) &&
           P.derivesFrom(Holders[0]->Owner, "IModuleInterface");
  }

  bool confirm(const Program &P, Draft D) const override {
    ArrayRef<StringRef> Nodes = ArrayRef(D->Question).drop_front(3);
    Facts Releases = releasesOf(P, Nodes, D->Question[2]);
    if (Releases.empty()) {
      D.strictIf(buildsPartOfModule(P, D->Question[1]));
      D.say("'" + D->Subject +
            "' is rooted and never released, so it and all that it refers to "
            "leak; call RemoveFromRoot() when it is done with, or hold it in a "
            "UPROPERTY or a TStrongObjectPtr");
      return true;
    }
    const Fact *Exit =
        skippedRelease(P, D->Question[0], D->Question[1], Nodes, Releases);
    if (Exit)
      D.say("'" + D->Subject + "' stays rooted on one way out of '" +
            displayName(Exit->Owner) +
            "', and leaks; release it there too, or hold it in a "
            "TStrongObjectPtr")
          .note(Exit->Loc, "this way out skips the release");
    return Exit != nullptr;
  }
};

const RegisterCheck<UnbalancedRoot> Entry("uegc-unbalanced-root");

} // namespace
} // namespace clang::uegc
