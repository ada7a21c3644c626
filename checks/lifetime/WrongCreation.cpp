//===- WrongCreation.cpp - uegc-wrong-creation ----------------------------===//

#include "analysis/Unit.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"
#include "project/FileRole.h"

namespace clang::uegc {
namespace {

constexpr llvm::StringLiteral InsideConstructor = "inside";
constexpr llvm::StringLiteral OutsideConstructor = "outside";

class WrongCreation : public Check {
  void examine(Unit &U) const override {
    for (const FieldDecl *Member : U.Members)
      inspectValue(U, *Member);
    for (const VarDecl *Global : U.Globals)
      inspectValue(U, *Global);
    for (const Function &F : U.Functions) {
      for (const VarDecl *Local : F.Locals)
        if (!isa<ParmVarDecl>(Local))
          inspectValue(U, *Local);
      for (const Expr *E : F.Exprs)
        if (const CXXRecordDecl *Class = classOf(U.Read.allocatedBy(E));
            U.Types.isObject(Class))
          U.report(E->getBeginLoc(), F, nameOf(Class))
              .say("'new' makes a '" + nameOf(Class) +
                   "' that the engine does not know; use " +
                   creatorOf(U, Class));
      for (const Call *C : F.Calls)
        inspectCall(U, F, *C);
    }
  }

  static StringRef creatorOf(Unit &U, const CXXRecordDecl *Class) {
    return U.Types.isA(Class, "AActor") ? "SpawnActor" : "NewObject";
  }

  static void inspectValue(Unit &U, const ValueDecl &D) {
    const CXXRecordDecl *Class = classOf(U.AST.getBaseElementType(D.getType()));
    if (!D.getType()->isReferenceType() &&
        !D.getType()->getContainedAutoType() && U.Types.isObject(Class))
      U.report(D).say("'" + nameOf(&D) + "' is a '" + nameOf(Class) +
                      "' by value, which the engine does not know; keep a "
                      "pointer to one from " +
                      creatorOf(U, Class));
  }

  static bool isUnnamed(Unit &U, const Call &C) {
    const Expr *Second = C.argument(1);
    bool IsClass = U.shapeOf(Second).ClassName == "UClass";
    const Expr *Name = C.argument(IsClass ? 2 : 1);
    return !Name || U.text(Name) == "NAME_None";
  }

  static void inspectCall(Unit &U, const Function &F, const Call &C) {
    bool IsFinder = C.IsConstruction && C.Qualifier == "ConstructorHelpers" &&
                    !C.Name.ends_with("Optional");
    bool HasInitializer = nameOf(C.Class) == "FObjectInitializer";
    auto TestsForIt = [&] {
      return llvm::any_of(F.Exprs, [&](const Expr *E) {
        return isOneOf(U.Read.access(E).Name,
                       {"IsInConstructor", "TopInitializer"});
      });
    };
    if ((IsFinder || U.Is.has(C, Trait::MakesSubobject)) && !HasInitializer &&
        !TestsForIt())
      U.report(C.Loc, F, C.Name)
          .ask(OutsideConstructor)
          .ask(F.Key)
          .ask(F.Decl->isTemplated() ? "template" : "")
          .refutedBy(F.name())
          .say("'" + C.Name +
               "' is fatal outside a constructor, and none reaches '" +
               displayName(F.Key) + "'; use " +
               (IsFinder ? "LoadObject or LoadClass" : "NewObject"));
    if (C.Name != "NewObject" || !U.Is.has(C, Trait::CreatesObject))
      return;
    if (const CXXRecordDecl *Class = classOf(C.TypeArgument);
        U.Types.isA(Class, "AActor"))
      // A test often wants just an object of the class.
      U.report(C.Loc, F, nameOf(Class))
          .strictIf(isTestCode(U.file()))
          .say("'NewObject' makes the actor '" + nameOf(Class) +
               "' without adding it to a level; use SpawnActor");
    else if (isThis(C.argument(0)) && isUnnamed(U, C))
      U.report(C.Loc, F, C.Name)
          .ask(InsideConstructor)
          .ask(F.Key)
          .say("an unnamed 'NewObject' is fatal while its Outer is being "
               "constructed; use CreateDefaultSubobject");
  }

  /// A constructor that reaches \p Function; with \p OnThis, of the same object
  /// and before it returns.
  static const Fact *constructorReaching(const Program &P, StringRef Function,
                                         bool OnThis) {
    NameSet Callers = closure(Function, [&](StringRef Callee, NameSet &Found) {
      for (const Fact *Call : callsTo(P, Callee))
        if (!Call->has(Fact::Bound) &&
            (!OnThis ||
             (Call->has(Fact::OnThis) && !Call->has(Fact::Conditional) &&
              Call->Object == Callee)))
          Found.insert(Call->Subject);
      if (!OnThis)
        Found.insert(outermost(Callee));
    });
    for (StringRef Caller : Callers)
      if (const Fact *Defined = P.first(Fact::Function, Caller);
          Defined && Defined->has(Fact::Constructor))
        return Defined;
    return nullptr;
  }

  bool confirm(const Program &P, Draft D) const override {
    if (D->Question.empty())
      return true;
    bool IsInside = D->Question[0] == InsideConstructor;
    // A template that nothing calls is for other modules' constructors.
    D.strictIf(!IsInside && !D->Question[2].empty() &&
               callsTo(P, D->Question[1]).empty());
    const Fact *Constructor = constructorReaching(P, D->Question[1], IsInside);
    if (Constructor && Constructor->Subject != D->Question[1])
      D.note(Constructor->Loc, "this constructor reaches it");
    return IsInside == (Constructor != nullptr);
  }
};

const RegisterCheck<WrongCreation> Entry("uegc-wrong-creation");

} // namespace
} // namespace clang::uegc
