//===- SummarizeLifetimes.cpp - Facts on what keeps and ends objects ------===//

#include "analysis/Summary.h"

namespace clang::uegc {

bool hasFlag(Unit &U, const Call &C, StringRef Name) {
  return llvm::any_of(C.Arguments, [&](const Expr *Argument) {
    return !isa<LambdaExpr>(strip(Argument)) &&
           StringRef(U.text(Argument)).contains(Name);
  });
}

bool usesCollector(Unit &U, const Call &C) {
  auto IsCollector = [&](const Expr *E) {
    return U.Types.isA(U.Read.classBehind(E), "FReferenceCollector");
  };
  return IsCollector(C.Base) || llvm::any_of(C.Arguments, IsCollector);
}

Sources rootedBy(Unit &U, const Call &C) {
  if (C.Name == "AddToRoot" && !U.Types.isInProject(C.Decl))
    return receiverOf(U, C);
  if (U.Is.has(C, Trait::CreatesObject) && hasFlag(U, C, "RF_MarkAsRootSet"))
    return U.Trace.sources(C.Whole);
  return {};
}

/// The class of an object as facts have it; any UObject if it is unknown.
static StringRef objectClass(Unit &U, const CXXRecordDecl *Class) {
  return U.Types.isObject(Class) ? U.Types.key(Class) : "UObject";
}

static void addCreated(Unit &U, const Function &F, const Call &C) {
  StringRef Node = U.Trace.site(C);
  const Expr *Outer = C.argument(C.Name.contains("Duplicate") ? 1 : 0);
  uint32_t Flags = Outer && isThis(U.Trace.unwrap(Outer)) ? Fact::OnThis : 0U;
  auto IsMade = [&](const Source &S) { return S.Node == Node; };
  if (hasFlag(U, C, "RF_Standalone"))
    Flags |= Fact::Strong;
  for (const VarDecl *Local : F.Locals)
    if (const Shape *Leaf = U.shapeOf(*Local).leaf();
        Leaf && Leaf->Kind != Shape::Raw &&
        llvm::any_of(U.Trace.sources(*Local), IsMade))
      Flags |= Leaf->Kind == Shape::Strong ? Fact::Strong : Fact::Weak;
  auto Holds = [&](const Expr *E) {
    return llvm::any_of(U.Trace.sources(E), IsMade) ||
           llvm::any_of(F.Stores, [&](const Store &S) {
             return S.Target && U.Trace.mayBeSame(S.Target, E) &&
                    llvm::any_of(U.Trace.sources(S.Value), IsMade);
           });
  };
  for (const Call *Other : F.Calls)
    if (Other->Base &&
        (Other->Name.starts_with("Register") ||
         (Other->Name == "SetFlags" && hasFlag(U, *Other, "RF_Standalone"))) &&
        Holds(Other->Base))
      Flags |= Fact::Strong;
    else if (Other->Base && U.Is.has(*Other, Trait::Destroys) &&
             Holds(Other->Base))
      U.add(Fact::Ended, Node, Other->Name, F.Key, Other->Loc);
  StringRef Class = objectClass(U, U.Read.classBehind(C.Whole));
  U.add(Fact::Created, Node, Class, F.Key, C.Loc, Flags);
  if (U.Types.isInProject(U.Read.classBehind(C.Whole)))
    for (const Source &S : U.Trace.sources(Outer))
      U.add(Fact::Flow, S.Node, U.Out.save(Class + "#outer"), F.Key, C.Loc);
}

/// To report `Stalls[I].Owner` is to report `Owner` and to take care of
/// `Stalls`.
static void addReported(Unit &U, const Function &F, const Expr *E,
                        SourceLocation Loc, unsigned Depth = 0) {
  constexpr unsigned LongestChain = 8;
  for (const Source &S : U.Trace.sources(E)) {
    U.add(Fact::Reported, S.Node, "", F.Key, Loc);
    const Expr *Base = U.Read.accessOrCallee(S.Origin).Base;
    if (Base && Depth < LongestChain &&
        !U.Types.isObject(U.Read.classBehind(Base)) && !isThis(Base))
      addReported(U, F, Base, Loc, Depth + 1);
  }
}

static void addEnded(Unit &U, const Function &F, const Expr *E, StringRef How,
                     uint32_t Flags = 0) {
  if (!E)
    return;
  StringRef Holder = U.Trace.holder(E);
  if (!Holder.empty())
    U.add(Fact::Ended, Holder, How, F.Key, E->getExprLoc(), Flags);
  else if (U.Trace.localIn(E) && How != "nullptr")
    for (const Source &S : U.Trace.sources(E))
      if (!isLambda(S.Node))
        U.add(Fact::Ended, S.Node, How, F.Key, E->getExprLoc(), Fact::Indirect);
}

static void addShared(Unit &U, const Function &F, const Call &C) {
  const CXXRecordDecl *Class = classOf(C.TypeArgument);
  if (!Class || C.IsConstruction)
    Class =
        U.shapeOf(C.argument(0)).Kind == Shape::Raw || C.Name == "MakeShareable"
            ? U.Read.classBehind(C.argument(0))
            : nullptr;
  if (!U.Types.isObject(Class))
    return;
  Sources Deleters = U.Trace.sources(C.argument(1));
  StringRef Deleter = Deleters.size() == 1 ? Deleters[0].Node : "";
  if (const CXXRecordDecl *Functor = classOf(U.Read.typeOf(C.argument(1)));
      Functor && !Functor->isLambda())
    Deleter = U.Out.save(U.Types.key(Functor) + "::operator()");
  U.add(Fact::Shared, U.Types.key(Class), Deleter, F.Key, C.Loc);
}

/// `Event.AddDynamic(this, &Handler)`, or `Event().AddLambda(Handler)`.
static void addWatches(Unit &U, const Function &F, const Call &C) {
  if (!C.Name.contains("Add"))
    return;
  Access Event = U.Read.accessOrCallee(C.Base);
  if (!isListed(Event.Name, Trait::TellsOfEnd))
    return;
  for (const Expr *Argument : C.Arguments)
    for (const Source &S : U.Trace.sources(Argument))
      if (S.Flags & Fact::Callable)
        U.add(Fact::Watches, S.Node, Event.Name, U.Types.key(F.Class), C.Loc);
}

static void addCall(Unit &U, const Function &F, const Call &C) {
  addWatches(U, F, C);
  bool Creates = U.Is.has(C, Trait::CreatesObject);
  if (Creates)
    addCreated(U, F, C);
  for (const Source &S : rootedBy(U, C))
    U.add(Fact::Root, S.Node,
          objectClass(U, Creates ? U.Read.classBehind(C.Whole)
                                 : U.receiverClass(C)),
          F.Key, C.Loc);
  if (U.Is.has(C, Trait::Unroots))
    for (const Source &S : receiverOf(U, C))
      U.add(Fact::Release, S.Node, objectClass(U, U.receiverClass(C)), F.Key,
            C.Loc);
  if (C.Name == "RegisterWithGameInstance")
    U.add(Fact::Kept, objectClass(U, U.receiverClass(C)), "is registered",
          F.Key, C.Loc);
  if (C.Name == "SetReadyToDestroy")
    for (const Source &S : receiverOf(U, C))
      U.add(Fact::Ended, S.Node, C.Name, F.Key, C.Loc);
  if (C.Name == "RegisterGCObject")
    U.add(Fact::Registered, U.Types.key(U.receiverClass(C)), "", F.Key, C.Loc);
  if (C.Name.starts_with("AddReferencedObject") || usesCollector(U, C)) {
    addReported(U, F, C.Base, C.Loc);
    for (const Expr *Argument : C.Arguments)
      addReported(U, F, Argument, C.Loc);
  }
  if (U.Is.has(C, Trait::MakesSmartPointer) ||
      (C.IsConstruction && wrapperNamed(C.Name).Kind == Wrapper::Smart))
    addShared(U, F, C);
  if (C.Base && !C.IsArrow && C.Name != "Get" &&
      U.shapeOf(C.Base).Kind == Shape::Strong)
    U.add(Fact::StrongUse, U.Trace.holder(C.Base), "", F.Key, C.Loc);
  bool Stores =
      C.Name.equals_insensitive("Reset") && U.shapeOf(C.argument(0)).isLeaf();
  if (U.Is.has(C, Trait::Ends) && !Stores) {
    addEnded(U, F, C.Base, C.Name,
             U.parentOf(C.Whole) == F.Body ? 0U : Fact::Conditional);
    for (const Expr *Argument : C.Arguments)
      addEnded(U, F, Argument, C.Name, Fact::Indirect);
  }
}

void summarizeLifetimes(Unit &U, const Function &F) {
  if (!F.Lambda && F.name() == "NotifyUObjectDeleted")
    U.add(Fact::Watches, F.Key, F.name(), U.Types.key(F.Class),
          F.Decl->getLocation());
  for (const Call *C : F.Calls)
    addCall(U, F, *C);
  for (const Store &S : F.Stores)
    if (S.Target && U.shapeOf(S.Value).find(Shape::Strong))
      U.add(Fact::StrongUse, U.Trace.holder(S.Target), "", F.Key,
            S.Value->getExprLoc());
  for (const Expr *E : F.Exprs)
    if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E))
      addEnded(U, F, Delete->getArgument(), "delete");
    else if (Operation Op = U.Read.operation(E);
             Op.Kind == OO_Equal && isNull(Op.Right) && !F.isConstructor())
      if (QualType Type = U.Read.typeOf(Op.Left);
          Type.isNull() || !Type->isArithmeticType())
        addEnded(U, F, Op.Left, "nullptr",
                 U.parentOf(E) == F.Body ? 0U : Fact::Conditional);
}

} // namespace clang::uegc
