//===- Page.h - Self-contained HTML pages -----------------------*- C++ -*-===//

#ifndef UEGC_SUPPORT_PAGE_H
#define UEGC_SUPPORT_PAGE_H

#include "support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace clang::uegc {

/// Fills in the embedded Mustache template at \p Path. It may use the partial
/// `style`.
void writePage(StringRef Path, const llvm::json::Value &Data, raw_ostream &OS);

/// The part of Markdown that the checks' pages use, as HTML.
std::string htmlOfMarkdown(StringRef Markdown);

} // namespace clang::uegc

#endif
