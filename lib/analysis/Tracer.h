//===- Tracer.h - Where a function's values come from -----------*- C++ -*-===//
//
// This follows locals, in any order of statements, up to the nodes that
// facts/Fact.h describes.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_ANALYSIS_TRACER_H
#define UEGC_ANALYSIS_TRACER_H

#include "analysis/Function.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::uegc {

struct Source {
  StringRef Node;
  /// The expression that the node was read from.
  const Expr *Origin;
  /// Fact::Raw if it is an object, Fact::Callable if it can be called.
  uint32_t Flags;
};
using Sources = SmallVector<Source, 2>;

class Tracer {
public:
  explicit Tracer(Unit &U) : U(U) {}

  /// \p E without the casts, wrappers and `Get()`s that keep the object.
  const Expr *unwrap(const Expr *E);
  /// The same, and from an element on to its container.
  const Expr *container(const Expr *E);
  /// The local or parameter that container() ends at, or null.
  const VarDecl *localIn(const Expr *E);

  /// The nodes whose values \p E may have.
  Sources sources(const Expr *E);
  Sources sources(const VarDecl &Local);
  bool mayBeSame(const Expr *A, const Expr *B);
  /// The member, global, reference parameter or accessor that a write to \p E
  /// changes; empty for a local.
  StringRef holder(const Expr *E);
  /// What is assigned to \p Local, or inserted into it.
  ArrayRef<const Expr *> valuesOf(const ValueDecl &Local);

  /// What the local \p E is given, if that is one value; else \p E itself.
  const Expr *onlyValueOf(const Expr *E);
  /// The project's function that \p C runs; empty for any other.
  StringRef callee(const Call &C);
  /// The node of the result of \p C, where it is made at this place.
  StringRef site(const Call &C);
  StringRef nodeOf(const Access &A);
  StringRef self(const CXXRecordDecl *Class);
  StringRef parameter(StringRef Function, size_t Index);
  StringRef result(StringRef Function);

  /// Fact::Raw and Fact::Callable, for what a value of \p Type may hold.
  uint32_t contentOf(QualType Type);

private:
  struct Walk {
    Sources Found;
    llvm::SmallPtrSet<const ValueDecl *, 4> Seen;
  };
  const Expr *sameObject(const Expr &E);
  const Expr *containerOf(const Expr &E);
  bool isNative(const Call &C, const Walk &W);
  void trace(const Expr *E, uint32_t Flags, Walk &W);
  void traceCall(const Call &C, uint32_t Flags, Walk &W);
  void traceLocal(const VarDecl &Local, const Expr *Use, uint32_t Flags,
                  Walk &W);

  Unit &U;
  std::optional<DenseMap<const ValueDecl *, SmallVector<const Expr *, 1>>>
      Values;
  DenseMap<QualType, uint32_t> Contents;
};

/// The local or parameter that \p E names, or null.
const VarDecl *localOf(const Expr *E);

/// Whether \p A, which finds an object by its path, looks in memory for a
/// struct or an enum.
bool findsType(const Access &A);

} // namespace clang::uegc

#endif
