//===- SummarizeUses.cpp - Facts on where members and globals are used ----===//

#include "analysis/Summary.h"
#include "analysis/Uses.h"
#include "llvm/ADT/MapVector.h"

namespace clang::uegc {

namespace {
struct Mention {
  const Expr *At;
  Usage How;
};
} // namespace

/// The member or global of the project that \p A names, or null.
static const ValueDecl *variableIn(Unit &U, const Access &A) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(A.Decl);
  bool Lasts = Variable ? Variable->hasGlobalStorage()
                        : isa_and_nonnull<FieldDecl>(A.Decl);
  return Lasts && U.Types.isInProject(A.Decl) ? cast<ValueDecl>(A.Decl)
                                              : nullptr;
}

/// Whether \p M may put an object into its variable in a way that no Flow
/// shows.
static bool mayFill(Unit &U, const Mention &M, const Shape &Held) {
  Operation Around = U.Read.operation(U.parentExpr(M.At));
  // Slate takes a brush by its address, to draw it.
  if (Held.isLeaf() && !Held.isPointer())
    return M.How == Usage::Lent && !Around.isUnary(OO_Amp);
  if (M.How == Usage::Replaced)
    return Around.Kind == OO_Equal && !isNull(Around.Right);
  return M.How >= Usage::Changed;
}

/// Which uses of an untracked reference, and which calls, see a value from
/// before \p F was called.
static void addReference(Unit &U, const Function &F, const ValueDecl &Variable,
                         ArrayRef<Mention> Mentions) {
  StringRef Node = U.Types.key(&Variable);
  auto Replaces = [&](const Stmt &S) {
    return llvm::any_of(Mentions, [&](const Mention &M) {
      return M.How == Usage::Replaced && U.parentOf(M.At) == &S;
    });
  };
  std::optional<Reached> Early;
  if (llvm::any_of(Mentions,
                   [](const Mention &M) { return M.How == Usage::Replaced; }) &&
      U.pathsOf(F).isReliable())
    Early = U.pathsOf(F).after(nullptr, {Replaces});

  uint32_t Flags = 0;
  for (const Mention &M : Mentions) {
    Flags |= mayFill(U, M, U.shapeOf(Variable)) ? Fact::Indirect : 0U;
    if (M.How == Usage::Replaced || M.How == Usage::Changed)
      continue;
    if (M.How != Usage::Tested)
      Flags |= M.How == Usage::Compared ? Fact::Compared : Fact::Followed;
    Flags |= !Early || Early->has(M.At) ? Fact::Stale : 0U;
  }
  U.add(Fact::Used, Node, "", F.Key, Mentions[0].At->getExprLoc(), Flags);
  for (const Call *C : F.Calls)
    if (StringRef Callee = Early ? U.Trace.callee(*C) : "";
        !Callee.empty() && !Early->has(C->Whole))
      U.add(Fact::Guarded, Callee, Node, F.Key, C->Loc);
}

void summarizeUses(Unit &U, const Function &F) {
  llvm::MapVector<const ValueDecl *, SmallVector<Mention, 2>> References;
  llvm::SmallPtrSet<const ValueDecl *, 8> Written;
  for (const Expr *E : F.Exprs) {
    Access A = U.Read.access(E);
    const ValueDecl *Variable = variableIn(U, A);
    if (!Variable)
      continue;
    Usage How = usageOf(U, *E);
    if (U.shapeOf(*Variable).RawLeaf && !U.Types.hasProperty(*Variable))
      References[Variable].push_back({E, How});
    if (How >= Usage::Replaced && !F.isConstructor() &&
        (U.Types.isObject(A.Class) || Variable->getType()->isBooleanType()) &&
        Written.insert(Variable).second)
      U.add(Fact::Written, U.Types.key(Variable), "", F.Key, A.Loc,
            isNew(U, A.Base) ? Fact::Made : 0U);
  }
  for (const Store &S : F.Stores)
    if (isa_and_nonnull<FieldDecl, VarDecl>(S.Initialized) &&
        !F.declares(*S.Initialized) && U.shapeOf(*S.Initialized).RawLeaf &&
        !isNull(S.Value))
      U.add(Fact::Used, U.Types.key(S.Initialized), "", F.Key,
            S.Value->getExprLoc(), Fact::Indirect);
  for (const auto &[Variable, Mentions] : References)
    addReference(U, F, *Variable, Mentions);
}

} // namespace clang::uegc
