//===- WeakPlaces.cpp - Which weak pointer an expression uses -------------===//

#include "analysis/WeakPlaces.h"

namespace clang::uegc {

bool isWeak(Unit &U, const Expr *E, bool Shared) {
  StringRef Name = nameOf(U.Read.typeOf(E));
  Wrapper Kind = wrapperNamed(Name).Kind;
  return Kind == Wrapper::Weak ||
         (Shared && Kind == Wrapper::SmartWeak && Name != "TSharedFromThis");
}

bool pointsAtWeak(Unit &U, const Expr *E) {
  QualType Type = U.Read.typeOf(E);
  return !Type.isNull() && Type->isPointerType() &&
         wrapperOf(Type->getPointeeType()).Kind == Wrapper::Weak;
}

std::string spellingOf(Unit &U, const Expr *Pointer) {
  Access A = U.Read.access(Pointer);
  bool IsBare = A.Decl && (!A.Base || isThis(A.Base));
  return (pointsAtWeak(U, Pointer) ? "*" : "") +
         (IsBare ? A.Name.str() : U.text(Pointer));
}

const Expr *directlyWeak(Unit &U, const Expr *E, bool Shared) {
  E = strip(E);
  if (!E || isWeak(U, E, Shared))
    return E;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
    return directlyWeak(U, Cast->getSubExpr(), Shared);
  const Call *C = U.Read.call(E);
  if (C && !C->IsArrow && isOneOf(C->Name, {"Get", "GetObject", "Pin", "lock"}))
    return directlyWeak(U, C->Base, Shared);
  if (C && isOneOf(C->Name, {"Get", "Pin"}) && pointsAtWeak(U, C->Base))
    return strip(C->Base);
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

const Expr *dereferencedBy(Unit &U, const Expr &E) {
  if (Access A = U.Read.access(&E))
    return A.IsArrow ? A.Base : nullptr;
  Operation Op = U.Read.operation(&E);
  return Op.isUnary(OO_Star) ? Op.Left : nullptr;
}

/// What \p E is bound to, if it is a local reference; else \p E.
static const Expr *referent(const Expr *E) {
  const VarDecl *Local = localOf(E);
  return Local && !isa<ParmVarDecl>(Local) && Local->hasInit() &&
                 Local->getType()->isReferenceType()
             ? Local->getInit()
             : E;
}

std::pair<const VarDecl *, std::string> fixedElementOf(Unit &U,
                                                       const Expr *Pointer) {
  Operation Op = U.Read.operation(strip(referent(Pointer)));
  if (Op.Kind != OO_Subscript ||
      !isa_and_nonnull<IntegerLiteral>(strip(Op.Right)))
    return {};
  return {localOf(Op.Left), "[" + U.text(Op.Right) + "]"};
}

StringRef weakNode(Unit &U, const Expr *Pointer) {
  if (auto [List, Subscript] = fixedElementOf(U, Pointer);
      isa_and_nonnull<ParmVarDecl>(List))
    if (Sources Whole = U.Trace.sources(*List); !Whole.empty())
      return U.Out.save(Whole.front().Node + Subscript);
  if (const Call *Getter = U.Read.call(referent(Pointer));
      Getter && !U.Trace.callee(*Getter).empty())
    return U.Trace.result(U.Trace.callee(*Getter));
  if (localOf(Pointer) ? !isa<ParmVarDecl>(localOf(Pointer))
                       : !U.Read.access(Pointer))
    return {};
  Sources Found = U.Trace.sources(Pointer);
  return Found.empty() ? "" : Found.front().Node;
}

StringRef listOf(Unit &U, const Function &F, const Expr *Pointer) {
  const VarDecl *Local = localOf(Pointer);
  const Call *Visit = F.Lambda && isa_and_nonnull<ParmVarDecl>(Local)
                          ? U.Read.call(U.parentExpr(F.Lambda))
                          : nullptr;
  if (const Expr *Bound = referent(Pointer);
      Bound != Pointer && !U.Read.rangeOf(*Local))
    return listOf(U, F, Bound);
  const Expr *List = Visit   ? Visit->Base
                     : Local ? U.Read.rangeOf(*Local)
                             : U.Trace.container(Pointer);
  return U.shapeOf(List).Kind == Shape::Container ? U.Trace.holder(List) : "";
}

} // namespace clang::uegc
