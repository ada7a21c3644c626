//===- Uses.h - What an expression does with a variable ---------*- C++ -*-===//

#ifndef UEGC_ANALYSIS_USES_H
#define UEGC_ANALYSIS_USES_H

#include "analysis/Unit.h"

namespace clang::uegc {

enum class Usage : uint8_t {
  Tested,   ///< Against null, or for its size.
  Compared, ///< With another pointer, or as a key; no object is touched.
  Read,
  Replaced, ///< Nothing of the old value is left.
  Changed,
  Lent, ///< Other code gets it, and may read or change it.
};

/// What the code around \p E, which names a variable or a member, does with it.
Usage usageOf(Unit &U, const Expr &E);

} // namespace clang::uegc

#endif
