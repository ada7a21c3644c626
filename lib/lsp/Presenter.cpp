//===- Presenter.cpp - Findings in the protocol's terms -------------------===//

#include "lsp/Presenter.h"
#include "check/Check.h"
#include "driver/Cache.h"
#include "lsp/Uri.h"
#include "support/Output.h"
#include "support/Strings.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::uegc {

using Level = lsp::DiagnosticSeverity;

/// The VS Code extension selects these words, to be typed over.
constexpr StringRef Reason = "TODO say why this is safe";

const json::Value &valueAt(const json::Value &Top, ArrayRef<StringRef> Keys) {
  static const json::Value Null = nullptr;
  if (Keys.empty())
    return Top;
  const json::Object *Fields = Top.getAsObject();
  const json::Value *Next = Fields ? Fields->get(Keys.front()) : nullptr;
  return Next ? valueAt(*Next, Keys.drop_front()) : Null;
}

void Presenter::adaptTo(const json::Value &Capabilities) {
  TakesNotes = valueAt(Capabilities, {"textDocument", "publishDiagnostics",
                                      "relatedInformation"}) == true;
  // The client's favourite comes first.
  if (const json::Array *Offered =
          valueAt(Capabilities, {"general", "positionEncodings"}).getAsArray())
    for (const json::Value &One : llvm::reverse(*Offered))
      if (StringRef Name = One.getAsString().value_or("");
          isOneOf(Name, {"utf-8", "utf-16", "utf-32"}))
        Encoding = Name;
}

size_t Presenter::widthOf(char Byte) const {
  auto Value = static_cast<uint8_t>(Byte);
  if (Value < 0x80 || Encoding == "utf-8")
    return 1;
  if (Value < 0xC0)
    return 0;
  return Value >= 0xF0 && Encoding == "utf-16" ? 2 : 1;
}

size_t Presenter::offsetOf(StringRef Line, int Character) const {
  int64_t Left = Character;
  for (auto [Offset, Byte] : llvm::enumerate(Line))
    if (Left -= static_cast<int64_t>(widthOf(Byte)); Left < 0)
      return Offset;
  return Line.size();
}

lsp::Position Presenter::positionOf(unsigned Line, StringRef Before) const {
  // An editor does not count the byte order mark.
  size_t Width = 0;
  for (char Byte : withoutByteOrderMark(Before))
    Width += widthOf(Byte);
  return {static_cast<int>(Line - 1), static_cast<int>(Width)};
}

lsp::Position Presenter::positionOf(const Position &At) const {
  return positionOf(At.Line, At.Text.take_front(At.Column - 1));
}

/// The word at \p At, or else the rest of its line.
lsp::Range Presenter::rangeOf(const Position &At) const {
  StringRef Rest = At.Text.substr(At.Column - 1).rtrim();
  StringRef Word = Rest.take_while(
      [](char C) { return isAsciiIdentifierContinue(C) || !isASCII(C); });
  size_t End = At.Column - 1 + (Word.empty() ? Rest : Word).size();
  return {positionOf(At), positionOf(At.Line, At.Text.take_front(End))};
}

std::string Presenter::uriOf(StringRef Path) const {
  auto Found = Uris.find(Path);
  return Found == Uris.end() ? uriOfPath(Path) : Found->second;
}

/// The pages are built into the program, and a link needs a file.
StringRef Presenter::pageUriOf(StringRef Check) {
  auto [Entry, IsNew] = Pages.try_emplace(Check);
  if (std::string Cached = IsNew ? Cache::defaultFolder() : "";
      !Cached.empty()) {
    std::string Folder =
        absolutePath(*llvm::vfs::getRealFileSystem(), Cached + "/checks");
    std::string Path = joinPath(Folder, Check.split('-').second.str() + ".md");
    if (!llvm::sys::fs::create_directories(Folder) &&
        !errorToBool(writeFile(Path, pageOf(Check))))
      Entry->second = uriOfPath(Path);
  }
  return Entry->second;
}

static json::Object actionOf(const Twine &Title, json::Object Changes) {
  return json::Object{{"title", asUtf8(Title.str())},
                      {"kind", "quickfix"},
                      {"edit", json::Object{{"changes", std::move(Changes)}}}};
}

static json::Value editOf(lsp::Range Range, StringRef Text) {
  return json::Object{{"range", Range}, {"newText", asUtf8(Text)}};
}

json::Object Presenter::fixOf(const Finding &F) const {
  json::Object Changes;
  for (const Replacement &One : F.Fix)
    Changes.try_emplace(uriOf(One.Begin.File->Path), json::Array())
        .first->second.getAsArray()
        ->push_back(
            editOf({positionOf(One.Begin), positionOf(One.End)}, One.Text));
  StringRef Remedy = F.Message.split("; ").second;
  json::Object Action = actionOf("Fix: " + (Remedy.empty() ? F.Check : Remedy),
                                 std::move(Changes));
  Action["isPreferred"] = true;
  return Action;
}

/// The comment goes on the finding's own line where it can, since a new line
/// would cut a macro short or take the place of what NOLINTNEXTLINE covers.
json::Object Presenter::suppressionOf(const Finding &F) const {
  std::string Why = llvm::formatv("({0}): {1}", F.Check, Reason), Text;
  StringRef Before = F.At.Text.rtrim();
  if (F.At.File->Kind == FileKind::Config) {
    // There, a comment after a value is a part of it.
    Before = "";
    Text = "; NOLINTNEXTLINE" + Why +
           (F.At.File->Text.contains('\r') ? "\r\n" : "\n");
  } else if (Before.consume_back("\\")) {
    Text = "/* NOLINT" + Why + " */ ";
  } else {
    Text = " // NOLINT" + Why;
  }
  json::Value Edit = editOf(positionOf(F.At.Line, Before), Text);
  return actionOf("Suppress " + F.Check + " here, with a reason",
                  json::Object{{uriOf(F.At.File->Path), json::Array{Edit}}});
}

static json::Object diagnosticOf(lsp::Range Range, Level Is, StringRef Text) {
  return json::Object{{"range", Range},
                      {"severity", static_cast<int>(Is)},
                      {"source", "uegc"},
                      {"message", asUtf8(Text)}};
}

Shown Presenter::show(const Finding &F) {
  std::string Text = F.Message.str();
  json::Array Notes;
  for (const Remark &Note : F.Notes)
    if (TakesNotes && Note.At.File)
      Notes.push_back(json::Object{
          {"location", json::Object{{"uri", uriOf(Note.At.File->Path)},
                                    {"range", rangeOf(Note.At)}}},
          {"message", asUtf8(Note.Message)}});
    else
      Text += llvm::formatv("\n{0}:{1}: note: {2}", Note.At.Path, Note.At.Line,
                            Note.Message);
  lsp::Range Range = rangeOf(F.At);
  json::Object Diagnostic =
      diagnosticOf(Range,
                   F.Level == Severity::Error     ? Level::Error
                   : F.Level == Severity::Warning ? Level::Warning
                                                  : Level::Information,
                   Text);
  Diagnostic["code"] = F.Check.str();
  if (!Notes.empty())
    Diagnostic["relatedInformation"] = std::move(Notes);
  if (StringRef Page = pageUriOf(F.Check); !Page.empty())
    Diagnostic["codeDescription"] = json::Object{{"href", Page.str()}};

  Shown Result{Range, std::move(Diagnostic), {}};
  if (!F.Fix.empty())
    Result.Actions.emplace_back(fixOf(F));
  Result.Actions.emplace_back(suppressionOf(F));
  return Result;
}

Shown Presenter::showProblem(StringRef Problem) {
  return {{}, diagnosticOf({}, Level::Error, Problem), {}};
}

} // namespace clang::uegc
