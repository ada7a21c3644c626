//===- Scopes.cpp - What encloses each statement --------------------------===//

#include "lower/Lowering.h"

namespace clang::uegc {

static std::optional<Scope::KindTy> scopeOpenedBy(Unit &U,
                                                  const VarDecl &Local) {
  StringRef Name = nameOf(Local.getType());
  // `TScopeLock Lock(Mutex)` leaves its arguments to be deduced.
  if (const auto *Deduced =
          Local.getType()->getAs<DeducedTemplateSpecializationType>())
    Name = nameOf(Deduced->getTemplateName().getAsTemplateDecl());
  if (Name == "FGCScopeGuard")
    return Scope::NoCollection;
  // A class of the project's is a lock if it is made of a mutex.
  const Call *Made = U.Read.call(Local.getInit());
  if (wrapperNamed(Name).Kind == Wrapper::ScopedLock ||
      (Made && Made->IsConstruction &&
       llvm::any_of(Made->Arguments,
                    [&](const Expr *Argument) {
                      return U.shapeOf(U.Trace.unwrap(Argument)).Via.Kind ==
                             Wrapper::Lock;
                    })) ||
      (!U.Types.isInProject(classOf(Local.getType())) &&
       Name.contains("Scope") && Name.contains("Lock")))
    return Scope::Lock;
  return std::nullopt;
}

namespace {

class ScopeFinder {
public:
  explicit ScopeFinder(Lowering &L) : L(L), U(L.U) {}

  DenseMap<const Stmt *, uint32_t> run() && {
    countConditions(L.F.Body);
    visit(L.F.Body, 0);
    return std::move(Found);
  }

private:
  uint32_t open(Scope::KindTy Kind, uint32_t Outer, PlaceId Of = 0) {
    L.Out.Scopes.push_back({Kind, Outer, Of});
    return L.Out.Scopes.size() - 1;
  }

  void countConditions(const Stmt *S) {
    if (!S || isa<Expr>(S))
      return;
    if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond())
      ++Counts[U.text(If->getCond())];
    for (const Stmt *Child : S->children())
      countConditions(Child);
  }

  PlaceId mutexOf(const VarDecl &Guard) {
    const Expr *Value = strip(Guard.getInit());
    const Call *Made = U.Read.call(Value);
    const auto *List = dyn_cast_or_null<ParenListExpr>(Value);
    return L.placeOf(Made && Made->IsConstruction  ? Made->argument(0)
                     : List && List->getNumExprs() ? List->getExpr(0)
                                                   : Value);
  }

  /// The scope of a branch, if \p Condition is a parameter that nothing changes
  /// or a member, or the opposite of one.
  uint32_t openSwitch(const Expr *Condition, bool IsOn, uint32_t Outer) {
    const Expr *Value = Condition;
    auto TakeOffNot = [&] {
      for (Operation Op; (Op = U.Read.operation(Value)).Kind == OO_Exclaim;
           IsOn = !IsOn)
        Value = Op.Left;
    };
    TakeOffNot();
    if (!isa_and_nonnull<ParmVarDecl>(localOf(Value)))
      Value = U.Trace.onlyValueOf(Value);
    TakeOffNot();
    Value = strip(Value);
    const auto *Given = dyn_cast_or_null<ParmVarDecl>(localOf(Value));
    Access Member = U.Read.access(Value);
    bool IsSwitch =
        Given ? U.Trace.valuesOf(*Given).empty()
              : isa_and_nonnull<FieldDecl>(Member.Decl) && isThis(Member.Base);
    return IsSwitch && Value->getType()->isBooleanType()
               ? open(IsOn ? Scope::On : Scope::Off, Outer, L.placeOf(Value))
               : Outer;
  }

  /// Returns the scope of the statements that follow \p S.
  uint32_t visit(const Stmt *S, uint32_t Around) {
    if (!S)
      return Around;
    Found[S] = Around;
    if (const auto *Declaration = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declaration->decls())
        if (const auto *Local = dyn_cast<VarDecl>(D))
          if (std::optional<Scope::KindTy> Kind = scopeOpenedBy(U, *Local))
            Around = open(*Kind, Around, mutexOf(*Local));
      return Around;
    }
    if (const auto *E = dyn_cast<Expr>(S)) {
      // The way up from an op passes over implicit nodes.
      Found[strip(E)] = Around;
      return Around;
    }
    uint32_t Inner = Around;
    if (isa<WhileStmt, ForStmt, CXXForRangeStmt>(S) ||
        (isa<DoStmt>(S) && S->getBeginLoc().isFileID()))
      Inner = open(Scope::Loop, Around);
    // The engine-free parse makes a `while` of a range-based `for`.
    if (Inner != Around &&
        *U.SM.getCharacterData(U.SM.getFileLoc(S->getBeginLoc())) == 'f') {
      Location Head = U.locate(S->getBeginLoc());
      L.Out.Scopes[Inner].Line = Head.Line;
      L.Out.Scopes[Inner].Column = Head.Column;
    }
    const auto *If = dyn_cast<IfStmt>(S);
    std::string Text = If && If->getCond() ? U.text(If->getCond()) : "";
    PlaceId Repeated = !Text.empty() && Counts.lookup(Text) > 1
                           ? L.place({Place::Written, U.Out.save(Text)})
                           : 0;
    for (const Stmt *Child : S->children()) {
      if (Text.empty() || (Child != If->getThen() && Child != If->getElse())) {
        Inner = visit(Child, Inner);
        continue;
      }
      bool IsThen = Child == If->getThen();
      uint32_t Branch = openSwitch(If->getCond(), IsThen, Inner);
      visit(Child, Repeated ? open(IsThen ? Scope::Then : Scope::Else, Branch,
                                   Repeated)
                            : Branch);
    }
    return isa<SwitchCase, LabelStmt>(S) ? Inner : Around;
  }

  Lowering &L;
  Unit &U;
  StringMap<unsigned> Counts;
  DenseMap<const Stmt *, uint32_t> Found;
};

} // namespace

DenseMap<const Stmt *, uint32_t> findScopes(Lowering &L) {
  return ScopeFinder(L).run();
}

} // namespace clang::uegc
