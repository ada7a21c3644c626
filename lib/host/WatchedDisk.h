//===- WatchedDisk.h - Notices that what was read has changed ---*- C++ -*-===//

#ifndef UEGC_HOST_WATCHEDDISK_H
#define UEGC_HOST_WATCHEDDISK_H

#include "support/LLVM.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <mutex>

namespace clang::uegc {

/// The disk, with a memory of how each path looked when it was first asked
/// about. Editors do not tell a server of a checkout or a sync.
class WatchedDisk : public llvm::vfs::ProxyFileSystem {
public:
  /// \p Root becomes the working directory.
  explicit WatchedDisk(StringRef Root);

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }

  /// Whether a file was written, added or removed since.
  bool hasChanged();

private:
  using Stamp = std::pair<uint64_t, llvm::sys::TimePoint<>>;
  static Stamp stampOf(const llvm::ErrorOr<llvm::vfs::Status> &Status);

  std::mutex Lock;
  StringMap<Stamp> Seen;
};

} // namespace clang::uegc

#endif
