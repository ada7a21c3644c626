//===- Switches.h - Code that a flag turns on or off ------------*- C++ -*-===//

#ifndef UEGC_PROGRAM_SWITCHES_H
#define UEGC_PROGRAM_SWITCHES_H

#include "program/ValueFlow.h"

namespace clang::uegc {

/// Whether the call that \p Given is a part of passes a `true` or a `false`
/// which keeps its callee, \p Callee, from running \p One.
bool switchesOff(Flow Given, const Body &Callee, const Op &One);

/// Whether \p One only runs while a member is on and \p Other while it is off,
/// or the reverse.
bool areSwitchedApart(const Body &In, const Op &One, const Body &OtherIn,
                      const Op &Other);

} // namespace clang::uegc

#endif
