//===- Endings.h - What is let go of when an object ends --------*- C++ -*-===//

#ifndef UEGC_FACTS_ENDINGS_H
#define UEGC_FACTS_ENDINGS_H

#include "facts/Program.h"

namespace clang::uegc {

/// Whether the Ended fact \p End takes the object out of its holder. Others,
/// such as `RemoveFromParent`, are calls of the object's own.
bool dropsReference(const Fact *End);

/// Whether the Ended fact \p End blocks until a thread or a task is done.
bool waitsForWorker(const Fact *End);

/// Whether the member or global \p Node lets go of each object as that ends.
bool isClearedOnDeath(const Program &P, StringRef Node);

/// Whether \p Function sifts the container \p Node before \p Line, itself or by
/// a call.
bool isPurgedBefore(const Program &P, StringRef Node, StringRef Function,
                    unsigned Line);

/// Whether \p Class binds to an event that tells of an actor's or a map's end.
bool watchesEndings(const Program &P, StringRef Class);

/// Whether the teardown of \p Class waits for a thread or a task to finish.
bool joinsWorker(const Program &P, StringRef Class);

} // namespace clang::uegc

#endif
