//===- WeakTests.cpp - Where a weak pointer is known to be alive ----------===//

#include "analysis/WeakTests.h"
#include "analysis/Summary.h"

namespace clang::uegc {

static bool isWeak(Unit &U, const Expr *E, bool Shared) {
  StringRef Name = nameOf(U.Read.typeOf(E));
  Wrapper Kind = wrapperNamed(Name).Kind;
  return Kind == Wrapper::Weak ||
         (Shared && Kind == Wrapper::SmartWeak && Name != "TSharedFromThis");
}

/// `Weak` of `Weak`, `Weak.Get()` and `Cast<T>(Weak.Pin())`.
static const Expr *directlyWeak(Unit &U, const Expr *E, bool Shared) {
  E = strip(E);
  if (!E || isWeak(U, E, Shared))
    return E;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
    return directlyWeak(U, Cast->getSubExpr(), Shared);
  const Call *C = U.Read.call(E);
  if (C && !C->IsArrow && isOneOf(C->Name, {"Get", "Pin", "lock"}))
    return directlyWeak(U, C->Base, Shared);
  return C && U.Is.has(*C, Trait::ReturnsArgument)
             ? directlyWeak(U, C->argument(0), Shared)
             : nullptr;
}

WeakPlace weakPlaceOf(Unit &U, const Expr *E, bool Shared) {
  if (const Expr *Pointer = directlyWeak(U, E, Shared))
    return {Pointer};
  const VarDecl *Local = localOf(U.Trace.unwrap(E));
  if (!Local || isa<ParmVarDecl>(Local) || Local->getType()->isReferenceType())
    return {};
  ArrayRef<const Expr *> Values = U.Trace.valuesOf(*Local);
  return {Values.size() == 1 ? directlyWeak(U, Values[0], Shared) : nullptr,
          Local};
}

/// The expression that \p Atom being \p Holds shows to be alive, or null.
static const Expr *shownAlive(Unit &U, const Expr &Atom, bool Holds,
                              const Expr *&Other) {
  if (Operation Op = U.Read.operation(&Atom);
      Op.Kind == OO_EqualEqual || Op.Kind == OO_ExclaimEqual) {
    Other = Holds == (Op.Kind == OO_EqualEqual) ? Op.Right : nullptr;
    return Other ? Op.Left : nullptr;
  }
  const Call *C = U.Read.call(&Atom);
  if (C && isOneOf(C->Name, {"IsStale", "IsExplicitlyNull", "expired"}))
    return Holds ? nullptr : C->Base;
  if (!Holds)
    return nullptr;
  if (C && C->Name.contains("Valid") && !C->IsArrow)
    return C->Arguments.empty() || isWeak(U, C->Base, true) ? C->Base
                                                            : C->argument(0);
  return &Atom;
}

const Expr *dereferencedBy(Unit &U, const Expr &E) {
  if (Access A = U.Read.access(&E))
    return A.IsArrow ? A.Base : nullptr;
  Operation Op = U.Read.operation(&E);
  return Op.isUnary(OO_Star) ? Op.Left : nullptr;
}

Reached untested(Unit &U, const Function &F, WeakPlace Place) {
  std::string Text = U.text(Place.Pointer);
  // A copy of a pointer that was tested is as good as the original.
  const VarDecl *Copy = localOf(Place.Pointer);
  ArrayRef<const Expr *> Values =
      Copy ? U.Trace.valuesOf(*Copy) : ArrayRef<const Expr *>();
  SmallVector<std::string, 2> Names{Text};
  if (Copy && F.declares(*Copy))
    for (const Expr *Value : Values)
      Names.push_back(U.text(U.Trace.unwrap(Value)));
  auto IsPlace = [&](const Expr *E) {
    WeakPlace Other = weakPlaceOf(U, E, /*Shared=*/true);
    return Other && llvm::is_contained(Names, U.text(Other.Pointer));
  };
  auto Tests = [&](const Expr &Atom, bool Holds) {
    // `Found->IsValid()` tests `*Found`, and a predicate of the project is
    // trusted with the pointer that it is given.
    if (const Call *C = Holds ? U.Read.call(&Atom) : nullptr;
        C && (C->Name == "IsValid" && C->IsArrow
                  ? Text == "*" + U.text(C->Base)
                  : !U.Trace.callee(*C).empty() &&
                        llvm::any_of(C->Arguments, IsPlace)))
      return true;
    const Expr *Other = nullptr;
    return IsPlace(shownAlive(U, Atom, Holds, Other)) || IsPlace(Other);
  };
  auto IsLive = [&](const Expr *Value) {
    return Value && !isNull(Value) &&
           !directlyWeak(U, U.Trace.unwrap(Value), true);
  };
  auto Assigns = [&](const Stmt &S) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
      return Copy && llvm::is_contained(Declaration->decls(), Copy) &&
             !U.Read.rangeOf(*Copy) && IsLive(Copy->getInit());
    const auto *E = dyn_cast<Expr>(&S);
    if (E && isWritten(*E) && IsPlace(dereferencedBy(U, *E)))
      return true;
    // An `ensure` that stands alone does not stop the code, but says that it
    // may go on.
    if (E && isWritten(*E) && E->getExprLoc().isMacroID() &&
        isa_and_nonnull<CompoundStmt>(U.parentOf(E)) &&
        implies(U, E, true, Tests))
      return true;
    Operation Op = U.Read.operation(E);
    return Op.Kind == OO_Equal && IsLive(Op.Right) && U.text(Op.Left) == Text;
  };
  if (const VarDecl *List = Copy ? localOf(U.Read.rangeOf(*Copy))
                                 : U.Trace.localIn(Place.Pointer);
      List && !isa<ParmVarDecl>(List) && F.declares(*List) &&
      !List->getType()->isReferenceType() &&
      U.shapeOf(*List).Kind == Shape::Container) {
    // A local list that this function fills with live objects.
    SmallVector<const Expr *> Added;
    llvm::copy_if(U.Trace.valuesOf(*List), std::back_inserter(Added),
                  [](const Expr *Value) { return !isNull(Value); });
    if (!Added.empty() && llvm::all_of(Added, [&](const Expr *Value) {
          return IsLive(Value) && U.shapeOf(Value).Kind == Shape::Raw;
        }))
      return {};
  }
  const NamedDecl *Member = U.Read.access(Place.Pointer).Decl;
  if (F.isConstructor() && !Copy && llvm::any_of(F.Stores, [&](const Store &S) {
        return Member && S.Initialized == Member && IsLive(S.Value);
      }))
    return {};
  return U.pathsOf(F).after(nullptr, {Assigns, Tests});
}

StringRef weakNode(Unit &U, const Expr *Pointer) {
  if (localOf(Pointer) ? !isa<ParmVarDecl>(localOf(Pointer))
                       : !U.Read.access(Pointer))
    return {};
  Sources Found = U.Trace.sources(Pointer);
  return Found.empty() ? "" : Found.front().Node;
}

void summarizeWeakTests(Unit &U, const Function &F) {
  StringMap<std::pair<const Expr *, Reached>> Places;
  for (const Expr *E : F.Exprs)
    if (isWeak(U, E, /*Shared=*/false) && !isa<LambdaExpr>(E) &&
        U.Trace.unwrap(E) == E)
      if (auto [Entry, IsNew] = Places.try_emplace(U.text(E)); IsNew)
        Entry->second = {E, untested(U, F, {E})};
  if (Places.empty() &&
      llvm::all_of(F.Calls, [](const Call *C) { return C->Arguments.empty(); }))
    return;
  for (const Call *C : F.Calls) {
    StringRef Callee = U.Trace.callee(*C);
    if (Callee.empty())
      continue;
    auto Guard = [&](StringRef Node) {
      U.add(Fact::Guarded, Callee, Node, F.Key, C->Loc);
    };
    for (const auto &Entry : Places)
      if (const auto &[Pointer, Open] = Entry.second;
          !localOf(Pointer) && !Open.has(C->Whole))
        Guard(weakNode(U, Pointer));
    for (auto [Index, Argument] : llvm::enumerate(C->Arguments)) {
      const FunctionDecl *Declared = C->function();
      if (!Declared || Index >= Declared->getNumParams() ||
          wrapperOf(Declared->getParamDecl(Index)->getType()).Kind !=
              Wrapper::Weak)
        continue;
      WeakPlace Place = weakPlaceOf(U, Argument);
      if (!Place || !untested(U, F, Place).has(C->Whole))
        Guard(U.Trace.parameter(Callee, Index));
      else if (StringRef Node = weakNode(U, Place.Pointer); !Node.empty())
        U.add(Fact::Guarded, Callee, U.Trace.parameter(Callee, Index), Node,
              C->Loc, Fact::Indirect);
    }
  }
  for (const Expr *E : F.Exprs) {
    const Expr *Other = nullptr;
    const Expr *Shown =
        U.Read.call(E) ? shownAlive(U, *E, true, Other) : nullptr;
    if (Operation Op = U.Read.operation(E);
        Op.Kind == OO_ExclaimEqual || Op.Kind == OO_Equal)
      Shown = Op.Left;
    if (const Expr *Pointer = Places.empty() || Shown == E
                                  ? nullptr
                                  : directlyWeak(U, Shown, false))
      U.add(Fact::Tests, F.Key, weakNode(U, Pointer), "", E->getExprLoc());
  }
}

} // namespace clang::uegc
