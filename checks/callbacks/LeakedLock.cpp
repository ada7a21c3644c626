//===- LeakedLock.cpp - uegc-leaked-lock ----------------------------------===//

#include "analysis/Guards.h"
#include "analysis/Rewrites.h"
#include "driver/Check.h"

namespace clang::uegc {
namespace {

class LeakedLock : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls)
        if (isManualLock(U, *C, Trait::Locks))
          inspect(U, F, *C);
  }

  static void inspect(Unit &U, const Function &F, const Call &Lock) {
    std::string Name = U.text(Lock.Base);
    auto IsUnlock = [&](const Call *C) {
      return C && isManualLock(U, *C, Trait::Unlocks) &&
             U.text(C->Base) == Name;
    };
    if (llvm::any_of(F.Lambdas, [&](const Function *OnExit) {
          return llvm::any_of(OnExit->Calls, IsUnlock);
        }))
      return;
    auto Unlocks = [&](const Stmt &S) {
      return IsUnlock(U.Read.call(dyn_cast<Expr>(&S)));
    };
    Reached Held = U.pathsOf(F).after(Lock.Whole, {Unlocks});
    SmallVector<const Call *> Ends;
    llvm::copy_if(F.Calls, std::back_inserter(Ends), [&](const Call *C) {
      return IsUnlock(C) && Held.has(C->Whole);
    });
    if (Held.Exits.empty() || Ends.empty())
      return;
    StringRef Guard = Lock.Name == "ReadLock"    ? "FReadScopeLock"
                      : Lock.Name == "WriteLock" ? "FWriteScopeLock"
                      : Lock.Name == "Lock"      ? "FScopeLock"
                                                 : "std::scoped_lock";
    Draft D = U.report(Lock.Loc, F, Name);
    D.say("'" + Name + "' stays locked on one way out of the function; use " +
          Guard)
        .note(U.locate(locationOfExit(*Held.Exits[0])),
              "this way out skips the unlock");
    if (nameOf(Lock.Class).ends_with("CriticalSection"))
      offerFix(U, Lock, Ends, D);
  }

  /// A scoped lock is held to the end of its block, so only a `return` may
  /// follow an unlock there.
  static void offerFix(Unit &U, const Call &Lock,
                       ArrayRef<const Call *> Unlocks, Draft D) {
    const auto *Scope = dyn_cast_or_null<CompoundStmt>(U.parentOf(Lock.Whole));
    if (!Scope)
      return;
    SmallVector<MaybeEdit> Edits{
        replace(U, Lock.Whole->getSourceRange(),
                "FScopeLock ScopeLock(" + Twine(Lock.IsArrow ? "" : "&") +
                    sourceOf(U, strip(Lock.Base)->getSourceRange()) + ")")};
    for (const Call *Unlock : Unlocks) {
      const auto *Block =
          dyn_cast_or_null<CompoundStmt>(U.parentOf(Unlock->Whole));
      if (!Block ||
          U.offsetOf(Block->getEndLoc()) > U.offsetOf(Scope->getEndLoc()))
        return;
      const auto *Next = llvm::find_if(Block->body(), [&](const Stmt *S) {
        return U.isBefore(*Unlock->Whole, *S);
      });
      if (Next == Block->body_end() ? Block != Scope : !isa<ReturnStmt>(*Next))
        return;
      Edits.push_back(removeStatement(U, *Unlock->Whole));
    }
    D.fix(Edits);
  }
};

const RegisterCheck<LeakedLock> Entry("uegc-leaked-lock");

} // namespace
} // namespace clang::uegc
