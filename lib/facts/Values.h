//===- Values.h - Following objects across files ----------------*- C++ -*-===//

#ifndef UEGC_FACTS_VALUES_H
#define UEGC_FACTS_VALUES_H

#include "facts/Program.h"

namespace clang::uegc {

/// \p Nodes and all that flow into them.
NameSet originsOf(const Program &P, ArrayRef<StringRef> Nodes);
/// \p Nodes and all that they flow into.
NameSet destinationsOf(const Program &P, ArrayRef<StringRef> Nodes);

/// Says whether the value of a node is of some kind, where a function uses it.
using NodeTest = function_ref<bool(StringRef Node, StringRef UsedIn)>;
/// Whether \p Node passes \p Test, or takes something and only what does.
bool onlyTakes(const Program &P, StringRef Node, StringRef UsedIn,
               NodeTest Test);
/// Whether \p Node never dies or is rooted, for all that the function \p UsedIn
/// can tell. With no function, any rooting counts.
bool isRooted(const Program &P, StringRef Node, StringRef UsedIn);
bool onlyTakesRooted(const Program &P, StringRef Node, StringRef UsedIn = "");

/// Whether some function hands the member or global \p Node to the collector.
bool isReported(const Program &P, StringRef Node);

/// A Member or Kept fact that shows an instance of the plain class \p Class to
/// outlive a call; null if the class only ever lives on the stack.
const Fact *storageOf(const Program &P, StringRef Class);

/// The classes that hold \p Class in a member, directly or through plain ones,
/// and those that create such an object and keep it.
NameSet holdersOf(const Program &P, StringRef Class);

} // namespace clang::uegc

#endif
