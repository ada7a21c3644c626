//===- UncheckedWeak.cpp - uegc-unchecked-weak ----------------------------===//

#include "analysis/Uses.h"
#include "analysis/WeakTests.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"
#include "facts/Callbacks.h"
#include "facts/Endings.h"
#include "facts/Values.h"
#include "facts/WeakTargets.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSet.h"

namespace clang::uegc {
namespace {

class UncheckedWeak : public Check {
  enum QuestionPart : uint8_t {
    InFunction,
    Pointer,
    List,
    TestedAround,
    FromParameter,
    Predicates
  };

  void examine(Unit &U) const override {
    for (const Function &F : U.Functions) {
      llvm::StringSet<> Reported;
      StringMap<Reached> Open;
      for (const Expr *E : F.Exprs) {
        const Expr *Base = dereferencedBy(U, *E);
        WeakPlace Place = weakPlaceOf(U, Base, U.isStrict());
        if (!Place || isFresh(U, F, Place) ||
            (Place.Resolved && !F.declares(*Place.Resolved)))
          continue;
        std::string Name = U.text(Place.Pointer);
        auto [Entry, IsNew] = Open.try_emplace(Name);
        if (IsNew)
          Entry->second = untested(U, F, Place);
        if (Entry->second.has(E) && Reported.insert(Name).second)
          diagnose(U, F, *Base, Place);
      }
    }
  }

  /// Whether \p Pointer is a field of what the lambda \p F is called with.
  static bool isInParameter(Unit &U, const Function &F, const Expr *Pointer) {
    const VarDecl *Whole = localOf(U.Read.access(Pointer).Base);
    return F.Lambda && isa_and_nonnull<ParmVarDecl>(Whole) &&
           F.declares(*Whole);
  }

  static void diagnose(Unit &U, const Function &F, const Expr &Base,
                       WeakPlace Place) {
    bool IsTestedAround = false;
    for (const Function *Inner = &F; Inner->Parent && !IsTestedAround;
         Inner = Inner->Parent)
      IsTestedAround = !untested(U, *Inner->Parent, Place).has(Inner->Lambda);
    std::string Name = U.text(Place.Pointer);
    Draft D = U.report(Base.getBeginLoc(), F, Name);
    D.ask(F.Key)
        .ask(weakNode(U, Place.Pointer))
        .ask(listOf(U, F, Place.Pointer))
        .ask(IsTestedAround ? "tested" : "")
        .ask(isInParameter(U, F, Place.Pointer) ? "parameter" : "");
    D.strictIf(isDisabledWithout(U, F, Place));
    // The base class decides what an override is given.
    const auto *Method = dyn_cast<CXXMethodDecl>(F.Decl);
    D.strictIf(Method && Method->getCanonicalDecl()->hasAttr<OverrideAttr>() &&
               isa_and_nonnull<ParmVarDecl>(localOf(Place.Pointer)));
    if (Place.Resolved)
      D.say("'" + nameOf(Place.Resolved) +
            "' is null once the object of the weak '" + Name +
            "' is gone, and is used with no test; test it first");
    else
      D.say("the weak '" + Name +
            "' is null once its object is gone, and is used with no test; test "
            "it with IsValid() first");
    for (const Call *C : F.Calls)
      if (StringRef Callee = U.Trace.callee(*C);
          !Callee.empty() && U.isBefore(*C->Whole, Base) &&
          !isa_and_nonnull<CompoundStmt>(U.parentOf(C->Whole)))
        D.ask(Callee);
    for (const Expr *E : F.Exprs)
      if (const auto *Flag = dyn_cast_or_null<FieldDecl>(U.Read.access(E).Decl);
          Flag && Flag->getType()->isBooleanType() && U.isBefore(*E, Base) &&
          usageOf(U, *E) <= Usage::Compared)
        D.ask(U.Types.key(Flag));
  }

  bool confirm(const Program &P, Draft D) const override {
    StringRef Node = D->Question[Pointer];
    bool RunsAtOnce = !deferralOf(P, D->Question[InFunction]).By;
    // The project's function that runs a lambda chooses what to give it.
    D.strictIf(RunsAtOnce && !D->Question[FromParameter].empty() &&
               P.first(Fact::Flow, D->Question[InFunction]));
    if (RunsAtOnce &&
        (!D->Question[TestedAround].empty() ||
         isPurgedBefore(P, D->Question[List],
                        outermost(D->Question[InFunction]), D->Loc.Line)))
      return false;
    if (Node.empty())
      return true;
    if (isTestedBy(P, ArrayRef(D->Question).drop_front(Predicates), Node))
      return false;
    D.strictIf(seemsAlive(P, Node, D->Question[InFunction]));
    return !onlyTakesRooted(P, Node, D->Question[InFunction]) &&
           !pointsAtOwner(P, Node) &&
           !everyCallerGuards(P, D->Question[InFunction], Node);
  }
};

const RegisterCheck<UncheckedWeak> Entry("uegc-unchecked-weak");

} // namespace
} // namespace clang::uegc
