//===- Owners.h - What the owner of a holder keeps for it -------*- C++ -*-===//

#ifndef UEGC_FACTS_OWNERS_H
#define UEGC_FACTS_OWNERS_H

#include "facts/Program.h"

namespace clang::uegc {

/// The classes that store the class of a member, and that class itself.
class Owners {
public:
  Owners(const Program &P, StringRef Member, StringRef Class);

  bool any(function_ref<bool(StringRef)> Test) const {
    return llvm::any_of(Holders, Test);
  }

  /// Whether the member, a pointer to \p Pointee, points back at one of them.
  bool arePointedAt(StringRef Pointee) const;
  /// Whether the member only takes what lives as long as its holder: the object
  /// that shares it out, or what an owner keeps in a UPROPERTY.
  bool keepAll() const;
  /// Whether the member only takes components that the class which makes or
  /// stores its holder has in a UPROPERTY, or what such a class is a part of.
  bool lendTheirOwn() const;
  /// Whether one of them also puts an object of the member into a UPROPERTY.
  bool mirror() const;

private:
  bool keepIn(StringRef Node) const;

  const Program &P;
  StringRef Member, Class;
  NameSet Holders;
};

} // namespace clang::uegc

#endif
