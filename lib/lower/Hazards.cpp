//===- Hazards.cpp - What only the game thread may do ---------------------===//

#include "lower/Captures.h"
#include "lower/Lowering.h"
#include "syntax/Uses.h"
#include "llvm/ADT/MapVector.h"

namespace clang::uegc {

namespace {
struct Found {
  op::Hazard::KindTy Kind;
  std::string What;
  const Expr *On;
  SourceLocation Loc;
  Node Member = {};
  bool IsBarred = false;
};
using MaybeFound = std::optional<Found>;
} // namespace

/// Whether the pointer \p E is only printed.
static bool isLogged(Unit &U, const Expr *E) {
  const Call *Around = U.Read.call(U.parentExpr(E));
  return Around && isFromMacro(U, Around->Whole->getEndLoc(), "UE_LOG");
}

static bool runsScript(Unit &U, const Call &C) {
  const FunctionDecl *Callee = C.function();
  const Annotation *Mark =
      Callee ? U.Types.Marks.of(*Callee->getCanonicalDecl()) : nullptr;
  // UHT generates `IFoo::Execute_Bar` for each function of an interface.
  if (!Mark)
    return isListed(C.Name, Trait::RunsScript) &&
           (U.Is.has(C, Trait::RunsScript) || U.Types.isInterface(C.Class));
  return (Mark->has("BlueprintImplementableEvent") ||
          Mark->has("BlueprintNativeEvent")) &&
         !Mark->has("BlueprintThreadSafe");
}

/// The FGCObject that a \p Class is, or has in place; else null.
static const CXXRecordDecl *gcObjectIn(Unit &U, const CXXRecordDecl *Class) {
  if (!Class || U.Types.isObject(Class) || !Class->hasDefinition())
    return nullptr;
  auto IsOne = [&](const Shape &S) {
    return S.Kind == Shape::Struct && U.Types.isA(S.Class, "FGCObject");
  };
  const Shape &Whole = U.shapeOf(U.AST.getCanonicalTagType(Class));
  if (Whole.Kind != Shape::Struct || IsOne(Whole))
    return IsOne(Whole) ? Class : nullptr;
  for (const Shape *Part : Whole.Parts)
    if (Part->Kind == Shape::Struct && Part != &Whole)
      if (const CXXRecordDecl *Inner = gcObjectIn(U, Part->Class))
        return Inner;
  return nullptr;
}

/// What finds, loads or makes objects, or runs a Blueprint.
static MaybeFound barredCall(Unit &U, const Call &C) {
  auto Make = [&](op::Hazard::KindTy Kind, const Twine &What) {
    return Found{Kind, What.str(), C.Base, C.Loc, {}, /*IsBarred=*/true};
  };
  if (runsScript(U, C))
    return Make(op::Hazard::Script, "'" + C.Name + "' is called");
  if (U.Is.has(C, Trait::Loads) || U.Is.has(C, Trait::SpawnsObject))
    return Make(op::Hazard::Engine, "'" + C.Name + "' is called");
  if (U.Is.has(C, Trait::CreatesObject))
    return Make(op::Hazard::Creation, "'" + C.Name + "' creates an object");
  if (U.Is.has(C, Trait::Finds))
    return Make(op::Hazard::Lookup, "'" + C.Name + "' looks an object up");
  if (C.Name == "Get" && !C.IsArrow && U.shapeOf(C.Base).Kind == Shape::Soft)
    return Make(op::Hazard::Lookup,
                "the soft pointer '" + U.text(C.Base) + "' is resolved");
  return std::nullopt;
}

static MaybeFound hazardOfCall(Unit &U, const Call &C) {
  auto Make = [&](op::Hazard::KindTy Kind, const Twine &What) {
    return Found{Kind, What.str(), C.Base, C.Loc};
  };
  if (MaybeFound Barred = barredCall(U, C))
    return Barred;
  const Function &In = *U.functionOf(C.Whole);
  // A scene proxy is the render thread's copy of its component.
  if (C.Base && !U.Types.isInProject(C.Decl) &&
      U.Types.isActorOrComponent(C.Class) &&
      U.Types.isA(In.Class, "FPrimitiveSceneProxy") &&
      !U.Is.has(C, Trait::ThreadSafe))
    return Make(op::Hazard::Engine, "'" + C.Name + "' is called");
  if (U.Is.has(C, Trait::GameThreadOnly))
    return Make(op::Hazard::Engine, C.Name == "MakeTDecl"
                                        ? "a Slate widget is created"
                                        : "'" + C.Name + "' is called");
  if (U.Is.has(C, Trait::SceneQuery))
    return Make(op::Hazard::SceneQuery, "'" + C.Name + "' is called");
  if (C.Base && U.Is.has(C, Trait::RunsDelegate) &&
      U.Types.isA(C.Class, "FScriptDelegate"))
    return Make(op::Hazard::Engine,
                "the dynamic delegate '" + U.text(C.Base) + "' is run");
  const CXXRecordDecl *Made =
      C.IsConstruction ? C.Class
      : C.Name == "UegcNew" || U.Is.has(C, Trait::MakesSmartPointer)
          ? classOf(C.TypeArgument)
          : nullptr;
  if (const CXXRecordDecl *Registered = gcObjectIn(U, Made);
      Registered && !U.Types.isA(In.Class, nameOf(Made)))
    return Make(op::Hazard::Creation,
                "the FGCObject '" + nameOf(Registered) + "' is created");
  if (C.Name == "Get" && !C.IsArrow && U.shapeOf(C.Base).Kind == Shape::Weak &&
      !isLogged(U, C.Whole))
    return Make(op::Hazard::Weak,
                "the weak pointer '" + U.text(C.Base) + "' is resolved");
  return std::nullopt;
}

static bool isThreadSafe(Unit &U, const ValueDecl &Member) {
  QualType Type = U.Read.typeOf(Member);
  if (Type.isNull())
    return false;
  if (Type.isConstQualified() || Type.isVolatileQualified())
    return true;
  QualType Pointee = pointeeOf(Type);
  QualType Held = Pointee.isNull() ? Type : Pointee;
  StringRef Name = nameOf(Held);
  Wrapper Kind = wrapperNamed(Name).Kind;
  auto IsShared = [](const Shape &Part) {
    return Part.Via.Kind == Wrapper::Lock || Part.Via.Kind == Wrapper::Atomic;
  };
  if (Kind == Wrapper::Atomic || Kind == Wrapper::Lock ||
      U.shapeOf(Held).find(IsShared, /*InStructs=*/true))
    return true;
  return !U.Types.isInProject(classOf(Held)) &&
         (Name.contains("ThreadSafe") || Name.ends_with("Queue") ||
          Name.ends_with("Pipe") || isOneOf(Name, {"FEvent", "FEventRef"}));
}

static bool isPinned(Unit &U, const Expr *Object) {
  const VarDecl *Local = localOf(U.Trace.unwrap(Object));
  ArrayRef<const Expr *> Values =
      Local ? U.Trace.valuesOf(*Local) : ArrayRef(Object);
  return llvm::any_of(Values, [&](const Expr *Value) {
    const Call *C = U.Read.call(Value);
    return C && C->Name == "Pin";
  });
}

static MaybeFound hazardOf(Unit &U, const Expr &E) {
  if (const Call *C = U.Read.call(&E))
    return hazardOfCall(U, *C);
  Access A = U.Read.access(&E);
  if (!A.Base)
    return std::nullopt;
  if (A.IsArrow && U.shapeOf(A.Base).Kind == Shape::Weak)
    return Found{op::Hazard::Weak,
                 "the weak pointer '" + U.text(A.Base) + "' is resolved",
                 A.Base, A.Loc};
  const auto *Member = dyn_cast_or_null<FieldDecl>(A.Decl);
  if (!U.Types.isObject(A.Class) ||
      (Member ? isThreadSafe(U, *Member)
              : A.Decl || U.isCallee(E) || U.Is.has(A, Trait::ThreadSafe)) ||
      isNew(U, A.Base))
    return std::nullopt;
  Operation Around = U.Read.operation(U.parentExpr(&E));
  if ((isPinned(U, A.Base) || isImmortal(U, A.Base)) &&
      !(Around.writesLeft() && strip(Around.Left) == &E))
    return std::nullopt;
  return Found{
      usageOf(U, E) >= Usage::Replaced ? op::Hazard::Write : op::Hazard::Read,
      ("the member '" + A.Name + "' of a '" + nameOf(A.Class) + "' is used")
          .str(),
      A.Base, A.Loc, U.Trace.nodeOf(A)};
}

/// The variable that an expression such as `A->B.C()` starts with.
static StringRef startOf(Unit &U, const Expr *E) {
  while ((E = U.Trace.container(E)) && !localOf(E)) {
    const Call *C = U.Read.call(E);
    E = C ? C->Base : U.Read.access(E).Base;
  }
  return E ? nameOf(localOf(E)) : "this";
}

/// The lambda has its own share of an FGCObject that its function has made.
static void lowerShares(Lowering &L) {
  Unit &U = L.U;
  llvm::SmallPtrSet<const VarDecl *, 2> Seen;
  forEachOuterUse(U, L.F, [&](const VarDecl *Local, const Expr *) {
    if (!Local || !Seen.insert(Local).second || isByReference(U, L.F, *Local) ||
        U.shapeOf(*Local).Kind != Shape::Owning)
      return;
    const CXXRecordDecl *Class = U.shapeOf(*Local).Class;
    const Call *Maker = U.Read.call(Local->getInit());
    if (Maker && U.Is.has(*Maker, Trait::MakesSmartPointer) &&
        gcObjectIn(U, Class))
      L.add(nullptr, L.F.Lambda->getBeginLoc(),
            op::Hazard{op::Hazard::Release,
                       U.Out.save("the last reference to the FGCObject '" +
                                  nameOf(Local) + "' may be dropped"),
                       nameOf(Local),
                       {},
                       U.Trace.self(Class)});
  });
}

void lowerHazards(Lowering &L) {
  Unit &U = L.U;
  if (L.F.Lambda)
    lowerShares(L);
  if (L.F.Lambda && L.F.Lambda->getCallOperator()->getNumParams())
    for (const Expr *E : L.F.Exprs)
      if (const Call *C = U.Read.call(E);
          C ? U.Is.has(*C, Trait::Inserts) || U.Is.has(*C, Trait::Mutates)
            : U.Read.operation(E).writesLeft())
        L.add(E, E->getBeginLoc(), op::Write{});
  for (const Expr *E : L.F.Exprs)
    if (MaybeFound One = hazardOf(U, *E)) {
      Sources Objects = One->Member ? U.Trace.sources(One->On) : Sources();
      Node Object = Objects.size() == 1 ? Objects[0].From : Node();
      if (One->Kind == op::Hazard::Weak)
        Object = U.Trace.self(U.shapeOf(One->On).Class);
      L.add(E, One->Loc,
            op::Hazard{One->Kind, U.Out.save(One->What), startOf(U, One->On),
                       One->Member, Object, One->IsBarred});
    }
}

} // namespace clang::uegc
