//===- Tracer.cpp - Where a function's values come from -------------------===//

#include "syntax/Unit.h"

namespace clang::uegc {

const VarDecl *localOf(const Expr *E) {
  const ValueDecl *D = variableOf(E);
  if (const auto *Binding = dyn_cast_or_null<BindingDecl>(D))
    D = Binding->getDecomposedDecl();
  const auto *Variable = dyn_cast_or_null<VarDecl>(D);
  return Variable && Variable->hasLocalStorage() ? Variable : nullptr;
}

/// The object that \p C makes a brush or its like of, on the heap.
static const Expr *putInEngineStruct(Unit &U, const Call &C) {
  if (C.Name != "UegcNew" && !U.Is.has(C, Trait::MakesSmartPointer))
    return nullptr;
  QualType Made = C.TypeArgument;
  const Expr *First = C.argument(0);
  if (const auto *New = dyn_cast_or_null<CXXNewExpr>(strip(First))) {
    const Call *Built = U.Read.call(New->getInitializer());
    Made = New->getAllocatedType();
    First = Built ? Built->argument(0) : nullptr;
  } else if (const Call *Inner = U.Read.call(First); Inner && Made.isNull()) {
    return putInEngineStruct(U, *Inner);
  }
  return !objectHeldByEngineStruct(nameOf(Made)).empty() &&
                 U.Types.isObject(U.Read.classBehind(First))
             ? First
             : nullptr;
}

const Expr *Tracer::sameObject(const Expr &E) {
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E))
    return Cast->getSubExpr();
  if (const Call *C = U.Read.call(&E)) {
    if (C->IsConstruction) {
      Wrapper Kind = wrapperNamed(C->Name).Kind;
      bool Holds = Kind != Wrapper::None && Kind != Wrapper::ScopedLock &&
                   Kind != Wrapper::Aggregate;
      return Holds || !objectHeldByEngineStruct(C->Name).empty() ||
                     (U.Types.isA(C->Class, "FDelegateBase") &&
                      C->Arguments.size() == 1)
                 ? C->argument(0)
                 : nullptr;
    }
    if (U.Is.has(*C, Trait::ReturnsArgument))
      return C->argument(0);
    if (const Expr *Held = putInEngineStruct(U, *C))
      return Held;
    return !C->IsArrow && U.Is.has(*C, Trait::ReturnsPointee) &&
                   !U.Is.has(*C, Trait::ReturnsImmortal)
               ? C->Base
               : nullptr;
  }
  if (const auto *List = dyn_cast<ParenListExpr>(&E))
    return List->getNumExprs() == 1 ? List->getExpr(0) : nullptr;
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return List->getNumInits() == 1 ? List->getInit(0) : nullptr;
  Operation Op = U.Read.operation(&E);
  return Op.isUnary(OO_Star) || Op.isUnary(OO_Amp) ? Op.Left : nullptr;
}

const Expr *Tracer::containerOf(const Expr &E) {
  if (const Call *C = U.Read.call(&E)) {
    if (C->IsConstruction)
      return C->Name.ends_with("Iterator") &&
                     U.shapeOf(C->argument(0)).Kind == Shape::Container
                 ? C->argument(0)
                 : nullptr;
    return U.Is.has(*C, Trait::ReturnsContent) && !U.Types.isObject(C->Class)
               ? C->Base
               : nullptr;
  }
  if (Access A = U.Read.access(&E))
    return isOneOf(A.Name, {"Key", "Value", "first", "second"}) &&
                   !U.Types.isInProject(A.Decl)
               ? A.Base
               : nullptr;
  Operation Op = U.Read.operation(&E);
  return Op.Kind == OO_Subscript ? Op.Left : nullptr;
}

const Expr *Tracer::unwrap(const Expr *E) {
  E = strip(E);
  const Expr *Inner = E ? sameObject(*E) : nullptr;
  return Inner ? unwrap(Inner) : E;
}

const Expr *Tracer::container(const Expr *E) {
  E = unwrap(E);
  const Expr *Outer = E ? containerOf(*E) : nullptr;
  return Outer ? container(Outer) : E;
}

const VarDecl *Tracer::localIn(const Expr *E) { return localOf(container(E)); }

ArrayRef<const Expr *> Tracer::valuesOf(const ValueDecl &Local) {
  if (!Values) {
    Values.emplace();
    for (const Function &F : U.Functions)
      for (const Store &S : F.Stores)
        if (const ValueDecl *Into =
                S.Target ? localIn(S.Target) : S.Initialized)
          (*Values)[Into].push_back(S.Value);
  }
  auto Found = Values->find(&Local);
  return Found == Values->end() ? ArrayRef<const Expr *>() : Found->second;
}

const Expr *Tracer::onlyValueOf(const Expr *E) {
  const VarDecl *Local = localOf(E);
  return Local && valuesOf(*Local).size() == 1 ? valuesOf(*Local).front() : E;
}

Node Tracer::self(const CXXRecordDecl *Class) {
  return instance(U.Types.key(Class));
}

Node Tracer::site(const Call &C) {
  const Function *F = U.functionOf(C.Whole);
  return {Node::Site, U.siteName(F ? F->Key : "", C.Loc)};
}

StringRef Tracer::callee(const Call &C) {
  const CXXRecordDecl *Made = C.IsConstruction ? C.Class : nullptr;
  if (C.IsConstruction
          ? C.Name.ends_with("AsyncTask")
          : C.Name == "UegcNew" || U.Is.has(C, Trait::MakesSmartPointer))
    Made = classOf(C.TypeArgument);
  // `new FAsyncTask<T>(...)` gives its arguments to T.
  if (nameOf(Made).ends_with("AsyncTask") && !U.Types.isInProject(Made))
    for (QualType Work : argumentsOf(C.TypeArgument))
      Made = classOf(Work);
  if (Made)
    return U.Types.isInProject(Made) && !Made->isLambda()
               ? U.Out.save(U.Types.key(Made) + "::" + nameOf(Made))
               : "";
  return C.function() && U.Types.isInProject(C.Decl) && C.Name != "StaticStruct"
             ? U.Types.key(C.function())
             : "";
}

uint32_t Tracer::contentOf(QualType Type) {
  if (Type.isNull())
    return 0;
  Type = Type.getNonReferenceType().getCanonicalType();
  if (auto [Known, IsNew] = Contents.try_emplace(Type); !IsNew)
    return Known->second;
  const Shape &S = U.shapeOf(Type);
  uint32_t Flags = 0;
  if (S.leaf() || Type->isVoidPointerType() || U.Types.isObject(S.Class))
    Flags |= HoldsObject;
  if (S.find([&](const Shape &Part) {
        return Part.Via.Kind == Wrapper::Function ||
               Part.Via.Kind == Wrapper::FunctionRef ||
               Part.Type->isTemplateTypeParmType() ||
               Part.Type->isFunctionPointerType() ||
               (Part.Kind == Shape::Struct &&
                U.Types.isA(Part.Class, "FDelegateBase"));
      }))
    Flags |= HoldsCallable;
  return Contents[Type] = Flags;
}

Node Tracer::nodeOf(const Access &A) {
  if (A.Decl && A.Decl->getAsFunction())
    return function(U.Types.key(A.Decl->getAsFunction()));
  if (A.Decl)
    return variable(U.Types.key(A.Decl));
  return variable(
      U.Out.save((A.Class ? U.Types.key(A.Class) : "?") + "::" + A.Name));
}

Node Tracer::holder(const Expr *E) {
  llvm::SmallPtrSet<const VarDecl *, 4> Seen;
  while (const VarDecl *Local = localIn(E)) {
    QualType Type = Local->getType();
    // An iterator, or a pointer into a container, refers as a reference does.
    bool Refers = Type->isReferenceType() ||
                  (container(E) != strip(E) && !U.shapeOf(*Local).leaf() &&
                   !isa<ParmVarDecl>(Local));
    if (!Refers || !Seen.insert(Local).second)
      return {};
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(Local)) {
      const Function *F =
          U.ByDecl.lookup(dyn_cast<Decl>(Local->getDeclContext()));
      return F ? parameter(F->Key, Parameter->getFunctionScopeIndex()) : Node();
    }
    E = U.Read.rangeOf(*Local) ? U.Read.rangeOf(*Local) : Local->getInit();
  }
  E = container(E);
  if (const Call *C = U.Read.call(E)) {
    if (C->IsConstruction)
      return {};
    StringRef Accessor = callee(*C);
    return Accessor.empty() ? variable(U.Out.save("?::" + C->Name))
                            : Node{Node::Result, Accessor};
  }
  Access A = U.Read.access(E);
  return A ? nodeOf(A) : Node();
}

void Tracer::traceLocal(const VarDecl &Local, const Expr *Use, uint32_t Flags,
                        Walk &W) {
  if (!W.Seen.insert(&Local).second)
    return;
  size_t Before = W.Found.size();
  const Function *F = U.ByDecl.lookup(dyn_cast<Decl>(Local.getDeclContext()));
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Local); Parameter && F)
    W.Found.push_back(
        {parameter(F->Key, Parameter->getFunctionScopeIndex()), Use, Flags});
  trace(U.Read.rangeOf(Local), Flags, W);
  for (const Expr *Value : valuesOf(Local))
    trace(Value, Flags, W);
  // Something that it was passed to by reference must have filled it.
  if (W.Found.size() == Before && F && Flags)
    W.Found.push_back(
        {{Node::Site, U.siteName(F->Key, Local.getLocation())}, Use, Flags});
}

/// Whether \p C gives a native class, a part of one, or what lives as long.
bool Tracer::isNative(const Call &C, const Walk &W) {
  auto IsImmortal = [&](const Expr *E) {
    Walk Inner{{}, W.Seen};
    trace(E, 0, Inner);
    return Inner.Found.size() == 1 && Inner.Found[0].From.is(Node::Immortal);
  };
  if (C.Name == "GetDefaultObject" && nameOf(C.TypeArgument) != "UObject" &&
      U.Types.isOnlyNative(classOf(C.TypeArgument)))
    return true;
  // An object keeps its own class alive, and with it the class's functions.
  const Call *Scope = C.Name == "FindFunctionByName"
                          ? U.Read.call(onlyValueOf(C.Base))
                          : nullptr;
  if (Scope && Scope->Name == "GetClass" && isThis(Scope->Base))
    return true;
  if (isOneOf(C.Name,
              {"GetDefaultObject", "FindFunctionByName", "GetSuperClass"}))
    return IsImmortal(C.Base);
  if (!U.Is.has(C, Trait::FindsByPath))
    return C.Arguments.empty() && U.Is.has(C, Trait::ReturnsImmortal);
  // All under /Script is native.
  return llvm::any_of(C.Arguments, [&](const Expr *Argument) {
    const auto *Literal = dyn_cast<StringLiteral>(strip(Argument));
    std::string Path;
    for (unsigned I = 0; Literal && I < Literal->getLength(); ++I)
      Path += static_cast<char>(Literal->getCodeUnit(I));
    return StringRef(Path).starts_with("/Script/") &&
           !StringRef(Path).contains('\'');
  });
}

void Tracer::traceCall(const Call &C, uint32_t Flags, Walk &W) {
  const auto *Lambda = dyn_cast_or_null<LambdaExpr>(strip(C.Callee));
  if (const Function *Run = Lambda ? U.functionOf(*Lambda) : nullptr) {
    for (const ReturnStmt *Return : Run->Returns)
      trace(Return->getRetValue(), Flags, W);
  } else if (isNative(C, W)) {
    W.Found.push_back({{Node::Immortal}, C.Whole, Flags | HoldsObject});
  } else if (U.Is.has(C, Trait::MakesDelegate) ||
             U.Is.has(C, Trait::BindsDelegate)) {
    W.Found.push_back({site(C), C.Whole, HoldsCallable});
    for (const Expr *Argument : C.Arguments) {
      Walk Bound{{}, W.Seen};
      trace(Argument, 0, Bound);
      llvm::copy_if(Bound.Found, std::back_inserter(W.Found),
                    [](const Source &S) { return S.Flags & HoldsCallable; });
    }
  } else if (StringRef Function = callee(C);
             !Function.empty() && !C.IsConstruction) {
    W.Found.push_back({{Node::Result, Function}, C.Whole, Flags});
  } else {
    W.Found.push_back(
        {site(C), C.Whole,
         Flags | (U.Is.has(C, Trait::CreatesObject) ? HoldsObject : 0)});
  }
}

static bool isNumber(const Expr *E) {
  const auto *Sign = dyn_cast<UnaryOperator>(E);
  return isa<IntegerLiteral>(Sign ? strip(Sign->getSubExpr()) : E);
}

void Tracer::trace(const Expr *E, uint32_t Flags, Walk &W) {
  if (!(E = strip(E)) || isNull(E))
    return;
  Flags |= contentOf(U.Read.typeOf(E));
  const Function *F = U.functionOf(E);
  if (const Expr *Inner = sameObject(*E)) {
    trace(Inner, Flags, W);
  } else if (const Expr *Outer = containerOf(*E)) {
    trace(Outer, Flags, W);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    if (const Function *Body = U.functionOf(*Lambda))
      W.Found.push_back({function(Body->Key), E, HoldsCallable});
  } else if (isa<CXXThisExpr>(E)) {
    W.Found.push_back({self(U.Read.classBehind(E)), E, Flags});
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    trace(Choice->getTrueExpr(), Flags, W);
    trace(Choice->getFalseExpr(), Flags, W);
  } else if (const VarDecl *Local = localOf(E)) {
    traceLocal(*Local, E, Flags, W);
  } else if (const Call *C = U.Read.call(E)) {
    traceCall(*C, Flags, W);
  } else if (Access A = U.Read.access(E)) {
    if (A.Class && nameOf(dyn_cast<NamedDecl>(A.Class->getDeclContext())) ==
                       "ConstructorHelpers")
      W.Found.push_back({{Node::Asset}, E, Flags});
    else
      W.Found.push_back({nodeOf(A), E,
                         A.Decl && A.Decl->getAsFunction()
                             ? uint32_t(HoldsCallable)
                             : Flags});
  } else if (isa<InitListExpr, ParenListExpr>(E)) {
    for (const Stmt *Element : E->children())
      trace(cast_or_null<Expr>(Element), 0, W);
  } else if (isNumber(E) && (Flags & HoldsObject)) {
    W.Found.push_back(
        {{Node::Immortal}, E, Flags}); // A marker, and no object at all.
  } else if (Operation Op = U.Read.operation(E); Op.Kind == OO_Equal) {
    trace(Op.Right, Flags, W);
  } else if (Flags && F) {
    W.Found.push_back(
        {{Node::Site, U.siteName(F->Key, E->getExprLoc())}, E, Flags});
  }
}

Sources Tracer::sources(const Expr *E) {
  Walk W;
  trace(E, 0, W);
  return std::move(W.Found);
}

Sources Tracer::sources(const VarDecl &Local) {
  Walk W;
  traceLocal(Local, nullptr, contentOf(U.Read.typeOf(Local)), W);
  return std::move(W.Found);
}

bool Tracer::mayBeSame(const Expr *A, const Expr *B) {
  Sources OfB = sources(B);
  return llvm::any_of(sources(A), [&](const Source &One) {
    return llvm::any_of(
        OfB, [&](const Source &Other) { return One.From == Other.From; });
  });
}

Sources receiverOf(Unit &U, const Call &C) {
  if (C.Base)
    return U.Trace.sources(C.Base);
  if (const CXXRecordDecl *Class = U.receiverClass(C))
    return {{U.Trace.self(Class), C.Whole, HoldsObject}};
  return {};
}

bool hasFlag(Unit &U, const Call &C, StringRef Name) {
  return llvm::any_of(C.Arguments, [&](const Expr *Argument) {
    return !isa<LambdaExpr>(strip(Argument)) &&
           StringRef(U.text(U.Trace.onlyValueOf(Argument))).contains(Name);
  });
}

bool isImmortal(Unit &U, const Expr *E) {
  Sources Found = U.Trace.sources(E);
  return !Found.empty() && llvm::all_of(Found, [](const Source &S) {
    return S.From.is(Node::Immortal);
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

bool usesCollector(Unit &U, const Call &C) {
  auto IsCollector = [&](const Expr *E) {
    return U.Types.isA(U.Read.classBehind(E), "FReferenceCollector");
  };
  return IsCollector(C.Base) || llvm::any_of(C.Arguments, IsCollector);
}

bool isManualLock(Unit &U, const Call &C, Trait LocksOrUnlocks) {
  return C.Base && C.Class &&
         wrapperNamed(nameOf(C.Class)).Kind == Wrapper::Lock &&
         U.Is.has(C, LocksOrUnlocks);
}

} // namespace clang::uegc
