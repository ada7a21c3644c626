//===- Overlay.h - The disk, with some files hidden or replaced *- C++ -*-===//

#ifndef UEGC_VCS_OVERLAY_H
#define UEGC_VCS_OVERLAY_H

#include "support/LLVM.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::uegc {

/// Paths are absolute. Threads may share an overlay once it is filled.
class Overlay : public llvm::vfs::ProxyFileSystem {
public:
  explicit Overlay(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk)
      : ProxyFileSystem(std::move(Disk)) {}

  /// Hides a file or a folder of the disk.
  void hide(StringRef Path) { Hidden.insert(Path); }
  /// Adds or replaces a file, even in a hidden folder.
  void add(StringRef Path, StringRef Bytes);
  /// Hides every file with this name, added ones too.
  void hideAllCalled(StringRef Name) { HiddenName = Name; }

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Given) override;
  bool exists(const Twine &Given) override { return bool(status(Given)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Given) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Given,
                                          std::error_code &Problem) override;

private:
  /// Where \p Path comes from; null if it is hidden.
  llvm::vfs::FileSystem *sourceOf(StringRef Path);
  bool isHidden(StringRef Path) const;

  llvm::vfs::InMemoryFileSystem Added;
  llvm::StringSet<> Hidden;
  std::string HiddenName;
};

} // namespace clang::uegc

#endif
