//===- Writers.h - The forms of the graph -----------------------*- C++ -*-===//

#ifndef UEGC_GRAPH_WRITERS_H
#define UEGC_GRAPH_WRITERS_H

#include "graph/Survey.h"
#include "llvm/Support/JSON.h"

namespace clang::uegc {

void writeDot(const Survey &Whole, raw_ostream &OS);
llvm::json::Object jsonOf(const Survey &Whole, ArrayRef<std::string> Failed);
/// The page is whole but for its pictures even if there is an error.
Error writeGraphPage(const Survey &Whole, ArrayRef<std::string> Failed,
                     raw_ostream &OS);

} // namespace clang::uegc

#endif
