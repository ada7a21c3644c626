//===- Filler.cpp - Has the uegc program fill the cache -------------------===//

#include "host/Filler.h"
#include "support/Embedded.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace clang::uegc {
namespace sys = llvm::sys;

static std::string ProgramFolder;

void setProgramFolder(StringRef Folder) { ProgramFolder = Folder; }

static Error run(StringRef Program, ArrayRef<std::string> Arguments) {
  SmallString<128> Log;
  if (std::error_code Problem =
          sys::fs::createTemporaryFile("uegc", "log", Log))
    return llvm::createFileError(Log, Problem);
  llvm::FileRemover Remover(Log);
  // The host's own streams may be its connection to the editor.
  std::optional<StringRef> Streams[] = {"", "", Log.str()};
  std::string Problem;
  if (!sys::ExecuteAndWait(Program, SmallVector<StringRef>(Arguments),
                           std::nullopt, Streams, 0, 0, &Problem))
    return Error::success();
  if (auto Said = llvm::MemoryBuffer::getFile(Log); Said && Problem.empty())
    Problem = (*Said)->getBuffer().trim().split('\n').first;
  return createStringError("'" + Program + "' failed: " + Problem);
}

Error fillCache(const View &Wanted, ArrayRef<StringRef> Skipped) {
  auto Program = sys::findProgramByName("uegc", {ProgramFolder});
  if (!Program)
    Program = sys::findProgramByName("uegc");
  if (!Program)
    return createStringError("the program 'uegc' is neither in '" +
                             ProgramFolder + "' nor on the PATH");
  std::vector<std::string> Arguments{*Program, "fill", Wanted.Root,
                                     ("--build=" + buildStamp()).str(),
                                     "--checks=" + Wanted.Checks};
  for (const std::string &Option : Wanted.Options)
    Arguments.push_back("--option=" + Option);
  for (const std::string &Path : Wanted.Extra)
    Arguments.push_back("--extra=" + Path);
  for (StringRef Name : Skipped)
    Arguments.push_back(("--skip=" + Name).str());
  return run(*Program, Arguments);
}

} // namespace clang::uegc
