//===- Calls.cpp - Calls, and where objects go ----------------------------===//

#include "lower/Lowering.h"
#include "lower/WeakPlaces.h"

namespace clang::uegc {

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

/// Whether \p Condition being true shows that \p Class is a native one.
static bool showsNative(Unit &U, const Expr *Condition, StringRef Class) {
  Operation Op = U.Read.operation(strip(Condition));
  if (Op.Kind == OO_AmpAmp)
    return showsNative(U, Op.Left, Class) || showsNative(U, Op.Right, Class);
  bool IsDenied =
      Op.Kind == OO_Exclaim || (Op.Kind == OO_EqualEqual && isNull(Op.Right));
  const Expr *Atom = strip(IsDenied ? Op.Left : Condition);
  const Call *C = U.Read.call(Atom);
  Access Test = U.Read.accessOrCallee(Atom);
  return Test.Base && U.text(Test.Base) == Class &&
         (IsDenied ? Test.Name == "ClassGeneratedBy"
                   : Test.Name == "IsNative" ||
                         (C && hasFlag(U, *C, "CLASS_Native")));
}

static bool isShownNative(Unit &U, const Expr *Value) {
  for (const Stmt *Inner = strip(Value); Inner; Inner = U.parentOf(Inner))
    if (const auto *If = dyn_cast_or_null<IfStmt>(U.parentOf(Inner));
        If && If->getThen() == Inner &&
        showsNative(U, If->getCond(), U.text(Value)))
      return true;
  return false;
}

/// Whether the first flag that \p C is given after a place turns automatic
/// destruction off. A sound's is its last argument.
static bool isToldToStay(const Call &C) {
  auto Flags = llvm::make_filter_range(C.Arguments, [](const Expr *Argument) {
    return isa<CXXBoolLiteralExpr>(strip(Argument));
  });
  if (Flags.empty())
    return false;
  constexpr size_t FewestWithFlag = 8;
  const Expr *Flag = *Flags.begin();
  if (C.Name.contains("Sound"))
    Flag = C.Arguments.size() >= FewestWithFlag ? C.Arguments.back() : nullptr;
  const auto *Truth = dyn_cast_or_null<CXXBoolLiteralExpr>(strip(Flag));
  return Truth && !Truth->getValue();
}

op::Flow::OriginTy originOf(Unit &U, const Expr *Origin) {
  Access A = U.Read.accessOrCallee(Origin);
  const Call *C = U.Read.call(Origin);
  if (C && (!A.Base || isThis(A.Base))) {
    A.Class = U.receiverClass(*C);
    if (U.Is.has(A, Trait::ReturnsWhole))
      return op::Flow::Whole;
    if (U.Is.has(A, Trait::ReturnsPart))
      return op::Flow::Part;
  }
  if (C && U.Is.has(A, Trait::SpawnsFleeting) && !isToldToStay(*C))
    return op::Flow::Fleeting;
  if (C && (U.Is.has(A, Trait::CreatesObject) || U.Is.has(A, Trait::IsFactory)))
    return op::Flow::Made;
  return U.Is.has(A, Trait::GivesAsset) ? op::Flow::Loaded : op::Flow::Copied;
}

static uint32_t numberOf(Unit &U, const Call *C) {
  return C ? U.offsetOf(C->Loc).value_or(0) : 0;
}

/// Adds \p So once for each object that \p Value may be.
static void addFlow(Lowering &L, const Expr *Value, QualType ToType,
                    op::Flow So, const Stmt *At = nullptr) {
  Unit &U = L.U;
  const Shape &From = U.shapeOf(Value);
  if (!From.Type.isNull() && From.Type->isArithmeticType() &&
      !isa<ExplicitCastExpr>(strip(Value)))
    return;
  Sources Values = From.ClassName == "UClass" && isShownNative(U, Value)
                       ? Sources{{{Node::Immortal}, Value, HoldsObject}}
                       : U.Trace.sources(Value);
  So.IsWeak |= isWeak(From) || isWeak(U.shapeOf(ToType));
  So.IsOpaque = (!ToType.isNull() && ToType->isVoidPointerType()) ||
                (!From.Type.isNull() && From.Type->isVoidPointerType());
  bool IsSoft = U.shapeOf(U.Trace.unwrap(Value)).Kind == Shape::Soft;
  bool TakesObjects = U.Trace.contentOf(ToType) & HoldsObject;
  for (const Source &S : Values) {
    if (!S.isObject() && (!TakesObjects || isNoObject(U, S.Origin)))
      continue;
    op::Flow One = So;
    One.From = S.From;
    One.Source = L.placeOf(Value);
    if (S.From.is(Node::Result))
      One.FromCall = numberOf(U, U.Read.call(S.Origin));
    if (!S.From.is(Node::Immortal))
      One.Origin = IsSoft ? op::Flow::Loaded : originOf(U, S.Origin);
    L.add(At ? At : Value, Value->getExprLoc(), One);
    if (!ToType.isNull() && ToType->isVoidPointerType())
      L.add(Value, op::Flow{S.From, {Node::Unseen}, op::Flow::Passed});
  }
}

/// An override gets what its base is called with.
static void lowerParameters(Lowering &L, const CXXMethodDecl &Method) {
  Unit &U = L.U;
  for (const CXXMethodDecl *Base :
       Method.getCanonicalDecl()->overridden_methods())
    for (auto [Index, Parameter] : llvm::enumerate(Method.parameters()))
      if (uint32_t Content = U.Trace.contentOf(Parameter->getType());
          Content && U.Types.isInProject(Base)) {
        op::Flow One{Tracer::parameter(U.Types.key(Base), Index),
                     Tracer::parameter(L.F.Key, Index), op::Flow::Passed};
        One.IsCallable = Content & HoldsCallable;
        L.add(nullptr, Parameter->getLocation(), One);
      }
}

/// Whether no other thread can be changing the object that \p C is called on.
static bool isUndisturbed(Unit &U, const Call &C) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.function());
  return Method && U.Types.isObject(C.Class) &&
         (isNew(U, C.Base) || (Method->isConst() && isImmortal(U, C.Base)));
}

/// The field that `SNew(SWidget).Name(X)` sets, in a widget of the project.
static Node slateArgumentOf(Unit &U, const Call &C) {
  const Call *First = C.Arguments.size() == 1 ? U.Read.call(C.Base) : nullptr;
  while (First && First->Base)
    First = U.Read.call(First->Base);
  const CXXRecordDecl *Widget = nullptr;
  if (First && First->Name == "MakeTDecl")
    Widget = classOf(First->TypeArgument);
  else if (First && First->IsConstruction && First->Name == "FArguments")
    Widget = dyn_cast<CXXRecordDecl>(First->Class->getDeclContext());
  return U.Types.isInProject(Widget)
             ? variable(
                   U.Out.save(U.Types.key(Widget) + "::FArguments::_" + C.Name))
             : Node();
}

static void addCall(Lowering &L, const Call &C, StringRef Callee) {
  Unit &U = L.U;
  op::Call Made{function(Callee),
                U.Types.isInProject(C.Class) ? U.Types.key(C.Class) : ""};
  Made.Receiver = C.Base ? L.placeOf(C.Base) : 0;
  if (!isa_and_nonnull<CompoundStmt>(U.parentOf(C.Whole)))
    Made.Result = L.placeOf(C.Whole);
  for (auto [Index, Argument] : llvm::enumerate(C.Arguments))
    if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(strip(Argument));
        Truth && Index < 16) {
      (Truth->getValue() ? Made.Trues : Made.Falses) |= 1U << Index;
    } else if (L.isTracked(Argument) ||
               U.shapeOf(Argument).find(Shape::Weak, true)) {
      Made.Arguments.resize(Index + 1);
      Made.Arguments[Index] = L.placeOf(Argument);
      if (Index < 32 && U.shapeOf(Argument).Kind == Shape::Raw &&
          !weakPlaceOf(U, Argument))
        Made.Plain |= 1U << Index;
    }
  Made.IsOnThis = isThis(C.Base);
  Made.IsDispatched = C.Base && C.Qualifier.empty();
  Made.IsUndisturbed = isUndisturbed(U, C);
  L.add(C, std::move(Made));
}

static void lowerCall(Lowering &L, const Call &C) {
  Unit &U = L.U;
  if (Node Field = slateArgumentOf(U, C))
    addFlow(L, C.argument(0), QualType(), {{}, Field, op::Flow::Passed});
  StringRef Callee = U.Trace.callee(C);
  if (Callee.empty() && C.Base && !C.Class && !C.Decl)
    L.Out.Unresolved.push_back(C.Name);
  if (Callee.empty() &&
      (U.Trace.container(C.Whole) != C.Whole || U.Is.has(C, Trait::Inserts) ||
       U.Is.has(C, Trait::KeepsNothing) || U.Is.has(C, Trait::TestsValidity)))
    return;
  const FunctionDecl *Declared = Callee.empty() ? nullptr : C.function();
  for (auto [Index, Argument] : llvm::enumerate(C.Arguments)) {
    op::Flow So{{},
                Callee.empty() ? Node{Node::Unseen}
                               : Tracer::parameter(Callee, Index),
                op::Flow::Passed};
    // A delegate neither keeps the object that it is bound to, nor gives it
    // out.
    if (Index < 2 && U.Is.has(C, Index ? Trait::WatchesSecondArgument
                                       : Trait::WatchesFirstArgument)) {
      // `AddDynamic` is a macro for `__Internal_AddDynamic`.
      So.Into = {Node::Watcher, C.Name.substr(C.Name.rfind('_') + 1)};
      So.IsWeak = true;
    }
    if (!Callee.empty())
      addThreadChoice(L, Argument, So.Into);
    So.IntoCall = numberOf(U, &C);
    addFlow(L, Argument,
            Declared && Index < Declared->getNumParams()
                ? Declared->getParamDecl(Index)->getType()
                : QualType(),
            So, C.Whole);
  }
  if (!Callee.empty())
    addCall(L, C, Callee);
}

static void lowerStore(Lowering &L, const Store &S) {
  Unit &U = L.U;
  const auto *Variable = dyn_cast_or_null<VarDecl>(S.Initialized);
  if (Variable && Variable->hasLocalStorage())
    return;
  op::Flow So;
  So.Into = S.Target ? U.Trace.holder(S.Target)
                     : variable(U.Types.key(S.Initialized));
  if (!So.Into)
    return;
  QualType Type = S.Target ? U.Read.typeOf(S.Target) : S.Initialized->getType();
  if (S.Target && L.isTracked(S.Target))
    So.Target = L.placeOf(S.Target);
  else if (Variable)
    So.Target = L.placeOf(*Variable);
  else if (!S.Target && L.F.isConstructor() && U.Trace.contentOf(Type))
    So.Target = L.place({Place::Field, So.Into.Name, L.place({Place::This})});
  addFlow(L, S.Value, Type, So);
  addThreadChoice(L, S.Value, So.Into);
  if (S.Target && !U.Trace.localIn(S.Target) && !So.Into.is(Node::Result) &&
      !U.Types.isInProject(U.Read.access(U.Trace.container(S.Target)).Decl))
    addFlow(L, S.Value, Type, {{}, {Node::Unseen}, op::Flow::Passed});
}

void lowerCalls(Lowering &L) {
  Unit &U = L.U;
  const Function &F = L.F;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F.Decl))
    lowerParameters(L, *Method);
  for (const Call *C : F.Calls)
    lowerCall(L, *C);
  for (const Expr *E : F.Exprs)
    if (Operation Op = U.Read.operation(E); Op.isUnary(OO_Amp))
      if (Access A = U.Read.access(Op.Left);
          A.Decl && A.Decl->getAsFunction() && U.Types.isInProject(A.Decl)) {
        op::Call Bound{U.Trace.nodeOf(A)};
        Bound.IsBound = Bound.IsDispatched = true;
        L.add(E, A.Loc, std::move(Bound));
      }
  for (const Store &S : F.Stores)
    lowerStore(L, S);
  const auto *Defined = dyn_cast<FunctionDecl>(F.Decl);
  for (const ReturnStmt *Return : F.Returns)
    if (Return->getRetValue() && Defined)
      addFlow(L, Return->getRetValue(), Defined->getReturnType(),
              {{},
               F.Lambda ? Node{Node::Unseen} : Node{Node::Result, F.Key},
               op::Flow::Returned});
}

} // namespace clang::uegc
