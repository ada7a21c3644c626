//===- Digest.h - A stable hash of a sequence of values ---------*- C++ -*-===//

#ifndef UEGC_SUPPORT_DIGEST_H
#define UEGC_SUPPORT_DIGEST_H

#include "support/LLVM.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

namespace clang::uegc {

/// Unlike llvm::hash_code, the value is the same in every run and on every
/// machine, so it may be stored.
class Digest {
public:
  Digest &operator<<(uint64_t Number) {
    llvm::support::endian::write64le(&State[8], Number);
    llvm::support::endian::write64le(State, llvm::xxh3_64bits(State));
    return *this;
  }
  Digest &operator<<(StringRef Text) {
    return *this << llvm::xxh3_64bits(Text);
  }
  uint64_t value() const { return llvm::support::endian::read64le(State); }

private:
  uint8_t State[16] = {};
};

} // namespace clang::uegc

#endif
