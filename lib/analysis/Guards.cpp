//===- Guards.cpp - What holds while an expression runs -------------------===//

#include "analysis/Guards.h"

namespace clang::uegc {

bool isManualLock(Unit &U, const Call &C, Trait LocksOrUnlocks) {
  return C.Base && C.Class &&
         wrapperNamed(nameOf(C.Class)).Kind == Wrapper::Lock &&
         U.Is.has(C, LocksOrUnlocks);
}

static void
findScopes(Unit &U, const Stmt *S, const Stmt &Around,
           function_ref<void(const VarDecl &, const Stmt &)> Found) {
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(S)) {
    for (const Decl *D : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Found(*Variable, Around);
  } else if (S && !isa<Expr>(S)) {
    for (const Stmt *Child : S->children())
      findScopes(U, Child, *S, Found);
  }
}

static uint32_t guardOf(const VarDecl &Local) {
  StringRef Name = nameOf(Local.getType());
  // `TScopeLock Lock(Mutex)` leaves its arguments to be deduced.
  if (const auto *Deduced =
          Local.getType()->getAs<DeducedTemplateSpecializationType>())
    Name = nameOf(Deduced->getTemplateName().getAsTemplateDecl());
  if (Name == "FGCScopeGuard")
    return Fact::GcBlocked;
  bool IsLock = wrapperNamed(Name).Kind == Wrapper::ScopedLock ||
                (Name.contains("Scope") &&
                 (Name.contains("Lock") || Name.contains("Guard")));
  return IsLock ? Fact::Locked : 0U;
}

/// Whether \p Atom being \p Holds shows that a class's switch for threads is
/// off.
static bool turnsThreadsOff(Unit &U, const Expr &Atom, bool Holds) {
  if (const Expr *Value = U.Trace.onlyValueOf(&Atom); Value != &Atom)
    return implies(U, Value, Holds, [&](const Expr &Inner, bool Is) {
      return !localOf(&Inner) && turnsThreadsOff(U, Inner, Is);
    });
  Access Switch = U.Read.access(&Atom);
  return !Holds && isa_and_nonnull<FieldDecl>(Switch.Decl) &&
         (Switch.Name.contains_insensitive("MultiThread") ||
          Switch.Name.contains("UseThread"));
}

Guards::Guards(Unit &U, const Function &F) : U(U), F(F) {
  if (F.Body &&
      llvm::any_of(F.Locals, [](const VarDecl *V) { return guardOf(*V); }))
    findScopes(U, F.Body, *F.Body,
               [&](const VarDecl &Local, const Stmt &Around) {
                 if (uint32_t Flag = guardOf(Local))
                   Scopes.push_back({U.offsetOf(Local.getLocation()),
                                     U.offsetOf(Around.getEndLoc()), Flag});
               });
  auto Locks = [&](const Stmt &S) {
    const Call *C = U.Read.call(dyn_cast<Expr>(&S));
    return C && isManualLock(U, *C, Trait::Locks);
  };
  auto OnGameThread = [&](const Expr &Atom, bool Holds) {
    const Call *C = U.Read.call(&Atom);
    return C ? Holds && C->Name == "IsInGameThread"
             : !F.Lambda && turnsThreadsOff(U, Atom, Holds);
  };
  // A call shows it by being true, and a switch by being false.
  if (llvm::any_of(F.Exprs, [&](const Expr *E) {
        return !localOf(E) && OnGameThread(*E, U.Read.call(E) != nullptr);
      }))
    OffThread = U.pathsOf(F).after(nullptr, {nullptr, OnGameThread});
  for (const Call *C : F.Calls) {
    if (!Unlocked && Locks(*C->Whole))
      Unlocked = U.pathsOf(F).after(nullptr, {Locks});
    if (Unlocked && isManualLock(U, *C, Trait::Unlocks))
      Unlocked->Statements.insert_range(
          U.pathsOf(F).after(C->Whole, {Locks}).Statements);
  }
}

bool Guards::isConditional(const Expr &E) const {
  if (!F.Returns.empty() &&
      U.offsetOf(F.Returns[0]->getEndLoc()) < U.offsetOf(E.getBeginLoc()))
    return true;
  const Stmt *Inner = &E;
  for (const Stmt *Outer = U.parentOf(Inner); Outer && Inner != F.Body;
       Inner = Outer, Outer = U.parentOf(Outer)) {
    if (isa<SwitchStmt, WhileStmt, ForStmt, CXXForRangeStmt, CXXCatchStmt>(
            Outer))
      return true;
    if (const auto *If = dyn_cast<IfStmt>(Outer);
        If && U.offsetOf(Inner->getBeginLoc()) > U.offsetOf(If->getRParenLoc()))
      return true;
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Outer);
        Choice && strip(Choice->getCond()) != Inner)
      return true;
    Operation Op = U.Read.operation(dyn_cast<Expr>(Outer));
    if ((Op.Kind == OO_AmpAmp || Op.Kind == OO_PipePipe) &&
        strip(Op.Right) == Inner)
      return true;
  }
  return false;
}

uint32_t Guards::at(const Expr &E) const {
  uint32_t Flags = isConditional(E) ? Fact::Conditional : 0U;
  for (const Scope &S : Scopes)
    if (std::optional<unsigned> At = U.offsetOf(E.getExprLoc());
        S.Begin < At && At <= S.End)
      Flags |= S.Flag;
  if (Unlocked && !Unlocked->has(&E))
    Flags |= Fact::Locked;
  if (OffThread && !OffThread->has(&E))
    Flags |= Fact::OnGameThread;
  return Flags;
}

} // namespace clang::uegc
