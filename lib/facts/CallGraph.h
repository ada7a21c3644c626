//===- CallGraph.h - Who calls whom, across files ---------------*- C++ -*-===//

#ifndef UEGC_FACTS_CALLGRAPH_H
#define UEGC_FACTS_CALLGRAPH_H

#include "facts/Program.h"

namespace clang::uegc {

/// The functions that a Call fact may run: its callee, and that one's
/// overrides.
NameSet calleesOf(const Program &P, const Fact &Call);
/// The Call facts that may run \p Function.
Facts callsTo(const Program &P, StringRef Function);

/// \p Starts, what they call, and the lambdas in all of these. With \p Bound,
/// also the functions that they bind as callbacks.
NameSet reachedFrom(const Program &P, ArrayRef<StringRef> Starts,
                    bool Bound = false);

/// The functions that run when an object of \p Class ends.
NameSet teardownOf(const Program &P, StringRef Class);
/// The same, without what they leave to run later.
NameSet promptTeardownOf(const Program &P, StringRef Class);

/// Whether \p Function has callers, and a Guarded fact on \p Node covers each
/// of them or all of theirs.
bool everyCallerGuards(const Program &P, StringRef Function, StringRef Node);

/// The function that the lambda \p Function is written in, or itself.
StringRef outermost(StringRef Function);

} // namespace clang::uegc

#endif
