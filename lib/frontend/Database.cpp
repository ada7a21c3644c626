//===- Database.cpp - UnrealBuildTool's compilation databases -------------===//

#include "frontend/Database.h"
#include "project/Encoding.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {
namespace json = llvm::json;
namespace path = llvm::sys::path;
using path::parent_path;

/// Doubled separators go with the dots.
static std::string resolve(StringRef Path, StringRef Folder) {
  SmallString<256> Result(path::convert_to_slash(Path, path::Style::windows));
  if (!Result.starts_with("/") &&
      !path::is_absolute(Result, path::Style::windows))
    Result = joinPath(Folder, Result);
  path::remove_dots(Result, /*remove_dot_dot=*/true, path::Style::posix);
  return std::string(Result);
}

static bool fromJSON(const json::Value &Entry, CompileCommand &Result,
                     json::Path Where) {
  json::ObjectMapper Fields(Entry, Where);
  std::string Line;
  if (!Fields || !Fields.map("file", Result.File) ||
      !Fields.map("directory", Result.Folder) ||
      !Fields.mapOptional("arguments", Result.Arguments) ||
      (Result.Arguments.empty() && !Fields.map("command", Line)))
    return false;
  if (Result.Arguments.empty())
    Result.Arguments = splitCommand(Line);
  return true;
}

Expected<Database> Database::parse(StringRef Bytes, StringRef Folder) {
  Expected<std::string> Decoded = decode(Bytes);
  if (!Decoded)
    return Decoded.takeError();
  StringRef Text = *Decoded;
  Text.consume_front("\xEF\xBB\xBF");
  Database Result;
  if (!Text.trim().empty())
    if (Error E = json::parse<std::vector<CompileCommand>>(Text, "database")
                      .moveInto(Result.Commands))
      return E;
  if (Result.Commands.empty())
    return createStringError("the database is empty; generate it again");
  for (CompileCommand &Command : Result.Commands) {
    Command.Folder = resolve(Command.Folder, Folder);
    Command.File = resolve(Command.File, Command.Folder);
  }
  return Result;
}

Expected<Database> Database::load(StringRef Given) {
  std::string Path = llvm::sys::fs::is_directory(Given)
                         ? joinPath(Given, "compile_commands.json")
                         : Given.str();
  auto Bytes = llvm::MemoryBuffer::getFile(Path);
  if (!Bytes)
    return createStringError(Path + ": " + Bytes.getError().message());
  Expected<Database> Result =
      parse((*Bytes)->getBuffer(),
            parent_path(absolutePath(*llvm::vfs::getRealFileSystem(), Path)));
  if (!Result)
    return createStringError(Path + ": " + toString(Result.takeError()));
  return Result;
}

namespace {

/// Finds a project's files by paths in any letter case and through links.
class FilesByPath {
public:
  explicit FilesByPath(const Project &Sources) {
    for (const SourceFile &File : Sources.files()) {
      Exact[File.Path] = &File;
      Loose[looseKey(File.Path)] = &File;
      if (File.Kind == FileKind::ModuleRules)
        Modules.insert(parent_path(File.Path));
    }
  }

  const SourceFile *find(StringRef Path) const {
    const SourceFile *File = Exact.lookup(Path);
    return File ? File : Loose.lookup(looseKey(Path));
  }

  /// The folder of the nearest `.Build.cs`; empty if there is none.
  StringRef moduleOf(const SourceFile &File) const {
    StringRef Folder = parent_path(File.Path);
    while (!Folder.empty() && !Modules.contains(Folder))
      Folder = parent_path(Folder);
    return Folder;
  }

private:
  static std::string looseKey(StringRef Path) {
    SmallString<256> Real;
    if (llvm::sys::fs::real_path(Path, Real))
      return Path.lower();
    return StringRef(path::convert_to_slash(Real)).lower();
  }

  StringMap<const SourceFile *> Exact, Loose;
  DenseSet<StringRef> Modules;
};

} // namespace

/// What \p Path includes, if it is one of UnrealBuildTool's unity files.
static std::vector<std::string> unityMembers(StringRef Path) {
  if (!path::filename(Path).starts_with("Module."))
    return {};
  auto Bytes = llvm::MemoryBuffer::getFile(Path);
  std::string Text =
      Bytes
          ? llvm::expectedToOptional(decode((*Bytes)->getBuffer())).value_or("")
          : "";
  std::vector<std::string> Members;
  for (StringRef Spelling : outline(Text).Includes)
    Members.push_back(
        resolve(Spelling.drop_front().drop_back(), parent_path(Path)));
  return Members;
}

DenseMap<const SourceFile *, const CompileCommand *>
Database::commandsFor(const Project &Sources) const {
  FilesByPath Files(Sources);
  DenseMap<const SourceFile *, const CompileCommand *> Result;
  for (const CompileCommand &Command : Commands)
    if (const SourceFile *File = Files.find(Command.File))
      Result.try_emplace(File, &Command);
  for (const CompileCommand &Command : Commands)
    for (StringRef Member : unityMembers(Command.File))
      if (const SourceFile *File = Files.find(Member))
        Result.try_emplace(File, &Command);

  DenseMap<StringRef, const CompileCommand *> OfModule;
  for (const SourceFile &File : Sources.files())
    if (const CompileCommand *Own = Result.lookup(&File))
      OfModule.try_emplace(Files.moduleOf(File), Own);
  for (const SourceFile &File : Sources.files())
    if (const CompileCommand *Shared = OfModule.lookup(Files.moduleOf(File)))
      Result.try_emplace(&File, Shared);
  return Result;
}

} // namespace clang::uegc
