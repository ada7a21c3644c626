//===- Resources.cpp - Where Clang's own headers are ----------------------===//

#include "frontend/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {
using llvm::sys::path::parent_path;

std::string programFolder() {
  static char Anchor;
  return parent_path(llvm::sys::fs::getMainExecutable("uegc", &Anchor)).str();
}

std::string resourceFolder() {
  return parent_path(programFolder()).str() + "/lib/uegc";
}

} // namespace clang::uegc
