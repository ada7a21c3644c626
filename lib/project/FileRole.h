//===- FileRole.h - What a file's code is for -------------------*- C++ -*-===//

#ifndef UEGC_PROJECT_FILEROLE_H
#define UEGC_PROJECT_FILEROLE_H

#include "project/Project.h"

namespace clang::uegc {

/// Whether \p File has automation tests, which decide when the collector runs.
bool isTestCode(const SourceFile &File);

/// Whether \p File is in a module that is named as editor modules are. In the
/// editor an asset, and all that it refers to, stays loaded.
bool isEditorCode(const SourceFile &File);

/// Whether its project-relative name alone shows that a file is test code.
bool isTestPath(StringRef Name);

} // namespace clang::uegc

#endif
