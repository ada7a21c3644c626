//===- WrongCreation.cpp - uegc-wrong-creation ----------------------------===//

#include "check/Check.h"
#include "frontend/Model.h"
#include "program/CallGraph.h"
#include "syntax/Unit.h"

namespace clang::uegc {
namespace {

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
    if (D.getType()->isReferenceType() || D.getType()->getContainedAutoType() ||
        !U.Types.isObject(Class))
      return;
    Draft Made = U.report(D).say(
        "'" + nameOf(&D) + "' is a '" + nameOf(Class) +
        "' by value, which the engine does not know; keep a pointer to one "
        "from " +
        creatorOf(U, Class));
    // A plugin outside the checkout may call an enumeration so.
    if (!U.Types.isInProject(Class) && !isDeclaredByModel(nameOf(Class)) &&
        listedBaseOf(nameOf(Class)).empty())
      Made.about({Node::Site, nameOf(Class)});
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
    bool HasInitializer =
        nameOf(C.Class) == "FObjectInitializer" ||
        U.Read.accessOrCallee(C.Base).Qualifier == "FObjectInitializer";
    auto TestsForIt = [&] {
      return llvm::any_of(F.Exprs, [&](const Expr *E) {
        return isOneOf(U.Read.access(E).Name,
                       {"IsInConstructor", "TopInitializer"});
      });
    };
    if ((IsFinder || U.Is.has(C, Trait::MakesSubobject)) && !HasInitializer &&
        !TestsForIt())
      U.report(C.Loc, F, C.Name)
          .about(function(F.Key))
          .refutedBy(F.name())
          .say("'" + C.Name +
               "' is fatal outside a constructor, and none reaches '" +
               displayName(F.Key) + "'; use " +
               (IsFinder ? "LoadObject or LoadClass" : "NewObject"));
    if (C.Name != "NewObject" || !U.Is.has(C, Trait::CreatesObject))
      return;
    if (const CXXRecordDecl *Class = classOf(C.TypeArgument);
        U.Types.isA(Class, "AActor"))
      U.report(C.Loc, F, nameOf(Class))
          .about(U.Trace.self(Class))
          .say("'NewObject' makes the actor '" + nameOf(Class) +
               "' without adding it to a level; use SpawnActor");
    else if (isThis(C.argument(0)) && isUnnamed(U, C))
      U.report(C.Loc, F, C.Name)
          .about({Node::Outer})
          .say("an unnamed 'NewObject' is fatal while its Outer is being "
               "constructed; use CreateDefaultSubobject");
  }

  static bool isConstructor(const Body &B) {
    return B.Kind == Body::Constructor;
  }

  /// A constructor that always calls \p B, on its own object.
  static const Body *constructorOf(const Program &P, const Body &B) {
    for (const Body *Caller : closure<const Body *>(
             &B, [&](const Body *Callee, SetOf<const Body *> &Found) {
               for (At<op::Call> Call :
                    P.about<op::Call>(function(Callee->Name)))
                 if (Call->IsOnThis && !Call->IsBound && Call.block().IsAlways)
                   Found.insert(Call.In);
             }))
      if (isConstructor(*Caller))
        return Caller;
    return nullptr;
  }

  static bool isOutsideConstructor(const Program &P, const Body &B,
                                   const Draft &D) {
    if (!findCaller(P, B, isConstructor)) {
      // A template that nothing calls is for other modules' constructors.
      D.sign(Sign::ForOtherModules, !findCaller(P, B, [](const Body &Caller) {
               return !Caller.IsTemplate;
             }));
      return true;
    }
    const Body *Other = findCaller(
        P, B,
        [&](const Body &Caller) {
          return Caller.IsEntry && callsTo(P, Caller.Name).empty();
        },
        isConstructor);
    if (Other)
      D.say("'" + D->Subject + "' is fatal outside a constructor, and '" +
            displayName(Other->Name) + "' reaches it too; " +
            D->Message.split("; ").second)
          .note(Other->Loc, "this is no constructor");
    return Other;
  }

  bool confirm(const Program &P, Draft D) const override {
    const Body *B = D->About.empty() ? nullptr : P.bodyOf(D->Function);
    if (!D->About.empty() && D->About[0].is(Node::Site)) {
      D.sign(Sign::NamedOnly, P.referencesTo(D->About[0].Name).empty());
    } else if (B && D->About[0].is(Node::Outer)) {
      const Body *Constructor = constructorOf(P, *B);
      if (!Constructor)
        return false;
      if (Constructor != B)
        D.note(Constructor->Loc, "this constructor reaches it");
    } else if (B && D->About[0].is(Node::Instance)) {
      // A test often wants just an object of the class.
      D.sign(Sign::InTest, isOnlyInTests(P, *B));
      // Such an actor works as a plain object, until it needs its level.
      return true;
    } else if (B && !isOutsideConstructor(P, *B, D)) {
      return false;
    }
    // A private method that nothing calls may be meant for a constructor.
    if (D->Signs.empty() && (!B || B->IsPublic || isCalled(P, *B)))
      D.isItsOwnStory();
    return true;
  }
};

const RegisterCheck<WrongCreation> Entry("uegc-wrong-creation");

} // namespace
} // namespace clang::uegc
