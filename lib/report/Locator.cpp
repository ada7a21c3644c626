//===- Locator.cpp - Lines, offsets and NOLINT, with no parse -------------===//

#include "report/Locator.h"
#include "support/Strings.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::uegc {

unsigned Position::characterColumn() const {
  StringRef Before = withoutByteOrderMark(Text.take_front(Column - 1));
  SmallVector<llvm::UTF16, 128> Units;
  return File && llvm::convertUTF8ToUTF16String(Before, Units)
             ? Units.size() + 1
             : Column;
}

Locator::Locator(StringRef WorkingDirectory)
    : WorkingDirectory(WorkingDirectory),
      Diagnostics(DiagnosticIDs::create(), Options, new IgnoringDiagConsumer),
      Files({}, llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()),
      Sources(Diagnostics, Files) {}

std::string Locator::pathOf(StringRef Absolute) const {
  return relativePath(Absolute, WorkingDirectory);
}

FileID Locator::idOf(const SourceFile &File) {
  FileID &Id = Ids[&File];
  if (Id.isInvalid()) {
    FileEntryRef Entry =
        Files.getVirtualFileRef(File.Path, File.Text.size(), 0);
    Sources.overrideFileContents(Entry,
                                 llvm::MemoryBufferRef(File.Text, File.Path));
    Id = Sources.createFileID(Entry, {}, SrcMgr::C_User);
  }
  return Id;
}

Position Locator::at(const SourceFile &File, unsigned Line, unsigned Column) {
  Line = std::max(Line, 1U);
  unsigned Start =
      Sources.getFileOffset(Sources.translateLineCol(idOf(File), Line, 1));
  StringRef Rest = File.Text.substr(Start);
  return {&File, pathOf(File.Path), Line, std::max(Column, 1U),
          Rest.take_front(Rest.find_first_of("\r\n"))};
}

Position Locator::at(const SourceFile &File, size_t Offset) {
  FileID Id = idOf(File);
  Offset = std::min(Offset, File.Text.size());
  return at(File, Sources.getLineNumber(Id, Offset),
            Sources.getColumnNumber(Id, Offset));
}

bool Locator::isSuppressed(const Position &At, StringRef Check,
                           std::vector<std::string> &Warnings) {
  SourceLocation Loc =
      Sources.translateLineCol(idOf(*At.File), At.Line, At.Column);
  DiagnosticStorage NoArguments;
  SmallVector<tooling::Diagnostic, 0> Errors;
  bool Result = NoLint.shouldSuppress(
      DiagnosticsEngine::Warning,
      Diagnostic(&Diagnostics, Loc, 0, NoArguments, ""), Check, Errors,
      /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  for (const tooling::Diagnostic &Unmatched : Errors)
    Warnings.push_back(
        llvm::formatv("{0}:{1}: {2}", At.Path,
                      at(*At.File, Unmatched.Message.FileOffset).Line,
                      Unmatched.Message.Message));
  return Result;
}

} // namespace clang::uegc
