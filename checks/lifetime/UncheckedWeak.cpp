//===- UncheckedWeak.cpp - uegc-unchecked-weak ----------------------------===//

#include "analysis/Uses.h"
#include "analysis/WeakTests.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"
#include "facts/Callbacks.h"
#include "facts/Endings.h"
#include "facts/Values.h"
#include "model/EngineTypes.h"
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
        if (!Place || isFresh(U, Place) ||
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

  /// A function of the project that hands out weak pointers has just had their
  /// objects in hand.
  static bool isFresh(Unit &U, WeakPlace Place) {
    const VarDecl *Local = localOf(Place.Pointer);
    const Call *Range = Local ? U.Read.call(U.Read.rangeOf(*Local)) : nullptr;
    return Range && Range->function() && U.Types.isInProject(Range->Decl) &&
           !Range->function()->getReturnType()->isReferenceType() &&
           !Range->Arguments.empty();
  }

  /// Whether \p Node points back at the object that owns its holder.
  static bool pointsAtOwner(const Program &P, StringRef Node) {
    const Fact *Weak = P.first(Fact::Member, Node);
    if (!Weak || P.derivesFrom(Weak->Owner, "AActor") ||
        !originsOf(P, Node).contains((Weak->Object + "#this").str()))
      return false;
    return closure(
               Weak->Object,
               [&](StringRef Class, NameSet &Held) {
                 for (const Fact *Member : P.byOwner(Fact::Member, Class))
                   if (Member->has(Fact::ByValue | Fact::Owning) ||
                       (Member->has(Fact::Raw) && Member->has(Fact::Reflected)))
                     Held.insert(Member->Object);
               })
               .contains(Weak->Owner) &&
           Weak->Object != Weak->Owner;
  }

  /// Whether \p Node is a member that is given its object once, as its class is
  /// set up. Such an object usually outlives it, unless a map can destroy it at
  /// any time.
  static bool isDependency(const Program &P, StringRef Node) {
    const Fact *Weak = P.first(Fact::Member, Node);
    Facts Stores = P.byObject(Fact::Flow, Node);
    return Weak && !Stores.empty() &&
           (!P.isPartOfMap(Weak->Object) ||
            llvm::any_of(P.ancestors(Weak->Object), lastsAsItsMap)) &&
           llvm::all_of(Stores, [&](const Fact *Store) {
             const Fact *In = P.first(Fact::Function, Store->Owner);
             return In && In->Object == Weak->Owner &&
                    !P.first(Fact::Created, Store->Subject) &&
                    (In->has(Fact::Constructor) ||
                     isListed(unqualified(displayName(In->Subject)),
                              Trait::SetsUp));
           });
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

  /// Whether a function that a condition calls, or that sets a flag which it
  /// reads, tests \p Node.
  static bool isTestedBy(const Program &P, ArrayRef<StringRef> Conditions,
                         StringRef Node) {
    NameSet Functions = reachedFrom(P, Conditions);
    for (StringRef Flag : Conditions)
      for (const Fact *Write : P.bySubject(Fact::Written, Flag))
        Functions.insert(Write->Owner);
    return llvm::any_of(P.byObject(Fact::Tests, Node), [&](const Fact *Test) {
      return !Test->has(Fact::Indirect) && Functions.contains(Test->Subject);
    });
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
    D.strictIf(isDependency(P, Node) && !isLambda(D->Question[InFunction]));
    return !onlyTakesRooted(P, Node, D->Question[InFunction]) &&
           !pointsAtOwner(P, Node) &&
           !everyCallerGuards(P, D->Question[InFunction], Node);
  }
};

const RegisterCheck<UncheckedWeak> Entry("uegc-unchecked-weak");

} // namespace
} // namespace clang::uegc
