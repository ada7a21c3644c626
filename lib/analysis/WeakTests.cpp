//===- WeakTests.cpp - Where a weak pointer is known to be alive ----------===//

#include "analysis/WeakTests.h"
#include "analysis/Repairs.h"
#include "project/NameRole.h"

namespace clang::uegc {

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

namespace {
/// What shows one weak pointer to be alive in one function.
class Liveness {
public:
  Liveness(Unit &U, const Function &F, const Expr *Pointer);

  /// Whether it is alive from the start, wherever the function goes.
  bool holdsThroughout() const { return isFromLiveList() || isInitialized(); }
  bool isShownBy(const Expr &Atom, bool Holds) const;
  bool isShownBy(const Stmt &S) const;

private:
  bool isPlace(const Expr *E) const;
  bool isLive(const Expr *Value) const;
  bool isFromLiveList() const;
  bool isInitialized() const;

  Unit &U;
  const Function &F;
  const Expr *Pointer;
  const VarDecl *Copy; ///< The local that the pointer is, if it is one.
  /// How it is written, and then what that local is a copy of.
  SmallVector<std::string, 2> Names;
};
} // namespace

Liveness::Liveness(Unit &U, const Function &F, const Expr *Pointer)
    : U(U), F(F), Pointer(Pointer),
      Copy(pointsAtWeak(U, Pointer) ? nullptr : localOf(Pointer)),
      Names{spellingOf(U, Pointer)} {
  if (Copy && F.declares(*Copy))
    for (const Expr *Value : U.Trace.valuesOf(*Copy))
      Names.push_back(U.text(U.Trace.unwrap(Value)));
}

bool Liveness::isPlace(const Expr *E) const {
  WeakPlace Other = weakPlaceOf(U, E, /*Shared=*/true);
  return Other && llvm::is_contained(Names, spellingOf(U, Other.Pointer));
}

bool Liveness::isLive(const Expr *Value) const {
  return Value && !isNull(Value) &&
         !directlyWeak(U, U.Trace.unwrap(Value), /*Shared=*/true);
}

/// An element of a local list that this function fills with live objects.
bool Liveness::isFromLiveList() const {
  const VarDecl *List =
      Copy ? localOf(U.Read.rangeOf(*Copy)) : U.Trace.localIn(Pointer);
  if (!List || isa<ParmVarDecl>(List) || !F.declares(*List) ||
      List->getType()->isReferenceType() ||
      U.shapeOf(*List).Kind != Shape::Container)
    return false;
  auto Added =
      llvm::make_filter_range(U.Trace.valuesOf(*List),
                              [](const Expr *Value) { return !isNull(Value); });
  return !Added.empty() && llvm::all_of(Added, [&](const Expr *Value) {
    return isLive(Value) && U.shapeOf(Value).Kind == Shape::Raw;
  });
}

/// A member that this constructor initializes with a live object.
bool Liveness::isInitialized() const {
  const NamedDecl *Member = U.Read.access(Pointer).Decl;
  return F.isConstructor() && !Copy && Member &&
         llvm::any_of(F.Stores, [&](const Store &S) {
           return S.Initialized == Member && isLive(S.Value);
         });
}

bool Liveness::isShownBy(const Expr &Atom, bool Holds) const {
  if (isUnread(Atom))
    return StringRef(U.text(&Atom)).contains(Names[0]);
  const Call *C = U.Read.call(&Atom);
  // `Found->IsValid()` tests `*Found`.
  if (C && C->Name == (Holds ? "IsValid" : "IsStale") && C->IsArrow &&
      llvm::is_contained(Names, "*" + U.text(C->Base)))
    return true;
  // A predicate of the project is trusted with the pointer that it is given.
  // Only its name can tell which answer is the good one.
  if (C && (Holds || !C->Name.contains("Valid")) &&
      !U.Trace.callee(*C).empty() &&
      llvm::any_of(C->Arguments, [&](const Expr *Argument) {
        return isPlace(U.Trace.unwrap(Argument));
      }))
    return true;
  const Expr *Other = nullptr;
  return isPlace(shownAlive(U, Atom, Holds, Other)) || isPlace(Other);
}

bool Liveness::isShownBy(const Stmt &S) const {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    return Copy && llvm::is_contained(Declaration->decls(), Copy) &&
           !U.Read.rangeOf(*Copy) && isLive(Copy->getInit());
  const auto *E = dyn_cast<Expr>(&S);
  if (Operation Op = U.Read.operation(E);
      Op.Kind == OO_Equal && isLive(Op.Right) &&
      (pointsAtWeak(U, Op.Left) ? U.text(Op.Left) : spellingOf(U, Op.Left)) ==
          Names[0])
    return true;
  if (!E || !isWritten(*E))
    return false;
  auto Asserts = [&](const Expr *Condition) {
    return implies(U, Condition, true, [&](const Expr &Atom, bool Holds) {
      return isShownBy(Atom, Holds);
    });
  };
  // A macro that is out of sight may well test what it is given, and return.
  if (const Call *C = U.Read.call(E);
      C && !C->Decl && !C->Base && isMacroShaped(C->Name) &&
      !U.Is.has(*C, Trait::KeepsNothing) && llvm::any_of(C->Arguments, Asserts))
    return true;
  // An `ensure` that stands alone does not stop the code, but says that it may
  // go on.
  return isPlace(dereferencedBy(U, *E)) ||
         (E->getExprLoc().isMacroID() &&
          isa_and_nonnull<CompoundStmt>(U.parentOf(E)) && Asserts(E));
}

Reached untested(Unit &U, const Function &F, WeakPlace Place) {
  Liveness Alive(U, F, Place.Pointer);
  if (Alive.holdsThroughout())
    return {};
  auto At = [&](const Stmt &S) { return Alive.isShownBy(S); };
  auto When = [&](const Expr &Atom, bool Holds) {
    return Alive.isShownBy(Atom, Holds);
  };
  return U.pathsOf(F).after(nullptr, {At, When});
}

bool isFresh(Unit &U, const Function &F, WeakPlace Place) {
  const VarDecl *Local = localOf(Place.Pointer);
  const Expr *List =
      Local ? U.Read.rangeOf(*Local) : U.Trace.container(Place.Pointer);
  if (const Call *Range = Local ? U.Read.call(List) : nullptr;
      Range && Range->function() && U.Types.isInProject(Range->Decl))
    return !Range->function()->getReturnType()->isReferenceType() &&
           !Range->Arguments.empty();
  return List && llvm::any_of(F.Calls, [&](const Call *C) {
           return U.Is.has(*C, Trait::GivesLive) &&
                  U.isBefore(*C->Whole, *Place.Pointer) &&
                  (U.Trace.mayBeSame(C->Whole, List) ||
                   U.text(C->argument(0)) == U.text(List));
         });
}

bool isDisabledWithout(Unit &U, const Function &F, WeakPlace Place) {
  const Call *Handler =
      F.Lambda ? U.Read.call(U.parentExpr(F.Lambda)) : nullptr;
  if (!Handler || !Handler->Name.starts_with("On"))
    return false;
  const Call *Last = Handler;
  while (const Call *Next =
             U.Read.call(U.parentExpr(U.parentExpr(Last->Whole)))) {
    if (strip(Next->Base) != Last->Whole)
      break;
    Last = Next;
  }
  for (const Call *C = Last; C; C = U.Read.call(C->Base))
    if (const auto *Test = dyn_cast_or_null<LambdaExpr>(strip(C->argument(0)));
        Test && U.functionOf(*Test) &&
        isOneOf(C->Name, {"IsEnabled_Lambda", "Visibility_Lambda"}) &&
        llvm::any_of(U.functionOf(*Test)->Exprs, [&](const Expr *E) {
          return U.text(E) == U.text(Place.Pointer) && U.parentExpr(E) &&
                 strip(dereferencedBy(U, *U.parentExpr(E))) != E;
        }))
      return true;
  return false;
}

const Expr *weakTestedBy(Unit &U, const Expr &E) {
  const Expr *Other = nullptr;
  const Expr *Shown = U.Read.call(&E) ? shownAlive(U, E, true, Other) : nullptr;
  if (Operation Op = U.Read.operation(&E);
      Op.Kind == OO_ExclaimEqual || Op.Kind == OO_Equal)
    Shown = Op.Left;
  return Shown == &E ? nullptr : directlyWeak(U, Shown, /*Shared=*/false);
}

} // namespace clang::uegc
