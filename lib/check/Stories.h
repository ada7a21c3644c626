//===- Stories.h - What ends an object while it is pointed at ---*- C++ -*-===//

#ifndef UEGC_CHECK_STORIES_H
#define UEGC_CHECK_STORIES_H

#include "check/Draft.h"
#include "program/Program.h"

namespace clang::uegc {

/// Tells what ends an object while \p Held, which does not keep it, still
/// points at it. Returns false, and says nothing, if uegc knows of no such
/// thing.
bool tellEnding(const Program &P, const Draft &D, const Reference &Held);

/// What destroys an actor or a component that \p Held may point at, and leaves
/// it there.
std::optional<Note> destructionUnder(const Program &P, const Reference &Held);
/// Whether that comes with time, or by way of what \p Held has its object from.
/// Any other may be for another object of the class.
bool endsItsObject(const Program &P, const Reference &Held);

/// Tells how the object of \p Held is freed and then used, if uegc can.
void tellDangling(const Program &P, const Draft &D, const Reference &Held);

} // namespace clang::uegc

#endif
