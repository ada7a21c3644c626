//===- SummarizeHazards.cpp - What only the game thread may do ------------===//

#include "analysis/Guards.h"
#include "analysis/Summary.h"
#include "analysis/Uses.h"
#include "analysis/WeakTests.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace clang::uegc {
namespace {

struct Hazard {
  /// Of several on a line, the highest is kept.
  enum RankTy : uint8_t {
    None,
    Read,
    Write,
    Weak,
    Creation,
    Engine
  } Rank = None;
  std::string What = "";
  const Expr *On = nullptr;
  SourceLocation Loc = {};
  StringRef Member = "";

  uint32_t excuses() const {
    if (Rank <= Write)
      return Fact::Locked | Fact::Parallel | Fact::Awaited | Fact::Undisturbed;
    if (Rank == Weak)
      return Fact::GcBlocked | Fact::Parallel | Fact::Awaited |
             Fact::Undisturbed;
    return Rank == Creation ? Fact::GcBlocked : 0U;
  }
};

} // namespace

/// Whether the pointer \p E is only printed.
static bool isLogged(Unit &U, const Expr *E) {
  const Call *Around = U.Read.call(U.parentExpr(E));
  return Around && isFromMacro(U, *Around, "UE_LOG");
}

static Hazard hazardOfCall(Unit &U, const Call &C) {
  auto Make = [&](Hazard::RankTy Rank, const Twine &What) {
    return Hazard{Rank, What.str(), C.Base, C.Loc};
  };
  if (U.Is.has(C, Trait::GameThreadOnly))
    return Make(Hazard::Engine, C.Name == "MakeTDecl"
                                    ? "a Slate widget is created"
                                    : "'" + C.Name + "' is called");
  if (C.Base && U.Is.has(C, Trait::RunsDelegate) &&
      U.Types.isA(C.Class, "FScriptDelegate"))
    return Make(Hazard::Engine,
                "the dynamic delegate '" + U.text(C.Base) + "' is run");
  if (U.Is.has(C, Trait::CreatesObject))
    return Make(Hazard::Creation, "'" + C.Name + "' creates an object");
  const CXXRecordDecl *Made =
      C.IsConstruction ? C.Class
      : C.Name == "UegcNew" || U.Is.has(C, Trait::MakesSmartPointer)
          ? classOf(C.TypeArgument)
          : nullptr;
  if (U.Types.isA(Made, "FGCObject") &&
      !U.Types.isA(U.functionOf(C.Whole)->Class, nameOf(Made)))
    return Make(Hazard::Creation,
                "the FGCObject '" + nameOf(Made) + "' is created");
  if (C.Name == "Get" && !C.IsArrow && U.shapeOf(C.Base).Kind == Shape::Weak &&
      !isLogged(U, C.Whole))
    return Make(Hazard::Weak,
                "the weak pointer '" + U.text(C.Base) + "' is resolved");
  return {};
}

static bool isThreadSafe(Unit &U, const ValueDecl &Member) {
  QualType Type = U.Read.typeOf(Member);
  if (Type.isNull() || Type.isConstQualified() || Type.isVolatileQualified())
    return true;
  QualType Pointee = pointeeOf(Type);
  StringRef Name = nameOf(Pointee.isNull() ? Type : Pointee);
  Wrapper Kind = wrapperNamed(Name).Kind;
  auto IsLock = [](const Shape &Part) {
    return Part.Via.Kind == Wrapper::Lock;
  };
  return Kind == Wrapper::Atomic || Kind == Wrapper::Lock ||
         U.shapeOf(Member).find(IsLock, /*InStructs=*/true) ||
         Name.contains("ThreadSafe") || Name.ends_with("Queue") ||
         Name.ends_with("Pipe") || isOneOf(Name, {"FEvent", "FEventRef"});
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

static Hazard hazardOf(Unit &U, const Expr &E) {
  if (const Call *C = U.Read.call(&E))
    return hazardOfCall(U, *C);
  Access A = U.Read.access(&E);
  if (!A.Base)
    return {};
  if (A.IsArrow && U.shapeOf(A.Base).Kind == Shape::Weak)
    return {Hazard::Weak,
            "the weak pointer '" + U.text(A.Base) + "' is resolved", A.Base,
            A.Loc};
  const auto *Member = dyn_cast_or_null<FieldDecl>(A.Decl);
  if (!U.Types.isObject(A.Class) ||
      (Member ? isThreadSafe(U, *Member)
              : A.Decl || U.isCallee(E) || U.Is.has(A, Trait::ThreadSafe)))
    return {};
  if (isNew(U, A.Base))
    return {};
  Operation Around = U.Read.operation(U.parentExpr(&E));
  if ((isPinned(U, A.Base) || isImmortal(U, A.Base)) &&
      !(Around.writesLeft() && strip(Around.Left) == &E))
    return {};
  return {usageOf(U, E) >= Usage::Replaced ? Hazard::Write : Hazard::Read,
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

void summarizeHazards(Unit &U, const Function &F) {
  std::optional<Guards> Held;
  llvm::MapVector<unsigned, Hazard> ByLine;
  for (const Expr *E : F.Exprs) {
    Hazard Found = hazardOf(U, *E);
    if (Found.Rank == Hazard::None)
      continue;
    if (!Held)
      Held.emplace(U, F);
    if (Held->at(*E) & (Found.excuses() | Fact::OnGameThread))
      continue;
    if (Hazard &Kept = ByLine[U.locate(Found.Loc).Line]; Found.Rank > Kept.Rank)
      Kept = std::move(Found);
  }
  // In a function that a worker merely calls, doing the same again is no new
  // mistake.
  bool IsHelper = !F.Lambda && !isEnteredOnWorker(U, F);
  llvm::StringSet<> Said[2];
  for (const auto &[Line, Found] : ByLine) {
    bool Writes = Found.Rank == Hazard::Write;
    if (IsHelper && !Said[Writes].insert(Found.What).second)
      continue;
    U.add(Fact::Hazard, F.Key, U.Out.save(Found.What), startOf(U, Found.On),
          Found.Loc, Found.excuses());
    if (Found.Rank > Hazard::Write)
      continue;
    Sources Objects = U.Trace.sources(Found.On);
    U.add(Fact::Touched, Found.Member,
          Objects.size() == 1 ? Objects[0].Node : "", F.Key, Found.Loc,
          Writes ? Fact::Stored : 0U);
  }
}

} // namespace clang::uegc
