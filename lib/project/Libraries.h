//===- Libraries.h - Large libraries inside a checkout ----------*- C++ -*-===//

#ifndef UEGC_PROJECT_LIBRARIES_H
#define UEGC_PROJECT_LIBRARIES_H

#include "project/Project.h"
#include "llvm/ADT/StringSet.h"

namespace clang::uegc {

/// Whether the text of \p File shows that it is written for Unreal.
bool knowsOfUnreal(const SourceFile &File);

/// The folder directly below an `Extern`, a `Vendor` or their like that holds
/// \p File, from the project's root; empty if there is none.
StringRef vendoredFolderOf(const SourceFile &File);

/// The vendored folders that have very many files, of which none knows of
/// Unreal. A copy of Boost would take far longer to parse than the project.
llvm::StringSet<> largeLibraries(const std::deque<SourceFile> &Files);

} // namespace clang::uegc

#endif
