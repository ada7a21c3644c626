//===- Paths.h - Questions about the paths through a function ---*- C++ -*-===//

#ifndef UEGC_ANALYSIS_PATHS_H
#define UEGC_ANALYSIS_PATHS_H

#include "analysis/Function.h"
#include "clang/Analysis/CFG.h"

namespace clang::uegc {

/// A condition with no `!`, `&&`, `||` or comparison with null at its top. For
/// a pointer, true means that it is not null.
using AtomTest = function_ref<bool(const Expr &Atom, bool Holds)>;

/// Whether \p Condition being \p Holds implies an atom that passes \p Test.
bool implies(Unit &U, const Expr *Condition, bool Holds, AtomTest Test);

struct Call;
/// Whether the engine's macro \p Macro, or one whose name starts so, makes the
/// call \p C. For an assertion, that is what it does on failure.
bool isFromMacro(Unit &U, const Call &C, StringRef Macro);

/// What ends a path.
struct Barriers {
  /// A statement or an expression, which itself is still reached.
  function_ref<bool(const Stmt &)> At = nullptr;
  /// A branch that is only taken when this holds.
  AtomTest When = nullptr;
};

struct Reached {
  DenseSet<const Stmt *> Statements;
  /// The ways out, in order of the source: a `return`, or the function's body.
  SmallVector<const Stmt *, 2> Exits;

  bool has(const Stmt *S) const { return Statements.contains(S); }
};

/// Where the way out \p Exit is shown.
inline SourceLocation locationOfExit(const Stmt &Exit) {
  return isa<ReturnStmt>(Exit) ? Exit.getBeginLoc() : Exit.getEndLoc();
}

class Paths {
public:
  Paths(Unit &U, const Function &F);
  ~Paths();

  /// False if the parse lost a jump, so that the graph has paths which the
  /// function has not. Nothing is then reached.
  bool isReliable() const { return Graph != nullptr; }

  /// What can run after \p Start, or after the entry if it is null. A branch
  /// that contradicts a condition around \p Start is not taken.
  Reached after(const Stmt *Start, Barriers Ends);

private:
  bool hasLostJumps() const;
  bool isCutShort(const Stmt &S, AtomTest When) const;
  bool run(const CFGBlock &Block, size_t From, Barriers Ends,
           Reached &Found) const;

  Unit &U;
  const Function &F;
  std::unique_ptr<CFG> Graph;
};

/// Whether \p S gives the place that is written \p Place, or a variable in it,
/// another value.
bool reassigns(Unit &U, const Stmt &S, StringRef Place);

} // namespace clang::uegc

#endif
