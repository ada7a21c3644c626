//===- UnregisteredGCObject.cpp - uegc-unregistered-gcobject --------------===//

#include "analysis/Unit.h"
#include "driver/Check.h"

namespace clang::uegc {
namespace {

class UnregisteredGCObject : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions) {
      if (!F.isConstructor() || !U.Types.isA(F.Class, "FGCObject"))
        continue;
      for (const Expr *E : F.Exprs)
        if (Access Flag = U.Read.access(E); Flag.Name == "RegisterLater")
          U.report(Flag.Loc, F, Flag.Name)
              .ask(U.Types.key(F.Class))
              .refutedBy("RegisterGCObject")
              .say("'" + nameOf(F.Class) +
                   "' is built with RegisterLater and never registered, so "
                   "nothing that it reports is kept alive; call "
                   "RegisterGCObject() on the game thread, or drop the flag");
    }
  }

  /// A call on an object of unknown class may be the one.
  bool confirm(const Program &P, Draft D) const override {
    return llvm::none_of(P.all(Fact::Registered), [&](const Fact *F) {
      return F->Subject.empty() || P.areRelated(F->Subject, D->Question[0]);
    });
  }
};

const RegisterCheck<UnregisteredGCObject> Entry("uegc-unregistered-gcobject");

} // namespace
} // namespace clang::uegc
