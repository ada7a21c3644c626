//===- Owners.h - What an instance of a class is a part of ------*- C++ -*-===//

#ifndef UEGC_PROGRAM_OWNERS_H
#define UEGC_PROGRAM_OWNERS_H

#include "program/Program.h"

namespace clang::uegc {

/// Where an instance of a plain class outlives a call.
struct Storage {
  const Reference *Member = nullptr;
  At<op::Keep> Kept = {};
  explicit operator bool() const { return Member || Kept; }
};
Storage storageOf(const Program &P, StringRef Class);

/// \p Class, the classes that hold it in a member, directly or through plain
/// ones, and those that create such an object and keep it. With \p Outright,
/// only by value or through a smart pointer.
NameSet ownersOf(const Program &P, StringRef Class, bool Outright = false);

/// Whether \p Back only points at the object that its own holder is a part of.
Answer pointsAtOwner(const Program &P, const Reference &Back);
/// Whether \p Back is a component's, and an actor hands itself to it.
bool isGivenItsActor(const Program &P, const Reference &Back);

} // namespace clang::uegc

#endif
