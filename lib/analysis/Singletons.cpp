//===- Singletons.cpp - Objects that are rooted only once -----------------===//

#include "analysis/Singletons.h"

namespace clang::uegc {

bool isSingleton(Unit &U, const Function &F, const Call &C,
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

} // namespace clang::uegc
