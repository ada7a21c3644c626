//===- Waits.cpp - Whether a function waits for what it starts ------------===//

#include "analysis/Waits.h"

namespace clang::uegc {

/// `AsyncTask` gives nothing to wait on, so its lambda must use what \p Wait
/// waits on or polls.
static bool isSignalledBy(Unit &U, const Function &F, const Call &C,
                          const Call &Wait) {
  const Stmt *Loop = Wait.Whole;
  while (Loop && !isa<WhileStmt>(Loop))
    Loop = U.parentOf(Loop);
  const Expr *Watched = Wait.Base ? Wait.Base
                        : Loop    ? cast<WhileStmt>(Loop)->getCond()
                                  : nullptr;
  auto IsWatched = [&](const Expr *Use) {
    StringRef Name = U.Read.access(Use).Name;
    return !Name.empty() && !U.isCallee(*Use) &&
           llvm::any_of(F.Exprs, [&](const Expr *E) {
             return U.Read.access(E).Name == Name &&
                    U.SM.isPointWithin(E->getExprLoc(), Watched->getBeginLoc(),
                                       Watched->getEndLoc());
           });
  };
  return Watched &&
         llvm::any_of(
             U.Trace.sources(C.Arguments.back()), [&](const Source &S) {
               const auto *Lambda = dyn_cast_or_null<LambdaExpr>(S.Origin);
               return !Lambda ||
                      llvm::any_of(U.functionOf(*Lambda)->Exprs, IsWatched);
             });
}

static bool waitsFor(Unit &U, const Function &F, const Call &Next,
                     const Call &Start) {
  if (Next.Name == "BeginFence")
    return Start.Name.ends_with("RenderCommand");
  if (U.Is.has(Next, Trait::Waits) &&
      (Start.Name != "AsyncTask" || isSignalledBy(U, F, Start, Next)))
    return true;
  // The future's type may be unknown.
  return Next.Base && isOneOf(Next.Name, {"Get", "get", "Consume"}) &&
         U.Trace.mayBeSame(Next.Base, Start.Whole);
}

bool isAwaited(Unit &U, const Function &F, const Call &Start) {
  // A promise lets a function wait for the last of several nested tasks.
  if (F.Lambda && llvm::any_of(F.outermost().Calls, [&](const Call *Next) {
        return Next->Name == "GetFuture" &&
               U.isBefore(*Start.Whole, *Next->Whole);
      }))
    return true;
  return std::any_of(
      std::next(llvm::find(F.Calls, &Start)), F.Calls.end(),
      [&](const Call *Next) { return waitsFor(U, F, *Next, Start); });
}

} // namespace clang::uegc
