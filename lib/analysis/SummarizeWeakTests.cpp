//===- SummarizeWeakTests.cpp - Facts on where weak pointers are tested ---===//

#include "analysis/Summary.h"
#include "analysis/WeakTests.h"

namespace clang::uegc {

/// Which weak parameters of \p Callee the call \p C gives a live object.
static void addArguments(Unit &U, const Function &F, const Call &C,
                         StringRef Callee) {
  const FunctionDecl *Declared = C.function();
  // `new` and `MakeShared` do not show which constructor they call.
  bool IsKnown = Declared && U.Types.isInProject(Declared);
  for (auto [Index, Argument] : llvm::enumerate(C.Arguments)) {
    if (IsKnown
            ? Index >= Declared->getNumParams() ||
                  wrapperOf(Declared->getParamDecl(Index)->getType()).Kind !=
                      Wrapper::Weak
            : !U.shapeOf(Argument).isPointer())
      continue;
    StringRef Into = U.Trace.parameter(Callee, Index);
    WeakPlace Place = weakPlaceOf(U, Argument);
    if (!Place || !untested(U, F, Place).has(C.Whole))
      U.add(Fact::Guarded, Callee, Into, F.Key, C.Loc);
    else if (StringRef Node = weakNode(U, Place.Pointer); !Node.empty())
      U.add(Fact::Guarded, Callee, Into, Node, C.Loc, Fact::Indirect);
  }
}

/// `List[0]` is tested, and \p C is given `List`.
static void addElement(Unit &U, const Function &F, const Call &C,
                       StringRef Callee, const Expr *Tested) {
  auto [List, Subscript] = fixedElementOf(U, Tested);
  for (auto [Index, Argument] : llvm::enumerate(C.Arguments))
    if (List && localOf(Argument) == List)
      U.add(Fact::Guarded, Callee,
            U.Out.save(U.Trace.parameter(Callee, Index) + Subscript), F.Key,
            C.Loc);
}

/// The handler in `Weak->OnEvent.Add(this, &Handler)` runs while that object
/// does.
static void addHandlers(Unit &U, const Function &F, const Call &C) {
  if (!C.Base || !C.Name.contains("Add"))
    return;
  WeakPlace Place = weakPlaceOf(U, U.Read.accessOrCallee(C.Base).Base);
  if (!Place || localOf(Place.Pointer))
    return;
  for (const Expr *Argument : C.Arguments)
    for (const Source &S : U.Trace.sources(Argument))
      if (S.Flags & Fact::Callable)
        U.add(Fact::Guarded, S.Node, weakNode(U, Place.Pointer), F.Key,
              S.Origin->getExprLoc());
}

/// The parameters, or `this`, that the lambda \p F knows through the weak local
/// \p Pointer.
static void addWatched(Unit &U, const Function &F, const Expr &Pointer) {
  const VarDecl *Local = localOf(&Pointer);
  if (!F.Lambda || !Local || F.declares(*Local))
    return;
  for (const Source &S : U.Trace.sources(*Local))
    if (isParameter(S.Node) || S.Node.ends_with("#this"))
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
    if (Callee.empty()) {
      if (!Places.empty())
        addHandlers(U, F, *C);
      continue;
    }
    for (const auto &Entry : Places) {
      const auto &[Pointer, Open] = Entry.second;
      if (Open.has(C->Whole))
        continue;
      if (!localOf(Pointer))
        U.add(Fact::Guarded, Callee, weakNode(U, Pointer), F.Key, C->Loc);
      addElement(U, F, *C, Callee, Pointer);
    }
    addArguments(U, F, *C, Callee);
  }
  if (Places.empty())
    return;
  for (const Expr *E : F.Exprs)
    if (const Expr *Pointer = weakTestedBy(U, *E))
      U.add(Fact::Tests, F.Key, weakNode(U, Pointer), "", E->getExprLoc());
}

} // namespace clang::uegc
