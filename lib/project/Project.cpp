//===- Project.cpp - A snapshot of one Unreal project ---------------------===//

#include "project/Project.h"
#include "model/EngineMacros.h"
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
  if (Error E = decode(Bytes).moveInto(Text)) {
    Problem = toString(std::move(E));
    Text = wordsOf(Bytes);
    return;
  }
  // Clang and the engine end a line at a lone carriage return too.
  for (size_t At = Text.find('\r'); At != std::string::npos;
       At = Text.find('\r', At + 1))
    if (Text[At + 1] != '\n')
      Text[At] = '\n';
  if (!isCxx(Kind))
    return;
  Lexical = outline(Text);
  if (Lexical.Depth > limits::Nesting)
    Problem =
        llvm::formatv("its brackets nest more than {0} deep", limits::Nesting);
  else if (Lexical.ConflictLine)
    Problem = llvm::formatv("it has a merge conflict marker on line {0}",
                            Lexical.ConflictLine);
}

static void read(SourceFile &File, llvm::vfs::FileSystem &FS) {
  auto Status = FS.status(File.Path);
  if (Status && !Status->isRegularFile()) {
    File.Problem = "it is not a regular file";
  } else if (Status && Status->getSize() > limits::FileMegabytes << 20) {
    File.Problem =
        llvm::formatv("it is larger than {0} MiB", limits::FileMegabytes);
    if (Status->getSize() <= 8 * limits::FileMegabytes << 20)
      if (auto Bytes = FS.getBufferForFile(File.Path, -1, false))
        File.Text = wordsOf((*Bytes)->getBuffer());
  } else if (auto Bytes = FS.getBufferForFile(File.Path, -1, false,
                                              /*IsVolatile=*/true,
                                              /*IsText=*/false)) {
    File.setContents((*Bytes)->getBuffer());
  } else {
    File.Problem = "it cannot be read: " + Bytes.getError().message();
  }
}

void Project::add(StringRef Path, const Settings &Config) {
  SourceFile &File = Files.emplace_back();
  File.Path = Path;
  File.Name = relativePath(Path, Root);
  File.Kind = kindOfFile(Path);
  File.Config = &Config;
  ByName[File.Name] = &File;
}

/// `ThirdParty` holds plain libraries, which know nothing of the collector, and
/// whole plugins, whose classes and calls matter to the project's own code.
void Project::markLibraries(ArrayRef<std::string> IncludePaths) {
  std::vector<StringRef> Plugins;
  for (const SourceFile &File : Files)
    if (File.Kind == FileKind::Descriptor && isThirdParty(File.Name))
      Plugins.push_back(parent_path(File.Path));
  llvm::StringSet<> Large = largeLibraries(Files);
  for (SourceFile &File : Files) {
    auto Holds = [&](StringRef Folder) { return isWithin(File.Path, Folder); };
    bool IsUnrealCode =
        (!isThirdParty(File.Name) && !Large.contains(vendoredFolderOf(File))) ||
        llvm::any_of(Plugins,
                     [&](StringRef Plugin) {
                       return Holds(Plugin) &&
                              !isThirdParty(relativePath(File.Path, Plugin));
                     }) ||
        knowsOfUnreal(File);
    File.IsAnalyzed = isAnalyzed(File.Kind) && IsUnrealCode && Holds(Root);
    File.IsIncludable = isCxx(File.Kind) && File.Problem.empty() &&
                        (IsUnrealCode || llvm::any_of(IncludePaths, Holds));
  }
}

/// Descriptors are JSON with comments and trailing commas, and module rules are
/// C#. The C++ lexer finds the strings of both.
void Project::readDescriptors() {
  llvm::VersionTuple OfPlugin;
  StringMap<StringRef> Values;
  for (const SourceFile &File : Files) {
    UsesObjectPtr |=
        File.IsAnalyzed && llvm::any_of(File.Lexical.Uses, [](const auto &Use) {
          return Use.Path.back() == "TObjectPtr";
        });
    if (File.Kind != FileKind::Descriptor && File.Kind != FileKind::ModuleRules)
      continue;
    RawTokens T(File.Text);
    bool InDefinitions = false;
    for (size_t I = 0; I < T.size(); ++I) {
      StringRef Word = T[I].Text.trim('"');
      StringRef Value = T[I + 2].Text.trim('"');
      if (Word == "EngineAssociation" && EngineVersion.empty())
        EngineVersion = parseEngineVersion(Value);
      else if (Word == "EngineVersion")
        OfPlugin = std::max(OfPlugin, parseEngineVersion(Value));
      InDefinitions = Word.ends_with("Definitions") ||
                      (InDefinitions && !T[I].is(tok::semi));
      if (!InDefinitions || !T[I].is(tok::string_literal))
        continue;
      // Rules define a feature as 1 or 0 by condition; more code is under 1.
      auto [Name, Number] = Word.split('=');
      bool IsEmpty = Word.ends_with("=") &&
                     T[I + 1].isOneOf(tok::r_paren, tok::comma, tok::r_brace);
      Number = (Number.trim().empty() && !IsEmpty) || Number.contains('{')
                   ? "1"
                   : Number.trim();
      if (isValidAsciiIdentifier(Name.trim()) && llvm::all_of(Number, isDigit))
        Values[Name.trim()] = std::max(Values[Name.trim()], Number);
    }
  }
  if (EngineVersion.empty())
    EngineVersion = OfPlugin;
  for (const auto &Entry : Values)
    Definitions.push_back((Entry.first() + "=" + Entry.second).str());
  llvm::sort(Definitions);
}

Expected<std::unique_ptr<Project>>
Project::load(StringRef Root, Discovery &Finder, SettingsReader &Reader,
              unsigned Jobs, ArrayRef<std::string> Extra) {
  Expected<const Settings &> RootConfig = Reader.forFolder(Root);
  if (!RootConfig)
    return RootConfig.takeError();
  std::vector<std::string> Paths;
  if (Error E = Finder.filesBelow(Root).moveInto(Paths))
    return E;
  llvm::erase_if(Paths, [&](StringRef Path) {
    return Finder.projectRootOf(Path) != Root;
  });
  llvm::append_range(Paths, Extra);
  std::vector<std::string> IncludePaths;
  for (StringRef Folder : RootConfig->list("IncludePaths")) {
    IncludePaths.push_back(
        absolutePath(Finder.fileSystem(), llvm::sys::path::is_absolute(Folder)
                                              ? Folder.str()
                                              : joinPath(Root, Folder)));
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
  for (StringRef Path : Paths) {
    // Libraries bring their own .clang-tidy, written for other versions.
    bool IsOwn =
        isWithin(Path, Root) && !isThirdParty(relativePath(Path, Root));
    Expected<const Settings &> Config =
        Reader.forFolder(IsOwn ? parent_path(Path) : Root);
    if (!Config)
      return Config.takeError();
    Result->add(Path, *Config);
  }
  forEachIndex(Paths.size(), Jobs,
               [&](size_t I) { read(Result->Files[I], Finder.fileSystem()); });
  Result->markLibraries(IncludePaths);
  Result->readDescriptors();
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
