//===- CaptureSigns.cpp - Signs that a capture is harmless ----------------===//

#include "analysis/CaptureSigns.h"

namespace clang::uegc {

bool isInMenuEntry(Unit &U, const Expr *E) {
  for (; E; E = U.parentExpr(E))
    if (const Call *C = U.Read.call(E); C && U.Is.has(*C, Trait::AddsMenuEntry))
      return true;
  return false;
}

bool buildsMenu(Unit &U, const Function &F) {
  auto IsBuilder = [&](QualType Type) {
    return !Type.isNull() && U.Types.has(classOf(Type), ClassTrait::BuildsMenu);
  };
  return llvm::any_of(F.Locals,
                      [&](const VarDecl *Local) {
                        return isa<ParmVarDecl>(Local) &&
                               IsBuilder(U.Read.typeOf(*Local));
                      }) ||
         llvm::any_of(F.Returns, [&](const ReturnStmt *Return) {
           const Call *C = U.Read.call(Return->getRetValue());
           return C && IsBuilder(U.Read.typeOf(C->Base));
         });
}

bool isPlainData(const Shape &S) {
  auto IsObject = [](const Shape &Part) {
    return Part.Kind == Shape::Raw && Part.isPointer() &&
           Part.ClassName != "UClass";
  };
  return S.Kind == Shape::Struct && !S.find(IsObject, /*InStructs=*/true);
}

bool isFunctionOfTarget(Unit &U, const Function &Lambda,
                        const Capture &Object) {
  return Object.Variable &&
         U.shapeOf(*Object.Variable).ClassName == "UFunction" &&
         llvm::any_of(Lambda.Calls,
                      [](const Call *C) { return C->Name == "ProcessEvent"; });
}

bool isAlsoInProperty(Unit &U, const Function &F, const Expr *Object) {
  return llvm::any_of(F.Stores, [&](const Store &S) {
    Access Into = U.Read.access(U.Trace.container(S.Target));
    return Into.Decl && isThis(Into.Base) && U.Types.hasProperty(*Into.Decl) &&
           U.Trace.mayBeSame(S.Value, Object);
  });
}

} // namespace clang::uegc
