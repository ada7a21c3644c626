//===- LLVM.h - The LLVM and Clang names that every file uses ---*- C++ -*-===//

#ifndef UEGC_SUPPORT_LLVM_H
#define UEGC_SUPPORT_LLVM_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

/// Like clang-tidy's own modules, we live inside \c clang and share its names.
namespace clang::uegc {
using llvm::createStringError;
using llvm::DenseMap;
using llvm::DenseSet;
using llvm::Error;
using llvm::function_ref;
using llvm::StringMap;

/// Whether \p Name is one of \p Names.
inline bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// "C" of "A::B::C".
inline StringRef unqualified(StringRef Name) {
  size_t At = Name.rfind("::");
  return At == StringRef::npos ? Name : Name.substr(At + 2);
}

/// "A::B" of "A::B::C"; empty for a name with no scope.
inline StringRef scopeOf(StringRef Name) {
  size_t At = Name.rfind("::");
  return At == StringRef::npos ? StringRef() : Name.take_front(At);
}
} // namespace clang::uegc

#endif
