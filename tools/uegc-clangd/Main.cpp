//===- Main.cpp - clangd with our checks ----------------------------------===//

#include "frontend/Resources.h"
#include "host/Filler.h"

// clangd installs its libraries, but not their headers.
namespace clang::clangd {
int clangdMain(int Count, char **Arguments);

class SymbolIndex {
public:
  virtual ~SymbolIndex();
};

namespace remote {
/// The only use of gRPC, which is not linked.
std::unique_ptr<SymbolIndex> getClient(StringRef, StringRef) { return nullptr; }
} // namespace remote
} // namespace clang::clangd

int main(int Count, char **Given) {
  using namespace clang::uegc;
  setProgramFolder(programFolder());
  std::string Resources = "--resource-dir=" + resourceFolder();
  // Of two values for one option, the later wins.
  std::vector<char *> Arguments{Given[0], Resources.data()};
  Arguments.insert(Arguments.end(), Given + 1, Given + Count + 1);
  return clang::clangd::clangdMain(Count + 1, Arguments.data());
}
