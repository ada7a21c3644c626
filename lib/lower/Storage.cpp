//===- Storage.cpp - Where plain structs and hidden objects stay ----------===//

#include "lower/Captures.h"
#include "lower/Lowering.h"

namespace clang::uegc {

/// Whether the `new` expression \p E goes straight into a smart pointer.
static bool isAdopted(Unit &U, const Expr &E) {
  const Call *Around = U.Read.call(U.parentExpr(&E));
  return Around && (U.Is.has(*Around, Trait::MakesSmartPointer) ||
                    (Around->IsConstruction &&
                     wrapperNamed(Around->Name).Kind == Wrapper::Smart));
}

static void addKeep(Lowering &L, const Expr &E) {
  Unit &U = L.U;
  auto Keep = [&](QualType Type, SourceLocation Loc, bool IsOwned = false) {
    forEachReference(U, U.shapeOf(Type), {}, [&](const Reference &Held) {
      if (Held.Kind == Reference::Part && Held.Way != Reference::Owning)
        L.add(&E, Loc,
              op::Keep{instance(Held.Target),
                       IsOwned ? op::Keep::InSmartPointer : op::Keep::OnHeap});
    });
  };
  const Call *C = U.Read.call(&E);
  const auto *Cast = dyn_cast<ExplicitCastExpr>(&E);
  if (QualType Made = U.Read.allocatedBy(&E); !Made.isNull()) {
    Keep(Made, E.getBeginLoc(), isAdopted(U, E));
  } else if (C && (U.Is.has(*C, Trait::MakesSmartPointer) ||
                   C->Name == "MakeTDecl")) {
    Keep(C->TypeArgument, C->Loc, C->Name != "MakeTDecl");
  } else if (Cast && Cast->getTypeAsWritten()->isPointerType()) {
    // Memory from an allocator or from another language's runtime.
    const Call *From = U.Read.call(Cast->getSubExpr());
    if (From && (From->Name.contains_insensitive("alloc") ||
                 From->Name.contains_insensitive("new")))
      Keep(Cast->getTypeAsWritten()->getPointeeType(), E.getBeginLoc());
  }
  const VarDecl *Local = L.F.Lambda ? localOf(&E) : nullptr;
  if (Local && !L.F.declares(*Local) && !isByReference(U, L.F, *Local))
    if (const Shape *Held = U.shapeOf(*Local).find(Shape::Struct);
        Held && U.Types.isInProject(Held->Class))
      L.add(&E, L.F.Lambda->getBeginLoc(),
            op::Keep{U.Trace.self(Held->Class), op::Keep::Captured});
}

/// The struct that \p E takes a behavior tree's memory for, if it does.
static QualType nodeMemoryOf(Unit &U, const Expr &E) {
  const Call *C = U.Read.call(&E);
  if (C && U.Is.has(*C, Trait::GivesNodeMemory))
    return C->TypeArgument;
  const Expr *From = U.Trace.unwrap(&E);
  const auto *New = dyn_cast<CXXNewExpr>(&E);
  if (New && New->getNumPlacementArgs())
    From = U.Trace.unwrap(New->getPlacementArg(0));
  // The engine's overrides call their parameter so.
  return From != &E && nameOf(localOf(From)) == "NodeMemory"
             ? pointeeOf(U.Read.typeOf(&E))
             : QualType();
}

static void addNodeMemory(Lowering &L, const Expr &E) {
  Unit &U = L.U;
  const Shape &Memory = U.shapeOf(nodeMemoryOf(U, E));
  if (Memory.Kind != Shape::Struct || !U.Types.isInProject(Memory.Class))
    return;
  L.add(&E, op::Keep{U.Trace.self(Memory.Class)});
  if (Memory.RawLeaf)
    L.add(&E, op::Hide{op::Hide::InNodeMemory, U.Trace.self(Memory.Class),
                       Memory.ClassName});
}

/// The member or global behind \p E, if its type shows no object and no struct.
static Node opaqueHolderOf(Unit &U, const Expr *E) {
  const auto *Holder =
      dyn_cast_or_null<ValueDecl>(U.Read.access(U.Trace.container(E)).Decl);
  if (!U.Types.isInProject(Holder) || U.Trace.localIn(E) ||
      U.shapeOf(*Holder).leaf())
    return {};
  const Shape *Inner = &U.shapeOf(*Holder);
  while (Inner->Kind != Shape::Struct && !Inner->Parts.empty())
    Inner = Inner->Parts.back();
  return !Inner->Type.isNull() &&
                 (Inner->Type->isVoidType() || (Inner->Type->isIntegerType() &&
                                                !Inner->Type->isBooleanType()))
             ? U.Trace.holder(E)
             : Node();
}

void lowerStorage(Lowering &L) {
  Unit &U = L.U;
  for (const Expr *E : L.F.Exprs) {
    addKeep(L, *E);
    addNodeMemory(L, *E);
    const auto *New = dyn_cast<CXXNewExpr>(E);
    if (!New || !New->getNumPlacementArgs() ||
        !U.shapeOf(New->getAllocatedType()).RawLeaf)
      continue;
    if (Node Bytes =
            opaqueHolderOf(U, U.Trace.onlyValueOf(New->getPlacementArg(0))))
      L.add(E, op::Hide{op::Hide::InBytes, Bytes,
                        U.shapeOf(New->getAllocatedType()).ClassName});
  }
  for (const Store &S : L.F.Stores)
    if (const CXXRecordDecl *Class =
            U.Read.classBehind(U.Trace.unwrap(S.Value));
        S.Target && U.Types.isObject(Class))
      if (Node Holder = opaqueHolderOf(U, S.Target))
        L.add(S.Value, op::Hide{op::Hide::AsNumber, Holder, nameOf(Class),
                                nodesOf(U.Trace.sources(S.Value))});
}

} // namespace clang::uegc
