//===- Project.h - A snapshot of one Unreal project -------------*- C++ -*-===//

#ifndef UEGC_PROJECT_PROJECT_H
#define UEGC_PROJECT_PROJECT_H

#include "project/Descriptors.h"
#include "project/Discovery.h"
#include "project/Outline.h"
#include "project/Settings.h"
#include <deque>

namespace clang::uegc {

/// One file, read once: what is hashed is what is parsed and what is shown.
struct SourceFile {
  std::string Path; ///< Absolute.
  std::string Name; ///< Relative to the project's root.
  FileKind Kind = FileKind::Other;
  /// Whether it yields a record. The code of other libraries does not.
  bool IsAnalyzed = false;
  /// Whether it may have findings and fixes: it is the project's own, or named.
  bool IsReported = false;
  /// Whether an `#include` may find it.
  bool IsIncludable = false;
  const Settings *Config = nullptr;
  StringRef Text = ""; ///< Decoded. A null character follows it.
  uint64_t Hash = 0;
  Outline Lexical;
  /// Why it cannot be analyzed; empty if it can.
  std::string Problem;
  /// What the file system said of it just before it was read.
  llvm::vfs::Status Stamp;

  SourceFile() = default;
  SourceFile(const SourceFile &) = delete; // The outline points into the text.
  SourceFile &operator=(const SourceFile &) = delete;

  /// Sets the text and all that follows from it.
  void setContents(StringRef Bytes);
  void setText(std::string Decoded) { Text = Owned = std::move(Decoded); }

private:
  std::string Owned;
};

class Project {
public:
  /// Reads the files of the project at \p Root, on \p Jobs threads. \p Extra
  /// names files that belong to it although a walk does not find them. What is
  /// \p Named, a file or a folder, is taken for the project's own. \p Other,
  /// the same project in another view of the disk, must outlive the result.
  static Expected<std::unique_ptr<Project>>
  load(StringRef Root, Discovery &Finder, SettingsReader &Reader, unsigned Jobs,
       ArrayRef<std::string> Extra = {}, ArrayRef<std::string> Named = {},
       const Project *Other = nullptr);

  StringRef root() const { return Root; }
  /// Sorted by path.
  const std::deque<SourceFile> &files() const { return Files; }
  /// The file with this project-relative name, or null.
  const SourceFile *file(StringRef Name) const { return ByName.lookup(Name); }

  /// The version that the settings or the descriptors state; empty if none do.
  llvm::VersionTuple statedEngineVersion(const SourceFile &File) const;
  /// Whether a remedy or a fix for \p File may use `TObjectPtr`.
  bool hasObjectPtr(const SourceFile &File) const;
  const ModuleMacros &moduleMacros() const { return Macros; }
  /// The folders of the large libraries that are not parsed.
  ArrayRef<std::string> unparsedLibraries() const { return Unparsed; }

private:
  /// A worker has the part of a project that it has been sent.
  friend class Unpacker;

  void add(StringRef Path);
  void markLibraries(ArrayRef<std::string> IncludePaths,
                     ArrayRef<std::string> Own, ArrayRef<std::string> Named);
  void readDescriptors(llvm::vfs::FileSystem &FS);

  std::string Root;
  std::deque<SourceFile> Files;
  StringMap<const SourceFile *> ByName;
  llvm::VersionTuple EngineVersion;
  bool UsesObjectPtr = false;
  ModuleMacros Macros;
  std::vector<std::string> Unparsed;
};

} // namespace clang::uegc

#endif
