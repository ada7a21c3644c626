//===- Workers.h - Jobs that may crash, hang or eat memory ------*- C++ -*-===//
//
// The one seam for what only POSIX has. There, jobs run in forked processes.
// Elsewhere they run in turn in this one, where a crash is caught but the
// limits on time and memory do not hold.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_DRIVER_WORKERS_H
#define UEGC_DRIVER_WORKERS_H

#include "support/LLVM.h"
#include <string>

namespace clang::uegc {

/// Runs \p Work for each number below \p Count, in order of start, on up to
/// \p Jobs workers. What \p Work changes is not seen by the caller. \p Done is
/// called once for each, on the calling thread, with the result or with why
/// there is none. No other thread may be running.
void runIsolated(size_t Count, unsigned Jobs,
                 function_ref<std::string(size_t)> Work,
                 function_ref<void(size_t, Expected<std::string>)> Done);

} // namespace clang::uegc

#endif
