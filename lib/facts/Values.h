//===- Values.h - Following objects across files ----------------*- C++ -*-===//

#ifndef UEGC_FACTS_VALUES_H
#define UEGC_FACTS_VALUES_H

#include "facts/Program.h"

namespace clang::uegc {

/// \p Nodes and all that flow into them.
NameSet originsOf(const Program &P, ArrayRef<StringRef> Nodes);
/// \p Nodes and all that they flow into.
NameSet destinationsOf(const Program &P, ArrayRef<StringRef> Nodes);

/// Whether \p Node is rooted, or takes something and only what is rooted or
/// never dies.
bool onlyTakesRooted(const Program &P, StringRef Node);

/// Whether some function hands the member or global \p Node to the collector.
bool isReported(const Program &P, StringRef Node);

/// Whether \p Class is of a kind that the engine keeps: a widget, a module.
bool isKeptByEngine(const Program &P, StringRef Class);
/// A Member or Kept fact that shows an instance of the plain class \p Class to
/// outlive a call; null if the class only ever lives on the stack.
const Fact *storageOf(const Program &P, StringRef Class);

/// The classes that hold \p Class in a member, directly or through plain ones.
NameSet holdersOf(const Program &P, StringRef Class);

} // namespace clang::uegc

#endif
