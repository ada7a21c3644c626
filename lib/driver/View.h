//===- View.h - A project as clang-tidy or clangd sees it -------*- C++ -*-===//

#ifndef UEGC_DRIVER_VIEW_H
#define UEGC_DRIVER_VIEW_H

#include "project/Project.h"

namespace clang::uegc {

/// A host and `uegc fill` load the same view, and so agree on the cache's keys.
struct View {
  std::string Root;
  /// What the host's flags add to `.clang-tidy`; an option is `KEY=VALUE`.
  std::string Checks;
  std::vector<std::string> Options;
  /// Files that a walk of the root does not find.
  std::vector<std::string> Extra;

  struct Loaded {
    std::unique_ptr<SettingsReader> Reader;
    std::unique_ptr<Project> Sources;
  };
  /// The working directory of \p FS must be the root.
  Expected<Loaded> load(IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS) const;

  bool operator<(const View &Other) const {
    return std::tie(Root, Checks, Options, Extra) <
           std::tie(Other.Root, Other.Checks, Other.Options, Other.Extra);
  }
};

} // namespace clang::uegc

#endif
