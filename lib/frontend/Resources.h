//===- Resources.h - Where Clang's own headers are --------------*- C++ -*-===//

#ifndef UEGC_FRONTEND_RESOURCES_H
#define UEGC_FRONTEND_RESOURCES_H

#include <string>

namespace clang::uegc {

/// The folder that holds the running program.
std::string programFolder();

/// Clang's resource directory, with `stddef.h` and the intrinsics, which is
/// installed with the programs. An engine-free parse does not need it.
std::string resourceFolder();

} // namespace clang::uegc

#endif
