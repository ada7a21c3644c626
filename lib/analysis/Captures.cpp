//===- Captures.cpp - The objects that a lambda takes along ---------------===//

#include "analysis/Captures.h"
#include "analysis/Rewrites.h"
#include "analysis/Uses.h"
#include "analysis/WeakTests.h"
#include "project/NameRole.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

static bool namesThis(const LambdaExpr &Lambda) {
  return llvm::any_of(Lambda.explicit_captures(),
                      [](const LambdaCapture &C) { return C.capturesThis(); });
}

/// Whether \p E is `this`, or a name that the class must have from the engine.
static bool usesThis(Unit &U, const Function &Lambda, const Expr &E) {
  Access A = U.Read.access(&E);
  if (isa<CXXThisExpr>(E) || isThis(A.Base))
    return true;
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

/// The most that the lambda does with \p Object, if that is a pointer.
static Usage usageOf(Unit &U, const Capture &Object) {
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

bool isOnlyTested(Unit &U, const Capture &Object) {
  return usageOf(U, Object) == Usage::Tested;
}

SmallVector<Capture, 2> capturesOf(Unit &U, const Function &Lambda) {
  SmallVector<Capture, 2> Found;
  const auto *Method = dyn_cast<CXXMethodDecl>(Lambda.outermost().Decl);
  bool HasThis = U.Types.isObject(Lambda.Class) && Method &&
                 !Method->isStatic() &&
                 (namesThis(*Lambda.Lambda) ||
                  Lambda.Lambda->getCaptureDefault() != LCD_None);
  forEachUse(
      U, Lambda, Lambda, nullptr, [&](const VarDecl *Local, const Expr *Use) {
        if (Local ? !U.shapeOf(*Local).RawLeaf : !HasThis)
          return;
        auto *Known = llvm::find_if(
            Found, [&](const Capture &C) { return C.Variable == Local; });
        if (Known == Found.end())
          Known = &Found.emplace_back(Capture{
              Local,
              Local ? U.Trace.sources(*Local)
                    : Sources{{U.Trace.self(Lambda.Class), Use, Fact::Raw}},
              {}});
        Known->Uses.push_back(Use);
      });
  llvm::erase_if(Found, [&](const Capture &Object) {
    return usageOf(U, Object) == Usage::Compared;
  });
  std::stable_partition(Found.begin(), Found.end(), [&](const Capture &Object) {
    return !Object.Variable || U.shapeOf(*Object.Variable).isPointer();
  });
  return Found;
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

/// Such an object waits for the render commands before it ends.
static bool isFenced(Unit &U, const Function &Lambda, const Capture &Object) {
  const Call *Given = U.Read.call(U.parentExpr(Lambda.Lambda));
  const CXXRecordDecl *Class = Object.Variable
                                   ? U.shapeOf(*Object.Variable).RawLeaf->Class
                                   : Lambda.Class;
  return Given && Given->Name.ends_with("RenderCommand") &&
         U.Types.has(Class, ClassTrait::Fenced);
}

/// `Object->OnDone.AddLambda([Object] {...})` ends with the object.
static bool isStoredIn(Unit &U, const Function &Lambda, const Capture &Object) {
  return Object.Variable && Lambda.Parent &&
         llvm::any_of(Lambda.Parent->Stores, [&](const Store &S) {
           const Expr *Whole = U.parentExpr(Lambda.Lambda);
           return S.Target &&
                  (strip(S.Value) == Lambda.Lambda || S.Value == Whole) &&
                  localOf(U.Read.access(S.Target).Base) == Object.Variable;
         });
}

bool isProtected(Unit &U, const Function &Lambda, const Capture &Object) {
  auto IsSame = [&](ArrayRef<Source> Others) {
    return llvm::any_of(Others, [&](const Source &Other) {
      return llvm::any_of(
          Object.Values, [&](const Source &S) { return S.Node == Other.Node; });
    });
  };
  if (isFenced(U, Lambda, Object) || isStoredIn(U, Lambda, Object))
    return true;
  // The Async flag keeps an object as the root set does.
  if (llvm::any_of(Lambda.Calls, [&](const Call *C) {
        return C->Name.ends_with("ClearInternalFlags") &&
               IsSame(U.Trace.sources(C->Base));
      }))
    return true;
  for (const Function *Around = Lambda.Parent; Around; Around = Around->Parent)
    for (const Call *C : Around->Calls)
      if (U.Is.has(*C, Trait::GuardsFirstArgument) &&
          U.Trace.mayBeSame(C->argument(1), Lambda.Lambda) &&
          IsSame(U.Trace.sources(C->argument(0))))
        return true;
  for (const LambdaCapture &Written : Lambda.Lambda->captures())
    if (const auto *Other = Written.capturesVariable()
                                ? dyn_cast<VarDecl>(Written.getCapturedVar())
                                : nullptr)
      if (U.shapeOf(*Other).find(Shape::Strong) &&
          IsSame(U.Trace.sources(*Other)))
        return true;
  // Clang may have dropped a capture that the body does not name.
  if (Object.Variable && holdsStrongly(U, *Lambda.Lambda, Object.name()))
    return true;
  for (const Expr *E : Lambda.Exprs) {
    WeakPlace Place =
        localOf(E) ? weakPlaceOf(U, E, /*Shared=*/true) : WeakPlace();
    // A weak shared pointer is the usual token of an object's life.
    if (!Place || Place.Resolved ||
        (U.shapeOf(E).Kind == Shape::Weak ? !IsSame(U.Trace.sources(E))
                                          : Object.Variable != nullptr))
      continue;
    Reached Open = untested(U, Lambda, Place);
    if (llvm::none_of(Object.Uses,
                      [&](const Expr *Use) { return Open.has(Use); }))
      return true;
  }
  return false;
}

} // namespace clang::uegc
