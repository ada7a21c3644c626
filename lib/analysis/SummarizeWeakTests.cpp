//===- SummarizeWeakTests.cpp - Facts on where weak pointers are tested ---===//

#include "analysis/Summary.h"
#include "analysis/WeakTests.h"

namespace clang::uegc {

/// Which weak parameters of \p Callee the call \p C gives a live object.
static void addArguments(Unit &U, const Function &F, const Call &C,
                         StringRef Callee) {
  const FunctionDecl *Declared = C.function();
  if (!Declared)
    return;
  for (auto [Argument, Parameter] :
       llvm::zip(C.Arguments, Declared->parameters())) {
    if (wrapperOf(Parameter->getType()).Kind != Wrapper::Weak)
      continue;
    StringRef Into =
        U.Trace.parameter(Callee, Parameter->getFunctionScopeIndex());
    WeakPlace Place = weakPlaceOf(U, Argument);
    if (!Place || !untested(U, F, Place).has(C.Whole))
      U.add(Fact::Guarded, Callee, Into, F.Key, C.Loc);
    else if (StringRef Node = weakNode(U, Place.Pointer); !Node.empty())
      U.add(Fact::Guarded, Callee, Into, Node, C.Loc, Fact::Indirect);
  }
}

/// The parameters that the lambda \p F knows through the weak local \p Pointer.
static void addWatched(Unit &U, const Function &F, const Expr &Pointer) {
  const VarDecl *Local = localOf(&Pointer);
  if (!F.Lambda || !Local || F.declares(*Local))
    return;
  for (const Source &S : U.Trace.sources(*Local))
    if (isParameter(S.Node))
      U.add(Fact::Tests, F.outermost().Key, S.Node, "", Pointer.getExprLoc(),
            Fact::Indirect);
}

void summarizeWeakTests(Unit &U, const Function &F) {
  StringMap<std::pair<const Expr *, Reached>> Places;
  for (const Expr *E : F.Exprs)
    if (wrapperOf(U.Read.typeOf(E)).Kind == Wrapper::Weak &&
        !isa<LambdaExpr>(E) && U.Trace.unwrap(E) == E)
      if (auto [Entry, IsNew] = Places.try_emplace(U.text(E)); IsNew) {
        Entry->second = {E, untested(U, F, {E})};
        addWatched(U, F, *E);
      }

  for (const Call *C : F.Calls) {
    StringRef Callee = U.Trace.callee(*C);
    if (Callee.empty())
      continue;
    for (const auto &Entry : Places)
      if (const auto &[Pointer, Open] = Entry.second;
          !localOf(Pointer) && !Open.has(C->Whole))
        U.add(Fact::Guarded, Callee, weakNode(U, Pointer), F.Key, C->Loc);
    addArguments(U, F, *C, Callee);
  }
  if (Places.empty())
    return;
  for (const Expr *E : F.Exprs)
    if (const Expr *Pointer = weakTestedBy(U, *E))
      U.add(Fact::Tests, F.Key, weakNode(U, Pointer), "", E->getExprLoc());
}

} // namespace clang::uegc
