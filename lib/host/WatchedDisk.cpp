//===- WatchedDisk.cpp - Notices that what was read has changed -----------===//

#include "host/WatchedDisk.h"

namespace clang::uegc {

WatchedDisk::WatchedDisk(StringRef Root)
    : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()) {
  // A folder that is gone is reported when it is read.
  std::ignore = getUnderlyingFS().setCurrentWorkingDirectory(Root);
}

WatchedDisk::Stamp
WatchedDisk::stampOf(const llvm::ErrorOr<llvm::vfs::Status> &Status) {
  return Status ? Stamp(Status->getSize(), Status->getLastModificationTime())
                : Stamp();
}

/// A project asks for the status of each file and folder before it reads it.
llvm::ErrorOr<llvm::vfs::Status> WatchedDisk::status(const Twine &Path) {
  auto Status = ProxyFileSystem::status(Path);
  std::scoped_lock Guard(Lock);
  Seen.try_emplace(Path.str(), stampOf(Status));
  return Status;
}

bool WatchedDisk::hasChanged() {
  std::scoped_lock Guard(Lock);
  return llvm::any_of(Seen, [&](const auto &Entry) {
    return stampOf(ProxyFileSystem::status(Entry.first())) != Entry.second;
  });
}

} // namespace clang::uegc
