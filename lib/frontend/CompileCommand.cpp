//===- CompileCommand.cpp - UnrealBuildTool's commands, for Clang ---------===//

#include "frontend/CompileCommand.h"
#include "frontend/Resources.h"
#include "project/Discovery.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

namespace clang::uegc {
namespace cl = llvm::cl;
namespace path = llvm::sys::path;
using ArgumentList = SmallVector<const char *, 64>;

static constexpr llvm::StringLiteral ClMode = "--driver-mode=cl";

static bool isCl(StringRef Compiler) {
  std::string Name = path::stem(Compiler, path::Style::windows).lower();
  return Name == "cl" || StringRef(Name).starts_with("clang-cl");
}

/// Some of the VS Code generator's commands start with the response file.
static bool namesCompiler(StringRef First) {
  return !First.empty() && !First.starts_with("@") && !First.starts_with("-");
}

/// Whether a backslash in a command that starts so is part of a path.
static bool isFromWindows(StringRef First) {
  return !namesCompiler(First) || isCl(First) ||
         First.ends_with_insensitive(".exe");
}

std::vector<std::string> splitCommand(StringRef Line) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  ArgumentList Words;
  cl::TokenizeWindowsCommandLine(Line, Saver, Words);
  if (!Words.empty() && !isFromWindows(Words.front())) {
    Words.clear();
    cl::TokenizeGNUCommandLine(Line, Saver, Words);
  }
  return {Words.begin(), Words.end()};
}

static const char *withSlashes(StringRef Word, llvm::StringSaver &Saver) {
  bool IsDefinition = Word.starts_with("/D") || Word.starts_with("-D") ||
                      (Word.contains('=') && isAsciiIdentifierStart(Word[0]));
  return Saver
      .save(IsDefinition ? Word.str()
                         : path::convert_to_slash(Word, path::Style::windows))
      .data();
}

static void splitWindowsFile(StringRef Text, llvm::StringSaver &Saver,
                             SmallVectorImpl<const char *> &Words, bool) {
  size_t First = Words.size();
  cl::TokenizeWindowsCommandLine(Text, Saver, Words);
  for (const char *&Word : llvm::drop_begin(Words, First))
    Word = withSlashes(Word, Saver);
}

static Error expand(ArgumentList &Words, bool IsWindows, StringRef Folder,
                    llvm::StringSaver &Saver, llvm::vfs::FileSystem &FS) {
  for (const char *&Word : Words) {
    if (StringRef File = Word; File.consume_front("@"))
      Word = Saver.save("@" + File.trim('"')).data();
    if (IsWindows)
      Word = withSlashes(Word, Saver);
  }
  cl::ExpansionContext Context(
      Saver.getAllocator(),
      IsWindows ? splitWindowsFile : cl::TokenizeGNUCommandLine, &FS);
  if (Error E = Context.setCurrentDir(Folder).expandResponseFiles(Words))
    return E;
  for (StringRef Word : Words)
    if (Word.consume_front("@"))
      return createStringError("the response file '" + Word + "' is missing");
  return Error::success();
}

/// Takes out the operands that Clang would mistake for flags or inputs.
static void dropOperands(ArgumentList &Words, StringRef File) {
  StringRef Previous;
  llvm::erase_if(Words, [&](StringRef Word) {
    auto TakesLog = [](StringRef Flag) {
      return isOneOf(Flag.substr(1),
                     {"experimental:log", "sourceDependencies", "analyze:log"});
    };
    StringRef Before = std::exchange(Previous, Word);
    return TakesLog(Word) || TakesLog(Before) ||
           (Word.equals_insensitive(File) &&
            !isOneOf(Before, {"/FI", "-include", "/Tp"}));
  });
}

static bool bearsOnParse(const llvm::opt::Arg &Given) {
  using namespace options;
  const llvm::opt::Option &Is = Given.getOption();
  // Apple's engine headers are Objective-C++.
  if (Is.matches(OPT_x))
    return StringRef(Given.getValue()) == "objective-c++";
  return !Is.hasFlag(Unsupported) &&
         llvm::none_of(ArrayRef<ID>{OPT_INPUT, OPT_UNKNOWN, OPT__DASH_DASH,
                                    OPT_o, OPT_Action_Group, OPT_M_Group,
                                    OPT_driver_mode, OPT_save_temps_EQ,
                                    OPT_gen_cdb_fragment_path, OPT__SLASH_Yc,
                                    OPT__SLASH_Yu, OPT__SLASH_Fp, OPT__SLASH_Fo,
                                    OPT__SLASH_P, OPT__SLASH_Tc, OPT__SLASH_Tp,
                                    OPT__SLASH_TC, OPT__SLASH_link},
                       [&](ID Dropped) { return Is.matches(Dropped); });
}

Expected<std::vector<std::string>> parseFlagsOf(const CompileCommand &Command,
                                                llvm::vfs::FileSystem &FS) {
  ArrayRef<std::string> Given = Command.Arguments;
  bool IsWindows = Given.empty() || isFromWindows(Given.front());
  StringRef Compiler;
  if (!Given.empty() && (Given[0].empty() || namesCompiler(Given[0])))
    Compiler = Given.consume_front();
  ArgumentList Words;
  for (const std::string &Word : Given)
    Words.push_back(Word.c_str());
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  if (Error E = expand(Words, IsWindows, Command.Folder, Saver, FS))
    return E;
  dropOperands(Words, Command.File);

  // That generator writes MSVC's flags on Windows, whichever the compiler is.
  bool IsCl = isCl(Compiler) || llvm::any_of(Words, [](StringRef Word) {
                return isOneOf(Word, {"/FI", "/I", ClMode});
              });
  std::vector<std::string> Flags{Compiler.empty() ? "clang++" : Compiler.str(),
                                 IsCl ? ClMode.str()
                                      : std::string("--driver-mode=g++")};
  unsigned MissingAt = 0, MissingCount = 0;
  llvm::opt::InputArgList Parsed = getDriverOptTable().ParseArgs(
      Words, MissingAt, MissingCount,
      llvm::opt::Visibility(IsCl ? options::CLOption : options::ClangOption));
  SmallVector<const llvm::opt::Arg *> All(Parsed.begin(), Parsed.end());
  size_t End = MissingCount ? MissingAt : Words.size();
  for (auto [I, One] : llvm::enumerate(All))
    if (bearsOnParse(*One))
      Flags.insert(Flags.end(), Words.begin() + One->getIndex(),
                   Words.begin() +
                       (I + 1 < All.size() ? All[I + 1]->getIndex() : End));
  return Flags;
}

/// Another compiler's precompiled header is of no use; its source is.
static void replacePrecompiled(PreprocessorOptions &Options,
                               llvm::vfs::FileSystem &FS) {
  std::string Precompiled = std::exchange(Options.ImplicitPCHInclude, "");
  Options.PCHThroughHeader.clear();
  Options.PCHWithHdrStop = false;
  std::string Header = StringRef(Precompiled).rsplit('.').first.str();
  if (!Header.empty() && FS.exists(Header) &&
      !llvm::is_contained(Options.Includes, Header))
    Options.Includes.insert(Options.Includes.begin(), Header);
}

static void silence(CompilerInvocation &Invocation) {
  Invocation.getDependencyOutputOpts() = {};
  Invocation.getFrontendOpts().StatsFile.clear();
  Invocation.getFrontendOpts().AddPluginActions.clear();
  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.IgnoreWarnings = true;
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
}

std::shared_ptr<CompilerInvocation>
exactInvocation(ArrayRef<std::string> Flags, StringRef Standard, StringRef Path,
                IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS) {
  bool IsCl = Flags[1] == ClMode;
  // Defaults go first, where the database's own flags override them.
  std::vector<std::string> Line{Flags[0], Flags[1], IsCl ? "/TP" : "-xc++",
                                ((IsCl ? "/std:" : "-std=") + Standard).str()};
  if (IsCl)
    Line.emplace_back("/D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH");
  llvm::append_range(Line, Flags.drop_front(2));
  Line.insert(Line.end(),
              {"-resource-dir=" + resourceFolder(), "--", Path.str()});
  ArgumentList Words;
  for (const std::string &Word : Line)
    Words.push_back(Word.c_str());

  DiagnosticOptions Quiet;
  CreateInvocationOptions How;
  How.VFS = FS;
  How.RecoverOnError = true;
  How.Diags =
      CompilerInstance::createDiagnostics(*FS, Quiet, new IgnoringDiagConsumer);
  std::shared_ptr<CompilerInvocation> Result = createInvocation(Words, How);
  if (!Result)
    return nullptr;
  replacePrecompiled(Result->getPreprocessorOpts(), *FS);
  silence(*Result);
  LangOptions &Language = Result->getLangOpts();
  Language.DelayedTemplateParsing = false;
  Language.SpellChecking = false;
  Language.IsHeaderFile = kindOfFile(Path) == FileKind::Header;
  return Result;
}

} // namespace clang::uegc
