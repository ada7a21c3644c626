//===- SummarizeCalls.cpp - Facts on calls, and on where objects go -------===//

#include "analysis/Guards.h"
#include "analysis/Summary.h"

namespace clang::uegc {

Sources receiverOf(Unit &U, const Call &C) {
  if (C.Base)
    return U.Trace.sources(C.Base);
  if (const CXXRecordDecl *Class = U.receiverClass(C))
    return {{U.Trace.self(Class), C.Whole, Fact::Raw}};
  return {};
}

static bool isWeak(const Shape &S) {
  const Shape *Leaf = S.leaf();
  return Leaf && (Leaf->Kind == Shape::Weak || Leaf->Kind == Shape::Soft);
}

/// A key or a count on its way into a container of objects.
static bool isNoObject(Unit &U, const Expr *Origin) {
  Access Constant = U.Read.access(Origin);
  return !U.Read.typeOf(Origin).isNull() ||
         (Constant && !Constant.Base &&
          (!Constant.Qualifier.empty() || Constant.Name.contains('_')));
}

/// Whether a test around \p Value shows that it is a native class.
static bool isShownNative(Unit &U, const Expr *Value) {
  auto Shows = [&](const Expr &Atom, bool Holds) {
    const Call *C = U.Read.call(&Atom);
    Access Test = U.Read.accessOrCallee(&Atom);
    return Test.Base && U.text(Test.Base) == U.text(Value) &&
           (Holds ? Test.Name == "IsNative" ||
                        (C && hasFlag(U, *C, "CLASS_Native"))
                  : Test.Name == "ClassGeneratedBy");
  };
  for (const Stmt *Inner = strip(Value); Inner; Inner = U.parentOf(Inner))
    if (const auto *If = dyn_cast_or_null<IfStmt>(U.parentOf(Inner));
        If && If->getThen() == Inner && implies(U, If->getCond(), true, Shows))
      return true;
  return false;
}

/// Fact::Made, Loaded or Whole, where \p Origin gives such an object.
static uint32_t provenance(Unit &U, const Expr *Origin) {
  Access A = U.Read.accessOrCallee(Origin);
  if (const Call *C = U.Read.call(Origin); C && (!A.Base || isThis(A.Base))) {
    A.Class = U.receiverClass(*C);
    if (U.Is.has(A, Trait::ReturnsWhole))
      return Fact::Whole;
  }
  // Structs and enums that code finds in memory are native ones.
  if (U.Is.has(A, Trait::FindsByPath) && findsType(A))
    return 0;
  if (U.Read.call(Origin) &&
      (U.Is.has(A, Trait::CreatesObject) || U.Is.has(A, Trait::IsFactory)))
    return Fact::Made;
  return U.Is.has(A, Trait::GivesAsset) ? Fact::Loaded : 0U;
}

static void addFlow(Unit &U, const Function &F, const Expr *Value, StringRef To,
                    QualType ToType, uint32_t Flags) {
  const Shape &From = U.shapeOf(Value);
  if (!From.Type.isNull() && From.Type->isArithmeticType() &&
      !isa<ExplicitCastExpr>(strip(Value)))
    return;
  if (From.ClassName == "UClass" && isShownNative(U, Value)) {
    U.add(Fact::Flow, Immortal, To, F.Key, Value->getExprLoc(), Flags);
    return;
  }
  if (isWeak(From) || isWeak(U.shapeOf(ToType)))
    Flags |= Fact::Weak;
  if (U.shapeOf(U.Trace.unwrap(Value)).Kind == Shape::Soft)
    Flags |= Fact::Loaded;
  bool TakesObjects = U.Trace.contentOf(ToType) & Fact::Raw;
  for (const Source &S : U.Trace.sources(Value)) {
    if (!(S.Flags & Fact::Raw) && (!TakesObjects || isNoObject(U, S.Origin)))
      continue;
    U.add(Fact::Flow, S.Node, To, F.Key, Value->getExprLoc(),
          Flags | (S.Node == Immortal ? 0U : provenance(U, S.Origin)));
    if (!ToType.isNull() && ToType->isVoidPointerType())
      U.add(Fact::Flow, S.Node, Unseen, F.Key, Value->getExprLoc());
  }
}

bool isEnteredOnWorker(Unit &U, const Function &F) {
  const auto *Defined = dyn_cast<FunctionDecl>(F.Decl);
  if (!Defined || !U.Is.has(*Defined, Trait::EnteredOnWorker))
    return false;
  // Other output devices get their lines from a queue.
  return !U.Types.isA(F.Class, "FOutputDevice") || F.name() != "Serialize" ||
         llvm::any_of(F.Class->methods(), [](const CXXMethodDecl *Method) {
           return nameOf(Method) == "CanBeUsedOnAnyThread";
         });
}

static void addFunction(Unit &U, const Function &F) {
  const auto *Defined = dyn_cast<FunctionDecl>(F.Decl);
  if (!Defined && F.Calls.empty())
    return;
  uint32_t Flags = F.isConstructor() ? Fact::Constructor : 0U;
  if (llvm::all_of(F.Exprs, [&](const Expr *E) {
        const Call *C = U.Read.call(E);
        return !isa<CXXDeleteExpr>(E) &&
               (!C || U.Is.has(*C, Trait::KeepsNothing));
      }))
    Flags |= Fact::DoesNothing;
  if (isa<CXXDestructorDecl>(F.Decl))
    Flags |= Fact::Destructor;
  if (isEnteredOnWorker(U, F))
    Flags |= Fact::Worker;
  U.add(Fact::Function, F.Key, U.Types.key(F.Class),
        F.Parent ? F.Parent->Key : "",
        F.Lambda ? F.Lambda->getBeginLoc() : F.Decl->getLocation(), Flags);
  const auto *Method = dyn_cast<CXXMethodDecl>(F.Decl);
  if (!Method)
    return;
  for (const CXXMethodDecl *Base :
       Method->getCanonicalDecl()->overridden_methods()) {
    StringRef Key = U.Types.key(Base);
    for (const ParmVarDecl *Parameter : Method->parameters())
      if (uint32_t Content = U.Trace.contentOf(Parameter->getType());
          Content && U.Types.isInProject(Base))
        U.add(Fact::Flow,
              U.Trace.parameter(Key, Parameter->getFunctionScopeIndex()),
              U.Trace.parameter(F.Key, Parameter->getFunctionScopeIndex()),
              F.Key, Parameter->getLocation(), Content & Fact::Callable);
  }
}

bool isImmortal(Unit &U, const Expr *E) {
  Sources Found = U.Trace.sources(E);
  return !Found.empty() && llvm::all_of(Found, [](const Source &S) {
    return S.Node == Immortal;
  });
}

bool isNew(Unit &U, const Expr *E) {
  Sources Found = U.Trace.sources(E);
  return !Found.empty() && llvm::all_of(Found, [&](const Source &S) {
    const Call *Made = U.Read.call(S.Origin);
    return Made && U.Is.has(*Made, Trait::CreatesObject) &&
           U.functionOf(S.Origin) == U.functionOf(strip(E));
  });
}

/// Whether no other thread can be changing the object that \p C is called on.
static bool isUndisturbed(Unit &U, const Call &C) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.function());
  return Method && U.Types.isObject(C.Class) &&
         (isNew(U, C.Base) || (Method->isConst() && isImmortal(U, C.Base)));
}

/// The field that `SNew(SWidget).Name(X)` sets, in a widget of the project;
/// else empty.
static StringRef slateArgumentOf(Unit &U, const Call &C) {
  const Call *First = C.Arguments.size() == 1 ? U.Read.call(C.Base) : nullptr;
  while (First && First->Base)
    First = U.Read.call(First->Base);
  const CXXRecordDecl *Widget = nullptr;
  if (First && First->Name == "MakeTDecl")
    Widget = classOf(First->TypeArgument);
  else if (First && First->IsConstruction && First->Name == "FArguments")
    Widget = dyn_cast<CXXRecordDecl>(First->Class->getDeclContext());
  return U.Types.isInProject(Widget)
             ? U.Out.save(U.Types.key(Widget) + "::FArguments::_" + C.Name)
             : "";
}

static void addCall(Unit &U, const Function &F, const Call &C,
                    const Guards &Held) {
  if (StringRef Field = slateArgumentOf(U, C); !Field.empty())
    addFlow(U, F, C.argument(0), Field, QualType(), 0);
  StringRef Callee = U.Trace.callee(C);
  if (!Callee.empty())
    U.add(Fact::Call, F.Key, Callee,
          U.Types.isInProject(C.Class) ? U.Types.key(C.Class) : "", C.Loc,
          Held.at(*C.Whole) | (isUndisturbed(U, C) ? Fact::Undisturbed : 0U) |
              (isThis(C.Base) ? Fact::OnThis : 0U) |
              (C.Base && C.Qualifier.empty() ? Fact::Dispatched : 0U));
  else if (U.Trace.container(C.Whole) != C.Whole ||
           U.Is.has(C, Trait::Inserts) || U.Is.has(C, Trait::KeepsNothing) ||
           U.Is.has(C, Trait::TestsValidity))
    return;
  const FunctionDecl *Declared = C.function();
  // A delegate neither keeps the object that it is bound to, nor gives it out.
  for (auto [Index, Argument] : llvm::drop_begin(
           llvm::enumerate(C.Arguments),
           !C.Arguments.empty() && U.Is.has(C, Trait::GuardsFirstArgument)))
    addFlow(U, F, Argument,
            Callee.empty() ? StringRef(Unseen)
                           : U.Trace.parameter(Callee, Index),
            !Callee.empty() && Declared && Index < Declared->getNumParams()
                ? Declared->getParamDecl(Index)->getType()
                : QualType(),
            0);
}

void summarizeCalls(Unit &U, const Function &F) {
  addFunction(U, F);
  Guards Held(U, F);
  for (const Call *C : F.Calls)
    addCall(U, F, *C, Held);
  for (const Expr *E : F.Exprs)
    if (Operation Op = U.Read.operation(E); Op.isUnary(OO_Amp))
      if (Access A = U.Read.access(Op.Left);
          A.Decl && A.Decl->getAsFunction() && U.Types.isInProject(A.Decl))
        U.add(Fact::Call, F.Key, U.Types.key(A.Decl->getAsFunction()), "",
              A.Loc, Fact::Bound | Fact::Conditional | Fact::Dispatched);
  for (const Store &S : F.Stores) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(S.Initialized);
    if (Variable && Variable->hasLocalStorage())
      continue;
    StringRef To =
        S.Target ? U.Trace.holder(S.Target) : U.Types.key(S.Initialized);
    if (To.empty())
      continue;
    addFlow(U, F, S.Value, To,
            S.Target ? U.Read.typeOf(S.Target) : S.Initialized->getType(),
            Fact::Stored);
    if (S.Target && !U.Trace.localIn(S.Target) &&
        !U.Types.isInProject(U.Read.access(U.Trace.container(S.Target)).Decl))
      addFlow(U, F, S.Value, Unseen, U.Read.typeOf(S.Target), 0);
  }
  const auto *Defined = dyn_cast<FunctionDecl>(F.Decl);
  for (const ReturnStmt *Return : F.Returns)
    if (Return->getRetValue() && Defined)
      addFlow(U, F, Return->getRetValue(),
              F.Lambda ? StringRef(Unseen) : U.Trace.result(F.Key),
              Defined->getReturnType(), 0);
}

} // namespace clang::uegc
