//===- Embedded.h - Text files that are built into the binary ---*- C++ -*-===//

#ifndef UEGC_SUPPORT_EMBEDDED_H
#define UEGC_SUPPORT_EMBEDDED_H

#include "support/LLVM.h"

namespace clang::uegc {

/// The text of a file that CMakeLists.txt embeds, by its path in the source
/// tree; empty if there is none. The text is followed by a null character.
StringRef embeddedFile(StringRef Path);

/// Differs between builds whose records may differ. The programs of one build
/// share it.
StringRef buildStamp();

} // namespace clang::uegc

#endif
