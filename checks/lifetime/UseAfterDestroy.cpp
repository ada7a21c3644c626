//===- UseAfterDestroy.cpp - uegc-use-after-destroy -----------------------===//

#include "analysis/Unit.h"
#include "driver/Check.h"

namespace clang::uegc {
namespace {

class UseAfterDestroy : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls)
        if (U.Is.has(*C, Trait::Destroys) && U.isOnObject(*C))
          inspectDestroy(U, F, *C);
        else if (U.Is.has(*C, Trait::Collects) && !C->Base)
          inspectCollection(U, F, *C);
  }

  /// The first member access through \p Place that can follow \p After.
  static Access firstUse(Unit &U, const Function &F, const Call &After,
                         StringRef Place, bool IsFreed) {
    auto IsPlace = [&](const Expr *E) {
      return E && U.text(U.Trace.unwrap(E)) == Place;
    };
    bool IsLocal = llvm::any_of(
        F.Locals, [&](const VarDecl *V) { return nameOf(V) == Place; });
    auto Changes = [&](const Stmt &S) {
      const Call *C = U.Read.call(dyn_cast<Expr>(&S));
      return reassigns(U, S, Place) ||
             (C && !IsLocal && isThis(C->Base) && !U.Trace.callee(*C).empty());
    };
    auto IsAlive = [&](const Expr &Atom, bool Holds) {
      const Call *Test = U.Read.call(&Atom);
      return Test && !IsFreed &&
             (Test == &After
                  ? !Holds
                  : U.Is.has(*Test, Trait::TestsValidity) &&
                        (IsPlace(Test->Base) || IsPlace(Test->argument(0))));
    };
    Reached Later = U.pathsOf(F).after(After.Whole, {Changes, IsAlive});
    for (const Expr *E : F.Exprs)
      if (Access Use = U.Read.access(E);
          Later.has(E) && Use.IsArrow && IsPlace(Use.Base) &&
          (IsFreed || !U.Is.has(Use, Trait::CleansUp)))
        return Use;
    return {};
  }

  static void inspectDestroy(Unit &U, const Function &F, const Call &C) {
    const Expr *Object = U.Trace.unwrap(C.Base);
    if (!Object || isThis(Object) || U.Read.call(Object))
      return;
    std::string Place = U.text(Object);
    if (Access Use = firstUse(U, F, C, Place, /*IsFreed=*/false))
      U.report(Use.Base->getBeginLoc(), F, Place)
          .say("'" + Place + "' is used after '" + C.Name +
               "' ended it; use it before that call")
          .note(U.locate(C.Loc), "it is destroyed here");
  }

  static void inspectCollection(Unit &U, const Function &F, const Call &C) {
    for (const VarDecl *Local : F.Locals) {
      Sources Values = U.Trace.sources(*Local);
      const Call *Made =
          Values.size() == 1 ? U.Read.call(Values[0].Origin) : nullptr;
      if (!Made || !U.Is.has(*Made, Trait::CreatesObject) ||
          U.shapeOf(*Local).Kind != Shape::Raw ||
          U.Types.isActorOrComponent(U.shapeOf(*Local).Class) ||
          !U.isBefore(*Made->Whole, *C.Whole))
        continue;
      if (Access Use = firstUse(U, F, C, nameOf(Local), /*IsFreed=*/true))
        U.report(Use.Base->getBeginLoc(), F, nameOf(Local))
            .ask(Values[0].Node)
            .say("'" + nameOf(Local) + "' is used after '" + C.Name +
                 "' freed its object, since the collector does not see locals; "
                 "hold it in a TStrongObjectPtr")
            .note(U.locate(C.Loc), "it is collected here");
    }
  }

  /// Whether the local was the only reference when the collection ran.
  bool confirm(const Program &P, Draft D) const override {
    if (D->Question.empty())
      return true;
    auto IsEarlier = [&](const Fact *F) {
      return F->Loc.Line <= D->Notes[0].Loc.Line;
    };
    const Fact *Made = P.first(Fact::Created, D->Question[0]);
    return Made && !Made->has(Fact::Strong) &&
           llvm::none_of(P.bySubject(Fact::Root, Made->Subject), IsEarlier) &&
           llvm::none_of(P.bySubject(Fact::Flow, Made->Subject),
                         [&](const Fact *Flow) {
                           return IsEarlier(Flow) && !Flow->has(Fact::Weak);
                         });
  }
};

const RegisterCheck<UseAfterDestroy> Entry("uegc-use-after-destroy");

} // namespace
} // namespace clang::uegc
