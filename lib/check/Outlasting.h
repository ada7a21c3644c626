//===- Outlasting.h - Whether an object outlasts its callback ---*- C++ -*-===//

#ifndef UEGC_CHECK_OUTLASTING_H
#define UEGC_CHECK_OUTLASTING_H

#include "check/Draft.h"
#include "program/Callbacks.h"

namespace clang::uegc {

bool isThis(At<op::Capture> Taken);

/// Whether there is a proof that the object is alive whenever the callable
/// uses it. If not, \p D gets the signs that it is.
bool outlasts(const Program &P, At<op::Capture> Taken, const Deferral &Later,
              const Draft &D);
/// Whether it runs later, with neither such a proof nor a sign.
bool isUnguarded(const Program &P, At<op::Capture> Taken);

/// How the callable comes to run after its object has ended, if uegc can tell.
std::optional<Note> whyItComesTooLate(const Program &P, At<op::Capture> Taken,
                                      const Deferral &Later, const Draft &D);

} // namespace clang::uegc

#endif
