//===- Module.cpp - What the loader calls in the real module --------------===//

#include "host/Filler.h"

extern "C" [[gnu::visibility("default")]] void
uegcSetProgramFolder(const char *Folder) {
  clang::uegc::setProgramFolder(Folder);
}
