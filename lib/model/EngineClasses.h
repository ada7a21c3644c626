//===- EngineClasses.h - How long the engine's classes last -----*- C++ -*-===//

#ifndef UEGC_MODEL_ENGINECLASSES_H
#define UEGC_MODEL_ENGINECLASSES_H

#include "support/LLVM.h"

namespace clang::uegc {

/// What holds for a class, and for all that derive from it.
enum class ClassTrait : uint8_t {
  KeptByEngine,  ///< The engine stores its instances.
  Managed,       ///< The engine ends it in step with what it points at.
  LastsAsEngine, ///< Its one object stays until the program ends.
  LastsAsGame,   ///< It stays until the game ends, whatever the map.
  LastsAsItsMap, ///< An actor that nothing destroys before its map ends.
  Fenced,        ///< It waits for the render commands before it ends.
  PartOfGame,    ///< No asset, though it is no part of a map either.
  CommonActor,   ///< Of those that `Within=` may name.
  PartOfSlate,
  BuildsMenu,
  CancelsItself, ///< An async action that a Blueprint can always end.
  Test, ///< Of the automation framework, and decides when the collector runs.
  Count
};

/// Whether the class \p Name itself is listed with \p Has.
bool isListed(StringRef Name, ClassTrait Has);

} // namespace clang::uegc

#endif
