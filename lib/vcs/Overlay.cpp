//===- Overlay.cpp - The disk, with some files hidden or replaced ---------===//

#include "vcs/Overlay.h"
#include "project/Discovery.h"
#include "llvm/Support/Path.h"
#include <map>

namespace clang::uegc {

namespace vfs = llvm::vfs;

namespace {
class Listing : public vfs::detail::DirIterImpl {
public:
  explicit Listing(std::map<std::string, llvm::sys::fs::file_type> Given)
      : Entries(std::move(Given)) {
    advance();
  }
  std::error_code increment() override {
    advance();
    return {};
  }

private:
  void advance() {
    CurrentEntry = {};
    if (Entries.empty())
      return;
    CurrentEntry = {Entries.begin()->first, Entries.begin()->second};
    Entries.erase(Entries.begin());
  }

  std::map<std::string, llvm::sys::fs::file_type> Entries;
};
} // namespace

void Overlay::add(StringRef Path, StringRef Bytes) {
  Added.addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Bytes));
}

bool Overlay::isHidden(StringRef Path) const {
  while (!Path.empty() && !Hidden.contains(Path))
    Path = llvm::sys::path::parent_path(Path);
  return !Path.empty();
}

vfs::FileSystem *Overlay::sourceOf(StringRef Path) {
  if (llvm::sys::path::filename(Path) == HiddenName)
    return nullptr;
  vfs::FileSystem *Disk = isHidden(Path) ? nullptr : &getUnderlyingFS();
  llvm::ErrorOr<vfs::Status> Own = Added.status(Path);
  if (!Own)
    return Disk;
  // A folder keeps its identity on disk, by which loops of links are found.
  if (Own->isDirectory() && Disk)
    if (auto OnDisk = Disk->status(Path); OnDisk && OnDisk->isDirectory())
      return Disk;
  return &Added;
}

llvm::ErrorOr<vfs::Status> Overlay::status(const Twine &Given) {
  std::string Path = absolutePath(*this, Given.str());
  if (vfs::FileSystem *Source = sourceOf(Path))
    return Source->status(Path);
  return std::errc::no_such_file_or_directory;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
Overlay::openFileForRead(const Twine &Given) {
  std::string Path = absolutePath(*this, Given.str());
  if (vfs::FileSystem *Source = sourceOf(Path))
    return Source->openFileForRead(Path);
  return std::errc::no_such_file_or_directory;
}

vfs::directory_iterator Overlay::dir_begin(const Twine &Given,
                                           std::error_code &Problem) {
  std::string Folder = absolutePath(*this, Given.str());
  vfs::FileSystem *Source = sourceOf(Folder);
  Problem = Source ? std::error_code()
                   : std::make_error_code(std::errc::no_such_file_or_directory);
  std::map<std::string, llvm::sys::fs::file_type> Entries;
  auto List = [&](vfs::FileSystem &FS, std::error_code &Failure) {
    for (auto It = FS.dir_begin(Folder, Failure);
         !Failure && It != vfs::directory_iterator(); It.increment(Failure))
      if (std::string Path =
              joinPath(Folder, llvm::sys::path::filename(It->path()));
          &FS == &Added || !Hidden.contains(Path))
        Entries[Path] = It->type();
  };
  if (Source && Source != &Added)
    List(*Source, Problem);
  std::error_code NothingAdded;
  List(Added, NothingAdded);
  return {std::make_shared<Listing>(std::move(Entries))};
}

} // namespace clang::uegc
