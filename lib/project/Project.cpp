//===- Project.cpp - A snapshot of one Unreal project ---------------------===//

#include "project/Project.h"
#include "project/Encoding.h"
#include "project/Libraries.h"
#include "support/Limits.h"
#include "support/Threads.h"
#include "support/Tokens.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace clang::uegc {
using llvm::sys::path::filename;
using llvm::sys::path::parent_path;

/// The words in a file that cannot be parsed, each once, and never nothing.
/// They tell which findings it might have refuted.
static std::string wordsOf(StringRef Bytes) {
  llvm::StringSet<> Seen;
  std::string Words = "\n", Word;
  for (char C : Bytes)
    if (isAsciiIdentifierContinue(C)) {
      Word += C;
    } else if (C != '\0') { // In UTF-16, every other byte of a word is null.
      if (!Word.empty() && !isDigit(Word[0]) && Seen.insert(Word).second)
        Words += Word + "\n";
      Word.clear();
    }
  return Words + Word;
}

void SourceFile::setContents(StringRef Bytes) {
  Hash = llvm::xxh3_64bits(Bytes);
  if (Error E = decode(Bytes).moveInto(Owned)) {
    Problem = toString(std::move(E));
    setText(wordsOf(Bytes));
    return;
  }
  endLinesAtReturns(Owned);
  Text = Owned;
  if (Kind == FileKind::Descriptor && !Text.contains('{')) {
    Problem = "it is empty, so the engine version and the plugins are unknown";
    setText(wordsOf(Bytes));
  }
  if (!isCxx(Kind))
    return;
  Lexical = outline(Text);
  if (Lexical.Depth > limits::Nesting)
    Problem =
        llvm::formatv("its brackets nest more than {0} deep", limits::Nesting);
  else
    Problem = Lexical.Damage;
}

static bool isSame(const llvm::vfs::Status &A, const llvm::vfs::Status &B) {
  return B.isStatusKnown() && A.equivalent(B) && A.getSize() == B.getSize() &&
         A.getLastModificationTime() == B.getLastModificationTime();
}

/// \p Other is this file in another view of the disk. If it is the same, this
/// borrows its text and its outline.
static void read(SourceFile &File, llvm::vfs::FileSystem &FS,
                 const SourceFile *Other) {
  auto Status = FS.status(File.Path);
  if (Status)
    File.Stamp = *Status;
  if (Status && Other && isSame(*Status, Other->Stamp)) {
    std::tie(File.Text, File.Hash, File.Lexical, File.Problem) =
        std::tie(Other->Text, Other->Hash, Other->Lexical, Other->Problem);
  } else if (File.Kind == FileKind::LostFolder) {
    File.Problem = "it is a link to a folder that is not there";
  } else if (Status && !Status->isRegularFile()) {
    File.Problem = "it is not a regular file";
  } else if (Status && Status->getSize() > limits::FileMegabytes << 20) {
    File.Problem =
        llvm::formatv("it is larger than {0} MiB", limits::FileMegabytes);
    if (Status->getSize() <= 8 * limits::FileMegabytes << 20)
      if (auto Bytes = FS.getBufferForFile(File.Path, -1, false))
        File.setText(wordsOf((*Bytes)->getBuffer()));
  } else if (auto Bytes = FS.getBufferForFile(File.Path, -1, false,
                                              /*IsVolatile=*/true,
                                              /*IsText=*/false)) {
    File.setContents((*Bytes)->getBuffer());
  } else {
    File.Problem = "it cannot be read: " + Bytes.getError().message();
  }
}

void Project::add(StringRef Path) {
  SourceFile &File = Files.emplace_back();
  File.Path = Path;
  File.Name = relativePath(Path, Root);
  File.Kind = kindOfFile(Path);
  if (File.Kind == FileKind::Other)
    File.Kind = FileKind::LostFolder;
  ByName[File.Name] = &File;
}

/// \p Own is sorted. It lacks the files that only \p IncludePaths bring.
void Project::markLibraries(ArrayRef<std::string> IncludePaths,
                            ArrayRef<std::string> Own,
                            ArrayRef<std::string> Named) {
  Libraries Others(Files);
  llvm::StringSet<> NamedPaths(llvm::from_range, Named);
  auto IsNamed = [&](StringRef Path, StringRef Name, StringRef Top) {
    for (; Name.size() >= Top.size();
         Name = parent_path(Name), Path = parent_path(Path))
      if (NamedPaths.contains(Path))
        return true;
    return false;
  };
  llvm::StringSet<> Included;
  for (const SourceFile &File : Files)
    for (StringRef Spelling : File.Lexical.Includes)
      if (StringRef Name = Spelling.drop_front().drop_back();
          Name.ends_with_insensitive(".inc"))
        Included.insert(
            filename(Name, llvm::sys::path::Style::windows).lower());
  std::map<StringRef, unsigned> UnparsedIn;
  for (SourceFile &File : Files) {
    StringRef Top = Others.foreignFolderOf(File);
    bool IsOwn = Top.empty() || IsNamed(File.Path, File.Name, Top);
    bool IsUnrealCode = IsOwn || Others.isUnrealCode(File);
    // What a broken .uproject would say decides which code is read.
    bool IsBrokenGame = isGameFile(File.Name) && !File.Problem.empty();
    // Other languages have `.inc` files too.
    bool IsStray = StringRef(File.Name).ends_with_insensitive(".inc") &&
                   !Included.contains(filename(File.Name).lower());
    bool Belongs = (isAnalyzed(File.Kind) || IsBrokenGame) && !IsStray &&
                   llvm::binary_search(Own, File.Path);
    File.IsAnalyzed = Belongs && IsUnrealCode;
    File.IsReported = Belongs && IsOwn;
    File.IsIncludable =
        isCxx(File.Kind) && File.Problem.empty() &&
        (IsUnrealCode || llvm::any_of(IncludePaths, [&](StringRef Folder) {
           return isWithin(File.Path, Folder);
         }));
    if (Belongs && !IsUnrealCode && UnparsedIn[Top]++ == limits::LibraryFiles)
      Unparsed.push_back(
          StringRef(File.Path).drop_back(File.Name.size() - Top.size()).str());
  }
}

void Project::readDescriptors(llvm::vfs::FileSystem &FS) {
  llvm::VersionTuple OfPlugins;
  bool IsGame = false;
  for (const SourceFile &File : Files) {
    UsesObjectPtr |=
        File.IsAnalyzed && llvm::any_of(File.Lexical.Uses, [](const auto &Use) {
          return Use.Path.back() == "TObjectPtr";
        });
    if (File.Kind == FileKind::ModuleRules)
      addModuleMacros(File.Text.str(), Macros);
    if (File.Kind != FileKind::Descriptor)
      continue;
    IsGame |= isGameFile(File.Name);
    if (EngineVersion.empty())
      EngineVersion = versionAt(File.Text.str(), "EngineAssociation");
    OfPlugins =
        std::max(OfPlugins, versionAt(File.Text.str(), "EngineVersion"));
  }
  // A plugin states the version that it was made for, not that of its game.
  if (EngineVersion.empty())
    EngineVersion = versionOfEngineAround(FS, Root);
  if (EngineVersion.empty() && !IsGame)
    EngineVersion = OfPlugins;
}

static Expected<std::vector<std::string>>
filesOf(StringRef Root, Discovery &Finder, ArrayRef<std::string> Extra) {
  Expected<std::vector<std::string>> Paths = Finder.filesBelow(Root);
  if (!Paths)
    return Paths;
  llvm::erase_if(*Paths, [&](StringRef Path) {
    return Finder.projectRootOf(Path) != Root;
  });
  Expected<std::vector<std::string>> Added = Finder.additionalPluginsOf(Root);
  if (!Added)
    return Added;
  llvm::append_range(*Paths, *Added);
  llvm::append_range(*Paths, Extra);
  llvm::sort(*Paths);
  return Paths;
}

Expected<std::unique_ptr<Project>>
Project::load(StringRef Root, Discovery &Finder, SettingsReader &Reader,
              unsigned Jobs, ArrayRef<std::string> Extra,
              ArrayRef<std::string> Named, const Project *Other) {
  Expected<const Settings &> RootConfig = Reader.forFolder(Root);
  if (!RootConfig)
    return RootConfig.takeError();
  Expected<std::vector<std::string>> Own = filesOf(Root, Finder, Extra);
  if (!Own)
    return Own.takeError();
  std::vector<std::string> Paths = *Own, IncludePaths;
  for (StringRef Folder : RootConfig->list("IncludePaths")) {
    IncludePaths.push_back(resolvePath(Finder.fileSystem(), Root, Folder));
    auto More = Finder.filesBelow(IncludePaths.back());
    if (!More)
      return createStringError("uegc.IncludePaths: " +
                               toString(More.takeError()));
    llvm::copy_if(*More, std::back_inserter(Paths), [](StringRef Path) {
      return kindOfFile(Path) == FileKind::Header;
    });
  }
  llvm::sort(Paths);
  Paths.erase(llvm::unique(Paths), Paths.end());

  auto Result = std::make_unique<Project>();
  Result->Root = Root;
  for (StringRef Path : Paths)
    Result->add(Path);
  forEachIndex(Paths.size(), Jobs, [&](size_t I) {
    SourceFile &File = Result->Files[I];
    read(File, Finder.fileSystem(), Other ? Other->file(File.Name) : nullptr);
  });
  Result->markLibraries(IncludePaths, *Own, Named);
  for (SourceFile &File : Result->Files) {
    // Libraries bring their own .clang-tidy, written for other versions.
    Expected<const Settings &> Config =
        Reader.forFolder(File.IsReported ? parent_path(File.Path) : Root);
    if (!Config)
      return Config.takeError();
    File.Config = &*Config;
  }
  Result->readDescriptors(Finder.fileSystem());
  return Result;
}

llvm::VersionTuple Project::statedEngineVersion(const SourceFile &File) const {
  llvm::VersionTuple Set = File.Config->engineVersion();
  return Set.empty() ? EngineVersion : Set;
}

bool Project::hasObjectPtr(const SourceFile &File) const {
  llvm::VersionTuple Version = statedEngineVersion(File);
  return Version.empty() ? UsesObjectPtr : Version.getMajor() >= 5;
}

} // namespace clang::uegc
