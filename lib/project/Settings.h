//===- Settings.h - What .clang-tidy says about a file ----------*- C++ -*-===//

#ifndef UEGC_PROJECT_SETTINGS_H
#define UEGC_PROJECT_SETTINGS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "support/LLVM.h"
#include "llvm/Support/VersionTuple.h"
#include <map>

namespace clang::uegc {

/// The checks that are on until a setting says otherwise.
constexpr llvm::StringLiteral DefaultChecks = "uegc-*,-uegc-advice-*";

/// The settings in force for the files of one folder.
class Settings {
public:
  explicit Settings(tidy::ClangTidyOptions Given);

  const tidy::ClangTidyOptions &options() const { return Options; }
  bool isEnabled(StringRef Check) const { return Enabled.contains(Check); }
  bool isError(StringRef Check) const { return Errors.contains(Check); }

  /// Whether `StrictMode` is on for \p Check.
  bool isStrict(StringRef Check) const;
  /// The value of the option `uegc.<Name>`; empty if it is not set.
  StringRef get(StringRef Name) const;
  /// The same, as a list with semicolons between its items.
  std::vector<StringRef> list(StringRef Name) const;
  /// `uegc.EngineVersion`; empty if it is not set.
  llvm::VersionTuple engineVersion() const;

  /// Differs between settings under which a file may give different records.
  uint64_t digest() const { return Digest; }

private:
  tidy::ClangTidyOptions Options;
  tidy::CachedGlobList Enabled, Errors;
  uint64_t Digest;
};

/// Reads `.clang-tidy` files as clang-tidy does, but refuses a broken one.
class SettingsReader {
public:
  /// \p Checks is applied last. A name in a file that starts with `uegc-` must
  /// match one of \p KnownChecks.
  SettingsReader(IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS, StringRef Checks,
                 std::vector<StringRef> KnownChecks);

  /// Applies \p Option, which is `KEY=VALUE`, last. Call it before forFolder().
  Error setOption(StringRef Option);

  /// The result lives as long as the reader.
  Expected<const Settings &> forFolder(StringRef Folder);

private:
  Error validate(StringRef Path, const tidy::ClangTidyOptions &Options) const;
  Expected<const tidy::ClangTidyOptions &> merged(StringRef Folder);

  IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS;
  tidy::ClangTidyOptions Defaults, Overrides;
  std::vector<StringRef> KnownChecks;
  StringMap<tidy::ClangTidyOptions> FromFiles;
  StringMap<const tidy::ClangTidyOptions *> ByFolder;
  std::map<const tidy::ClangTidyOptions *, Settings> Finished;
};

/// The first glob of \p Globs that starts with \p Prefix, its sign aside, and
/// matches none of \p Names; empty if there is none.
StringRef unmatchedGlob(StringRef Globs, StringRef Prefix,
                        ArrayRef<StringRef> Names);

/// "; did you mean 'X'?" for the name nearest to \p Wrong, if one is near.
std::string didYouMean(StringRef Wrong, ArrayRef<StringRef> Names);

} // namespace clang::uegc

#endif
