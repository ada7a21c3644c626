//===- Captures.cpp - The objects that a callable takes along -------------===//

#include "lower/Captures.h"
#include "lower/Lowering.h"
#include "lower/WeakPlaces.h"
#include "model/EngineTypes.h"
#include "project/NameRole.h"
#include "support/Tokens.h"
#include "syntax/Rewrites.h"
#include "syntax/Uses.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

static bool namesThis(const LambdaExpr &Lambda) {
  return llvm::any_of(Lambda.explicit_captures(),
                      [](const LambdaCapture &C) { return C.capturesThis(); });
}

/// Whether \p E is `this`, or a name that the class must have from the engine.
static bool usesThis(Unit &U, const Function &Lambda, const Expr &E) {
  Access A = U.Read.access(&E);
  // `this->` before a static member does not touch the object.
  if (isa<CXXThisExpr>(E) || isThis(A.Base)) {
    const NamedDecl *Member =
        isThis(A.Base) ? A.Decl : U.Read.access(U.parentExpr(&E)).Decl;
    return !Member || Member->isCXXInstanceMember();
  }
  return A && !A.Base && !A.Decl && A.Qualifier.empty() &&
         !isMacroShaped(A.Name) && !isGlobalShaped(A.Name) &&
         !A.Name.contains('_') && !isTypeShaped(A.Name) &&
         !U.Is.has(A, Trait::RunsOnNamedThread) &&
         (namesThis(*Lambda.Lambda) ||
          (Lambda.Lambda->getCaptureDefault() != LCD_None && U.isCallee(E) &&
           U.Is.has(A, Trait::ActsOnThis)));
}

static void forEachUse(Unit &U, const Function &Lambda, const Function &In,
                       const Expr *As,
                       function_ref<void(const VarDecl *, const Expr *)> Use) {
  for (const Expr *E : In.Exprs)
    if (const VarDecl *Local = localOf(E); Local && !Lambda.declares(*Local))
      Use(Local, As ? As : E);
    else if (!Local && usesThis(U, Lambda, *E))
      Use(nullptr, As ? As : E);
  for (const Function *Inner : In.Lambdas)
    forEachUse(U, Lambda, *Inner, As ? As : Inner->Lambda, Use);
}

void forEachOuterUse(Unit &U, const Function &Lambda,
                     function_ref<void(const VarDecl *, const Expr *)> Use) {
  forEachUse(U, Lambda, Lambda, nullptr, Use);
}

bool isByReference(Unit &U, const Function &Lambda, const VarDecl &Local) {
  StringRef List = sourceOf(U, Lambda.Lambda->getIntroducerRange());
  for (StringRef One : llvm::split(List.trim("[]"), ',')) {
    One = One.ltrim();
    bool HasSign = One.consume_front("&");
    if (leadingName(One.ltrim()) == nameOf(&Local))
      return HasSign;
  }
  return Lambda.Lambda->getCaptureDefault() == LCD_ByRef;
}

bool capturesThis(const Function &Lambda) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Lambda.outermost().Decl);
  return Method && !Method->isStatic() && Lambda.Class &&
         (namesThis(*Lambda.Lambda) ||
          Lambda.Lambda->getCaptureDefault() != LCD_None);
}

bool leadsIntoThis(Unit &U, const Function &Lambda, const VarDecl &Local) {
  if (isa<ParmVarDecl>(Local) || !Local.hasInit())
    return false;
  Operation Address = U.Read.operation(Local.getInit());
  if (!Address.isUnary(OO_Amp) &&
      !(Local.getType()->isReferenceType() && isByReference(U, Lambda, Local)))
    return false;
  Access Part =
      U.Read.access(Address.isUnary(OO_Amp) ? Address.Left : Local.getInit());
  while (Part.Base && !Part.IsArrow)
    Part = U.Read.access(Part.Base);
  return isThis(Part.Base) && isa_and_nonnull<FieldDecl>(Part.Decl);
}

/// The most that the lambda does with \p Object, if that is a pointer.
static Usage usageOf(Unit &U, const Captured &Object) {
  if (Object.Variable && !U.shapeOf(*Object.Variable).isPointer())
    return Usage::Read;
  Usage Most = Usage::Tested;
  for (const Expr *Use : Object.Uses)
    Most = std::max(
        Most, localOf(Use) ||
                      (isThis(Use) && U.Read.operation(U.parentExpr(Use)).Right)
                  ? usageOf(U, *Use)
                  : Usage::Read);
  return Most;
}

/// Whether \p Object is a struct, of which only plain members are used.
static bool givesOnlyData(Unit &U, const Captured &Object) {
  return Object.Variable && U.shapeOf(*Object.Variable).Kind == Shape::Struct &&
         llvm::all_of(Object.Uses, [&](const Expr *Use) {
           Access Part = U.Read.access(U.parentExpr(Use));
           const auto *Member = dyn_cast_or_null<FieldDecl>(Part.Decl);
           return Member && localOf(Part.Base) == Object.Variable &&
                  !U.shapeOf(*Member).RawLeaf;
         });
}

bool isOnlyTested(Unit &U, const Captured &Object) {
  return usageOf(U, Object) == Usage::Tested;
}

SmallVector<Captured, 2> capturesOf(Unit &U, const Function &Lambda) {
  SmallVector<Captured, 2> Found;
  bool IsInObject = U.Types.isObject(Lambda.Class);
  forEachOuterUse(U, Lambda, [&](const VarDecl *Local, const Expr *Use) {
    if (Local && IsInObject && leadsIntoThis(U, Lambda, *Local))
      Local = nullptr;
    else if (Local ? !U.shapeOf(*Local).RawLeaf
                   : !IsInObject || !capturesThis(Lambda))
      return;
    auto *Known = llvm::find_if(
        Found, [&](const Captured &C) { return C.Variable == Local; });
    if (Known == Found.end())
      Known = &Found.emplace_back(Captured{
          Local,
          Local ? U.Trace.sources(*Local)
                : Sources{{U.Trace.self(Lambda.Class), Use, HoldsObject}},
          {}});
    Known->Uses.push_back(Use);
  });
  llvm::erase_if(Found, [&](const Captured &Object) {
    return usageOf(U, Object) == Usage::Compared || givesOnlyData(U, Object);
  });
  std::stable_partition(
      Found.begin(), Found.end(), [&](const Captured &Object) {
        return !Object.Variable || U.shapeOf(*Object.Variable).isPointer();
      });
  return Found;
}

static bool overlap(ArrayRef<Source> A, ArrayRef<Source> B) {
  return llvm::any_of(A, [&](const Source &One) {
    return llvm::is_contained(nodesOf(B), One.From);
  });
}

/// Whether \p Lambda is written with a capture `= TStrongObjectPtr(Local)`.
static bool holdsStrongly(Unit &U, const LambdaExpr &Lambda, StringRef Local) {
  StringRef Written = sourceOf(U, Lambda.getIntroducerRange());
  for (StringRef Value :
       llvm::drop_begin(llvm::split(Written, "TStrongObjectPtr")))
    if (Value.split('(').second.split(')').first.trim() == Local)
      return true;
  return false;
}

/// `Object->OnDone.AddLambda([Object] {...})` ends with the object.
static bool isBoundTo(Lowering &L, const Call *Binding, PlaceId Object) {
  return Binding && L.U.Is.has(*Binding, Trait::BindsDelegate) &&
         L.placeOf(L.U.Read.accessOrCallee(Binding->Base).Base) == Object;
}

/// Whether what takes or makes the lambda keeps \p Object alive for it.
static bool isProtected(Lowering &L, const Function &Lambda,
                        const Captured &Object) {
  Unit &U = L.U;
  const Call *Given = U.Read.call(U.parentExpr(Lambda.Lambda));
  Operation Assigned = U.Read.operation(U.parentExpr(Lambda.Lambda));
  if (Object.Variable &&
      (isBoundTo(L, Given, L.placeOf(*Object.Variable)) ||
       (Assigned.Kind == OO_Equal &&
        localOf(U.Read.access(Assigned.Left).Base) == Object.Variable) ||
       holdsStrongly(U, *Lambda.Lambda, Object.name())))
    return true;
  // Such an object waits for the render commands before it ends.
  if (Given && Given->Name.ends_with("RenderCommand") &&
      U.Types.has(Object.Variable ? U.shapeOf(*Object.Variable).RawLeaf->Class
                                  : Lambda.Class,
                  ClassTrait::Fenced))
    return true;
  // An actor's default component ends with it.
  if (Given && U.Is.has(*Given, Trait::GuardsFirstArgument) &&
      isThis(Given->argument(0)) && U.Types.isA(Lambda.Class, "AActor") &&
      !Object.Values.empty() &&
      llvm::all_of(Object.Values, [&](const Source &S) {
        return originOf(U, S.Origin) == op::Flow::Part;
      }))
    return true;
  for (const Function *Around = &L.F; Around; Around = Around->Parent)
    for (const Call *C :
         Given &&Around == &L.F ? ArrayRef(Given) : ArrayRef(Around->Calls))
      if (U.Is.has(*C, Trait::GuardsFirstArgument) &&
          U.Trace.mayBeSame(C->argument(1), Lambda.Lambda) &&
          overlap(U.Trace.sources(C->argument(0)), Object.Values))
        return true;
  return llvm::any_of(Lambda.Lambda->captures(), [&](const LambdaCapture &One) {
    const auto *Other = One.capturesVariable()
                            ? dyn_cast<VarDecl>(One.getCapturedVar())
                            : nullptr;
    return Other && U.shapeOf(*Other).find(Shape::Strong) &&
           overlap(U.Trace.sources(*Other), Object.Values);
  });
}

/// Whether \p E is part of a call that adds a menu entry, or of a function that
/// fills or returns a menu.
static bool isInMenu(Lowering &L, const Expr *E) {
  Unit &U = L.U;
  for (; E; E = U.parentExpr(E))
    if (const Call *C = U.Read.call(E); C && U.Is.has(*C, Trait::AddsMenuEntry))
      return true;
  auto IsBuilder = [&](QualType Type) {
    return !Type.isNull() && U.Types.has(classOf(Type), ClassTrait::BuildsMenu);
  };
  const FunctionDecl *Defined = L.F.Decl->getAsFunction();
  return Defined && (llvm::any_of(Defined->parameters(),
                                  [&](const VarDecl *Given) {
                                    return IsBuilder(U.Read.typeOf(*Given));
                                  }) ||
                     llvm::any_of(L.F.Returns, [&](const ReturnStmt *Return) {
                       const Call *C = U.Read.call(Return->getRetValue());
                       return C && IsBuilder(U.Read.typeOf(C->Base));
                     }));
}

static void lowerLambda(Lowering &L, const Function &Lambda) {
  Unit &U = L.U;
  for (const Captured &Object : capturesOf(U, Lambda))
    if (!isProtected(L, Lambda, Object))
      L.add(Lambda.Lambda, Lambda.Lambda->getBeginLoc(),
            op::Capture{function(Lambda.Key), Object.name(),
                        Object.Variable
                            ? U.shapeOf(*Object.Variable).RawLeaf->ClassName
                            : U.Types.key(Lambda.Class),
                        nodesOf(Object.Values),
                        Object.Variable ? L.placeOf(*Object.Variable)
                                        : L.place({Place::This}),
                        op::Capture::ByLambda, "", isInMenu(L, Lambda.Lambda)});
}

static void lowerBinding(Lowering &L, const Call &C) {
  Unit &U = L.U;
  auto Add = [&](const Expr *Object, op::Capture::HowTy How) {
    const Shape *Leaf = U.shapeOf(Object).RawLeaf;
    L.add(C, op::Capture{U.Trace.site(C), U.Out.save(U.text(Object)),
                         Leaf ? Leaf->ClassName : "",
                         nodesOf(U.Trace.sources(Object)), L.placeOf(Object),
                         How, C.Name, isInMenu(L, C.Whole)});
  };
  if (U.Is.has(C, Trait::TakesRawObject) &&
      U.Types.isObject(U.Read.classBehind(C.argument(0))))
    Add(C.argument(0), op::Capture::AsReceiver);
  if (!U.Is.has(C, Trait::TakesPayload))
    return;
  size_t First = C.Name.ends_with("Static") || (C.Name.ends_with("Lambda") &&
                                                !C.Name.contains("Weak"))
                     ? 1
                     : 2;
  for (const Expr *Payload :
       ArrayRef(C.Arguments).drop_front(std::min(First, C.Arguments.size())))
    if (U.shapeOf(Payload).RawLeaf && !isBoundTo(L, &C, L.placeOf(Payload)) &&
        !(U.Is.has(C, Trait::GuardsFirstArgument) &&
          U.Trace.mayBeSame(Payload, C.argument(0))))
      Add(Payload, op::Capture::AsPayload);
}

/// `lib_start(&OnDone, this)`: a C library keeps a function and a `void *`.
static void lowerContext(Lowering &L, const Call &C) {
  Unit &U = L.U;
  const FunctionDecl *Callee = C.function();
  auto IsPlainFunction = [&](const Expr *Argument) {
    const NamedDecl *Named = U.Read.access(U.Trace.unwrap(Argument)).Decl;
    return U.Types.isInProject(Named) && Named->getAsFunction() &&
           !Named->getAsFunction()->isCXXInstanceMember();
  };
  if (C.Base || C.IsConstruction || C.Class ||
      U.Types.isInProject(classOf(U.Read.allocatedBy(C.Whole))) ||
      (U.Types.isInProject(Callee) && !Callee->isExternC()) ||
      llvm::none_of(C.Arguments, IsPlainFunction))
    return;
  for (const Expr *Argument : C.Arguments)
    if (const CXXRecordDecl *Class = U.Read.classBehind(
            U.Trace.unwrap(U.Trace.onlyValueOf(U.Trace.unwrap(Argument))));
        U.Types.isObject(Class)) {
      StringRef By = U.Read.writtenName(C);
      op::Capture::HowTy How =
          C.Name == "bind" ? op::Capture::AsPayload : op::Capture::AsContext;
      L.add(C,
            op::Capture{U.Trace.site(C), U.Out.save(U.text(Argument)),
                        U.Types.key(Class), nodesOf(U.Trace.sources(Argument)),
                        L.placeOf(Argument), How, By});
      op::Launch Later{U.Trace.site(C), By};
      Later.IsAssumed = true;
      L.add(C, Later);
    }
}

/// What the lambda may test before it uses each of its captures.
static void lowerWitnesses(Lowering &L) {
  Unit &U = L.U;
  llvm::SmallSetVector<const VarDecl *, 4> Others;
  for (const Expr *E : L.F.Exprs)
    if (const VarDecl *Local = localOf(E); Local && !L.F.declares(*Local))
      Others.insert(Local);
  for (const Captured &Object : capturesOf(U, L.F))
    for (const VarDecl *Other : Others) {
      const Shape &Is = U.shapeOf(*Other);
      Sources Values = U.Trace.sources(*Other);
      op::Rely Made{Object.name(), L.placeOf(*Other)};
      if (Is.Kind == Shape::Owning || Is.Via.Kind == Wrapper::SmartWeak) {
        if (Object.Variable || Values.size() != 1 ||
            !isThis(U.Read.access(Values[0].Origin).Base))
          continue;
        Made.Token = Values[0].From;
        Made.IsFlag = Is.Kind == Shape::Owning;
      } else if (Is.Kind != Shape::Weak || !overlap(Values, Object.Values)) {
        continue;
      }
      for (const Expr *Use : Object.Uses)
        L.add(Use, Made);
    }
}

void lowerCaptures(Lowering &L) {
  for (const Function *Lambda : L.F.Lambdas)
    lowerLambda(L, *Lambda);
  for (const Call *C : L.F.Calls) {
    lowerBinding(L, *C);
    lowerContext(L, *C);
    if (C->Name.ends_with("ClearInternalFlags") && hasFlag(L.U, *C, "Async"))
      L.add(*C, op::Adopt{{nodesOf(receiverOf(L.U, *C)), {}}});
  }
  if (L.F.Lambda)
    lowerWitnesses(L);
}

} // namespace clang::uegc
