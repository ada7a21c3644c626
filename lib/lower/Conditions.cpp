//===- Conditions.cpp - What a condition says -----------------------------===//

#include "lower/Lowering.h"
#include "lower/WeakPlaces.h"
#include "syntax/Repairs.h"

namespace clang::uegc {

bool isFromMacro(Unit &U, SourceLocation Loc, StringRef Macro) {
  for (; Loc.isMacroID(); Loc = U.SM.getImmediateMacroCallerLoc(Loc))
    if (!U.SM.isMacroArgExpansion(Loc) &&
        Lexer::getImmediateMacroName(Loc, U.SM, U.AST.getLangOpts())
            .starts_with(Macro))
      return !U.Types.fileOf(U.SM.getSpellingLoc(Loc));
  return false;
}

/// Takes `!`, a comparison with null or a truth value, and a cast to bool off
/// \p E. For a pointer, true means that it is not null.
static const Expr *core(Unit &U, const Expr *E, bool &Holds) {
  if (!(E = strip(E)))
    return nullptr;
  Operation Op = U.Read.operation(E);
  if (Op.Kind == OO_Exclaim)
    return core(U, Op.Left, Holds = !Holds);
  if (Op.Kind == OO_EqualEqual || Op.Kind == OO_ExclaimEqual)
    for (auto [Value, Constant] :
         {std::pair(Op.Left, Op.Right), std::pair(Op.Right, Op.Left)}) {
      const auto *Truth = dyn_cast_or_null<CXXBoolLiteralExpr>(strip(Constant));
      if (Truth || isNull(Constant))
        return core(U, Value,
                    Holds = (Holds == (Op.Kind == OO_EqualEqual)) ==
                            (Truth && Truth->getValue()));
    }
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
      Cast && Cast->getType()->isBooleanType())
    return core(U, Cast->getSubExpr(), Holds);
  const Call *C = U.Read.call(E);
  return C && C->Name == "__builtin_expect" ? core(U, C->argument(0), Holds)
                                            : E;
}

namespace {

class Assumption {
public:
  Assumption(Lowering &L, std::vector<Op> &Into) : L(L), U(L.U), Into(Into) {}
  bool take(const Expr *E, bool Holds, unsigned Depth = 0);

private:
  void add(op::Test::KindTy Kind, const Expr *Of, bool Holds, const Expr &At);
  void takeCall(const Call &C, bool Holds);
  void takeEngineState(const Expr &Atom, bool Holds);
  void takeAtom(const Expr &Atom, bool Holds);

  Lowering &L;
  Unit &U;
  std::vector<Op> &Into;
};

} // namespace

void Assumption::add(op::Test::KindTy Kind, const Expr *Of, bool Holds,
                     const Expr &At) {
  op::Test Made{Kind, Of ? L.placeOf(Of) : L.place({Place::This}), Holds};
  if (L.EndsObjects || L.F.Lambda)
    Made.Values = nodesOf(U.Trace.sources(Of));
  Into.push_back(L.make(At.getExprLoc(), std::move(Made)));
}

void Assumption::takeCall(const Call &C, bool Holds) {
  if (C.Name == "IsInGameThread" && !U.Types.isInProject(C.Decl)) {
    add(op::Test::GameThread, nullptr, Holds, *C.Whole);
  } else if (C.Name == "IsRooted") {
    add(op::Test::Rooted, C.Base, Holds, *C.Whole);
  } else if (C.Name == "IsPending" && U.shapeOf(C.Base).Kind == Shape::Soft) {
    add(op::Test::Valid, C.Base, !Holds, *C.Whole);
  } else if (!U.Trace.callee(C).empty()) {
    add(op::Test::Result, C.Whole, Holds, *C.Whole);
    // It fills in a weak pointer, and says whether it could.
    for (const Expr *Argument : C.Arguments)
      if (Operation Op = U.Read.operation(Argument);
          Holds && Op.isUnary(OO_Amp) && weakPlaceOf(U, Op.Left))
        add(op::Test::Unread, Op.Left, true, *C.Whole);
  } else if (U.Is.has(C, Trait::TestsValidity)) {
    bool IsArgument = C.argument(0) && !C.Base;
    // `Weak->IsValid()` asks the object, and `Found->IsValid()` the pointer.
    if (IsArgument || !C.IsArrow || !isWeak(U, C.Base, /*Shared=*/true))
      add(op::Test::Valid, IsArgument ? C.argument(0) : C.Base,
          Holds != U.Is.has(C, Trait::TestsEnd), *C.Whole);
  } else if (U.Is.has(C, Trait::Destroys)) {
    add(op::Test::Valid, C.Base, !Holds, *C.Whole);
  } else if (!C.Decl && U.Trace.unwrap(C.Whole) == C.Whole &&
             !U.Is.has(C, Trait::KeepsNothing)) {
    for (const Expr *Argument : C.Arguments)
      if (weakPlaceOf(U, U.Trace.unwrap(Argument), /*Shared=*/true))
        add(op::Test::Unread, Argument, true, *C.Whole);
  }
}

void Assumption::takeEngineState(const Expr &Atom, bool Holds) {
  Access A = U.Read.accessOrCallee(&Atom);
  const Call *C = U.Read.call(&Atom);
  if (U.Is.has(A, Trait::TestsCollection) ||
      (C && C->Name.starts_with("HasAny") &&
       (hasFlag(U, *C, "BeginDestroyed") || hasFlag(U, *C, "Unreachable"))))
    add(op::Test::NoCollection, nullptr, !Holds, Atom);
  else if (U.Is.has(A, Trait::TestsExit))
    add(op::Test::ObjectsExist, nullptr, !Holds, Atom);
  else if (U.Is.has(A, Trait::TestsRunning))
    add(op::Test::ObjectsExist, nullptr, Holds, Atom);
}

void Assumption::takeAtom(const Expr &Atom, bool Holds) {
  if (isUnread(Atom)) {
    std::string Text = U.text(&Atom);
    for (PlaceId Id = 1; Id < L.Out.Places.size(); ++Id)
      if (StringRef Name = shortName(L.Out.Places[Id].Name);
          !Name.empty() && StringRef(Text).contains(Name))
        Into.push_back(
            L.make(Atom.getExprLoc(), op::Test{op::Test::Unread, Id}));
    return;
  }
  // A pointer that equals another is as good as that one.
  if (Operation Op = U.Read.operation(&Atom);
      Op.Kind == (Holds ? OO_EqualEqual : OO_ExclaimEqual))
    for (const Expr *Side : {Op.Left, Op.Right})
      if (weakPlaceOf(U, Side, /*Shared=*/true))
        add(op::Test::Unread, Side, true, Atom);
  takeEngineState(Atom, Holds);
  if (const Call *C = U.Read.call(&Atom))
    takeCall(*C, Holds);
  const Expr *Pointer = U.Trace.unwrap(&Atom);
  // What `Find` gives may point at a weak pointer that is null.
  if (pointsAtWeak(U, &Atom))
    return;
  if (L.isTracked(&Atom) || L.isTracked(Pointer) ||
      (localOf(Pointer) && (U.Read.typeOf(Pointer).isNull() ||
                            weakPlaceOf(U, Pointer, /*Shared=*/true))))
    // A failed cast says nothing of what was cast.
    if (const Call *Cast = U.Read.call(&Atom);
        Holds || !Cast || !Cast->Name.contains("Cast"))
      add(op::Test::NotNull, &Atom, Holds, Atom);
}

bool Assumption::take(const Expr *E, bool Holds, unsigned Depth) {
  constexpr unsigned DeepestFlag = 3;
  if (!(E = core(U, E, Holds)))
    return true;
  Operation Op = U.Read.operation(E);
  if (Op.Kind == (Holds ? OO_AmpAmp : OO_PipePipe))
    return take(Op.Left, Holds, Depth) && take(Op.Right, Holds, Depth);
  if (Op.Kind == OO_AmpAmp || Op.Kind == OO_PipePipe) {
    std::vector<uegc::Op> Unused;
    return Assumption(L, Unused).take(Op.Right, Holds, Depth) ||
           take(Op.Left, Holds, Depth);
  }
  if (Op.Kind == OO_Equal)
    return take(Op.Left, Holds, DeepestFlag) && take(Op.Right, Holds, Depth);
  // What a failed `ensure` calls is never true.
  if (const Call *C = U.Read.call(E);
      C && Holds && isFromMacro(U, E->getEndLoc(), "ensure"))
    return false;
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(E))
    return Truth->getValue() == Holds;
  takeAtom(*E, Holds);
  // A flag stands for the one condition that it is given.
  const VarDecl *Flag = localOf(E);
  if (!Flag || isa<ParmVarDecl>(Flag) || Depth == DeepestFlag ||
      !(Flag->getType()->isBooleanType() || U.Read.typeOf(*Flag).isNull()))
    return true;
  ArrayRef<const Expr *> Values = U.Trace.valuesOf(*Flag);
  // Other code may set one that starts as a constant, through a reference.
  return Values.size() != 1 || isa<CXXBoolLiteralExpr>(strip(Values[0])) ||
         take(Values[0], Holds, Depth + 1);
}

bool assume(Lowering &L, const Expr *Condition, bool Holds,
            std::vector<Op> &Into) {
  return Assumption(L, Into).take(Condition, Holds);
}

bool isAbsence(Unit &U, const Expr *Condition, bool Holds) {
  if (!(Condition = core(U, Condition, Holds)))
    return false;
  Operation Op = U.Read.operation(Condition);
  if (Op.Kind == (Holds ? OO_AmpAmp : OO_PipePipe))
    return isAbsence(U, Op.Left, Holds) || isAbsence(U, Op.Right, Holds);
  if (Op.Kind == OO_AmpAmp || Op.Kind == OO_PipePipe)
    return isAbsence(U, Op.Left, Holds) && isAbsence(U, Op.Right, Holds);
  if (Op.Kind == OO_Equal)
    return isAbsence(U, Op.Right, Holds);
  if (const Call *C = U.Read.call(Condition)) {
    if (U.Is.has(*C, Trait::TestsEnd) || U.Is.has(*C, Trait::TestsIdle))
      return Holds;
    if (U.Is.has(*C, Trait::TestsValidity) || U.Is.has(*C, Trait::TestsBusy))
      return !Holds;
  }
  QualType Type = U.Read.typeOf(Condition);
  return !Holds && Op.Kind == OO_None &&
         (Type.isNull() || Type->isPointerType() || !Type->isScalarType());
}

} // namespace clang::uegc
