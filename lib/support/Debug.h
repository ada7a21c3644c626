//===- Debug.h - Switches for those who work on uegc ------------*- C++ -*-===//

#ifndef UEGC_SUPPORT_DEBUG_H
#define UEGC_SUPPORT_DEBUG_H

#include "support/LLVM.h"
#include "llvm/Support/Process.h"

namespace clang::uegc {

/// Whether the environment variable `UEGC_DEBUG` has the word \p What. The
/// words are in docs/architecture.md.
inline bool isDebugging(StringRef What) {
  static const std::string Words =
      llvm::sys::Process::GetEnv("UEGC_DEBUG").value_or("");
  return StringRef(Words).contains(What);
}

} // namespace clang::uegc

#endif
