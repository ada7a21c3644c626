//===- Server.cpp - The language server -----------------------------------===//

#include "lsp/Server.h"
#include "driver/Cache.h"
#include "lsp/OpenProject.h"
#include "lsp/Uri.h"
#include "support/Output.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::uegc {

/// An editor may spell a path in another letter case than the disk does.
static std::optional<std::string> fileAt(StringRef Uri) {
  std::optional<std::string> Path = pathOfUri(Uri);
  return Path ? Speller(*llvm::vfs::getRealFileSystem()).spell(*Path) : Path;
}

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using lsp::ErrorCode;

/// How long the typing must rest before the other files are judged.
constexpr auto Pause = 300ms;

class Server {
public:
  Server(Connection &Peer, unsigned Jobs) : Peer(Peer), Jobs(Jobs) {}
  [[noreturn]] void run();

private:
  struct OpenFile {
    OpenProject *In = nullptr;
    int64_t Version = 0;
  };
  struct Published {
    std::vector<Shown> List;
    /// Of the open file's text.
    std::optional<int64_t> Version;
  };

  Expected<json::Value> answer(const Message &Request);
  json::Value initialize(const json::Value &Params);
  json::Value hover(StringRef Path, OpenProject &In, lsp::Position At);
  json::Value actions(StringRef Path, lsp::Range Range,
                      const json::Value &Only);
  Error take(const Message &Notice);
  void open(StringRef Uri, StringRef Path);
  void close(StringRef Path);

  void update(OpenProject &One);
  void rest();
  void publish(OpenProject::Results Now);
  void send(StringRef Path, const Published &What);
  void showProgress(size_t Done, size_t Total);
  void progress(json::Object Value);

  Connection &Peer;
  unsigned Jobs;
  Presenter Client;
  bool TakesProgress = false;
  /// The share of the first analysis that the client knows of.
  std::optional<size_t> Percent;
  int64_t Token = 0;
  std::map<std::string, OpenProject> Projects;
  StringMap<OpenFile> Files;
  StringMap<Published> Sent;
  Clock::time_point NextLook;
};

} // namespace

void Server::run() {
  while (true) {
    // All that waits is taken first, so that only the newest text is parsed.
    std::optional<Message> Next = Peer.next(0ms);
    if (!Next) {
      for (OpenProject &One : llvm::make_second_range(Projects))
        update(One);
      Next = Peer.next(Pause);
    }
    if (!Next)
      rest();
    else if (Next->Id)
      Peer.reply(answer(*Next));
    else if (Error E = take(*Next))
      Peer.notify("window/logMessage",
                  json::Object{{"type", 1},
                               {"message",
                                Next->Method + ": " + toString(std::move(E))}});
  }
}

/// Editors do not tell of a sync, so the disk is looked at, though for no more
/// than a hundredth of the time.
void Server::rest() {
  for (OpenProject &One : llvm::make_second_range(Projects))
    if (One.isUnsettled())
      publish(One.settle());
  Clock::time_point Start = Clock::now();
  if (Start < NextLook)
    return;
  for (OpenProject &One : llvm::make_second_range(Projects))
    One.compareWithDisk();
  NextLook = Start + (Clock::now() - Start) * 100;
}

void Server::update(OpenProject &One) {
  ExtractOptions How;
  How.Jobs = Jobs;
  How.CacheFolder = Cache::defaultFolder();
  How.Progress = [&](size_t Done, size_t Total) { showProgress(Done, Total); };
  OpenProject::Results Now = One.update(How);
  if (std::exchange(Percent, std::nullopt))
    progress(json::Object{{"kind", "end"}});
  publish(std::move(Now));
}

void Server::progress(json::Object Value) {
  Peer.notify("$/progress",
              json::Object{{"token", Token}, {"value", std::move(Value)}});
}

void Server::showProgress(size_t Done, size_t Total) {
  size_t Now = 100 * Done / Total;
  if (!TakesProgress || Percent == Now)
    return;
  json::Object Value{
      {"kind", Percent ? "report" : "begin"},
      {"message", llvm::formatv("{0} of {1} files", Done, Total).str()},
      {"percentage", Now}};
  if (!std::exchange(Percent, Now)) {
    Peer.call("window/workDoneProgress/create",
              json::Object{{"token", ++Token}});
    Value["title"] = "uegc";
  }
  progress(std::move(Value));
}

void Server::send(StringRef Path, const Published &What) {
  json::Array Diagnostics;
  for (const Shown &One : What.List)
    Diagnostics.push_back(One.Diagnostic);
  json::Object Params{{"uri", Client.uriOf(Path)},
                      {"diagnostics", std::move(Diagnostics)}};
  if (What.Version)
    Params["version"] = *What.Version;
  Peer.notify("textDocument/publishDiagnostics", std::move(Params));
}

void Server::publish(OpenProject::Results Now) {
  for (auto &[Path, List] : Now) {
    Published New{std::move(List), std::nullopt};
    if (auto Open = Files.find(Path); Open != Files.end())
      New.Version = Open->second.Version;
    Published &Old = Sent[Path];
    if (Old.Version != New.Version ||
        !std::equal(Old.List.begin(), Old.List.end(), New.List.begin(),
                    New.List.end(), [](const Shown &A, const Shown &B) {
                      return A.Diagnostic == B.Diagnostic;
                    }))
      send(Path, New);
    Old = std::move(New);
  }
}

void Server::open(StringRef Uri, StringRef Path) {
  // A client may take two spellings of a URI for two files.
  if (!Sent[Path].List.empty() && Client.uriOf(Path) != Uri)
    send(Path, {});
  Sent.erase(Path);
  Client.Uris[Path] = Uri;
  std::string Root = unrealRootOf(Path);
  if (!Root.empty())
    Files[Path].In = &Projects.try_emplace(Root, Root, Client).first->second;
}

void Server::close(StringRef Path) {
  if (OpenProject *In = Files.lookup(Path).In)
    In->close(Path);
  Files.erase(Path);
}

Error Server::take(const Message &Notice) {
  StringRef Method = Notice.Method;
  if (isOneOf(Method,
              {"textDocument/didSave", "workspace/didChangeWatchedFiles",
               "workspace/didChangeConfiguration"}))
    for (OpenProject &One : llvm::make_second_range(Projects))
      One.compareWithDisk();
  if (!Method.consume_front("textDocument/did") ||
      !isOneOf(Method, {"Open", "Change", "Close"}))
    return Error::success();

  const json::Value &Document = valueAt(Notice.Params, {"textDocument"});
  std::optional<StringRef> Uri = valueAt(Document, {"uri"}).getAsString();
  if (!Uri)
    return createStringError("it names no document");
  std::optional<std::string> Path = fileAt(*Uri);
  if (!Path)
    return Error::success();
  if (Method == "Close") {
    close(*Path);
    return Error::success();
  }
  const json::Array *Changes =
      valueAt(Notice.Params, {"contentChanges"}).getAsArray();
  const json::Value &Last =
      Changes && !Changes->empty() ? Changes->back() : Document;
  std::optional<StringRef> Text = valueAt(Last, {"text"}).getAsString();
  if (!Text || valueAt(Last, {"range"}) != nullptr)
    return createStringError("it does not have the document's whole text");
  if (Method == "Open")
    open(*Uri, *Path);
  if (auto Open = Files.find(*Path); Open != Files.end()) {
    Open->second.Version =
        valueAt(Document, {"version"}).getAsInteger().value_or(0);
    Open->second.In->setText(*Path, Text->str());
  }
  return Error::success();
}

Expected<json::Value> Server::answer(const Message &Request) {
  if (Request.Method == "initialize")
    return initialize(Request.Params);
  bool IsHover = Request.Method == "textDocument/hover";
  if (!IsHover && Request.Method != "textDocument/codeAction")
    return refusal(ErrorCode::MethodNotFound,
                   "there is no method '" + Request.Method + "'");
  std::optional<StringRef> Uri =
      valueAt(Request.Params, {"textDocument", "uri"}).getAsString();
  lsp::Range Range;
  json::Path::Root Unused;
  if (!Uri ||
      !(IsHover ? fromJSON(valueAt(Request.Params, {"position"}), Range.start,
                           Unused)
                : fromJSON(valueAt(Request.Params, {"range"}), Range, Unused)))
    return refusal(ErrorCode::InvalidParams,
                   Request.Method + " needs a document and a place in it");
  std::string Path = fileAt(*Uri).value_or("");
  OpenProject *In = Files.lookup(Path).In;
  if (!In)
    return nullptr;
  update(*In);
  return IsHover ? hover(Path, *In, Range.start)
                 : actions(Path, Range,
                           valueAt(Request.Params, {"context", "only"}));
}

json::Value Server::initialize(const json::Value &Params) {
  const json::Value &Can = valueAt(Params, {"capabilities"});
  Client.adaptTo(Can);
  TakesProgress = valueAt(Can, {"window", "workDoneProgress"}) == true;
  json::Object Sync{
      {"openClose", true},
      {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)},
      {"save", true}};
  return json::Object{
      {"serverInfo", json::Object{{"name", "uegc"}, {"version", UEGC_VERSION}}},
      {"capabilities",
       json::Object{
           {"positionEncoding", Client.encoding()},
           {"textDocumentSync", std::move(Sync)},
           {"hoverProvider", true},
           {"codeActionProvider",
            json::Object{{"codeActionKinds", json::Array{"quickfix"}}}}}}};
}

json::Value Server::hover(StringRef Path, OpenProject &In, lsp::Position At) {
  SmallVector<StringRef, 0> Lines;
  In.textOf(Path).split(Lines, '\n');
  if (At.line < 0 || static_cast<size_t>(At.line) >= Lines.size())
    return nullptr;
  StringRef Line = Lines[At.line];
  size_t Begin = Client.offsetOf(Line, At.character), End = Begin;
  while (Begin && isAsciiIdentifierContinue(Line[Begin - 1]))
    --Begin;
  while (End < Line.size() && isAsciiIdentifierContinue(Line[End]))
    ++End;
  unsigned Number = At.line + 1;
  std::string Text =
      Begin == End ? "" : In.hover(Path, Line.slice(Begin, End), Number);
  if (Text.empty())
    return nullptr;
  lsp::Hover Result({Client.positionOf(Number, Line.take_front(Begin)),
                     Client.positionOf(Number, Line.take_front(End))});
  Result.contents.value = asUtf8(Text);
  return Result;
}

json::Value Server::actions(StringRef Path, lsp::Range Range,
                            const json::Value &Only) {
  json::Array Result;
  const Published &Last = Sent[Path];
  const json::Array *Kinds = Only.getAsArray();
  // An edit that was made for another text would damage this one.
  if (Last.Version != Files.lookup(Path).Version ||
      (Kinds && !llvm::is_contained(*Kinds, json::Value("quickfix"))))
    return Result;
  for (const Shown &One : Last.List)
    if (Range.start.line <= One.Range.end.line &&
        One.Range.start.line <= Range.end.line)
      for (json::Value Action : One.Actions) {
        (*Action.getAsObject())["diagnostics"] = json::Array{One.Diagnostic};
        Result.push_back(std::move(Action));
      }
  return Result;
}

void serveEditor(Connection &Peer, unsigned Jobs) { Server(Peer, Jobs).run(); }

} // namespace clang::uegc
