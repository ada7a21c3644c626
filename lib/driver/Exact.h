//===- Exact.h - Extraction with a compilation database ---------*- C++ -*-===//

#ifndef UEGC_DRIVER_EXACT_H
#define UEGC_DRIVER_EXACT_H

#include "driver/Extract.h"
#include "frontend/Database.h"

namespace clang::uegc {

/// Like extract(), over the real headers. A file that cannot be parsed so gets
/// its engine-free record, with the reason in Coverage::Fallback.
Extraction extractExactly(const Project &Sources, const Database &Commands,
                          const ExtractOptions &Options);

} // namespace clang::uegc

#endif
