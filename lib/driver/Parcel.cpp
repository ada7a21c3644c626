//===- Parcel.cpp - A plan, on its way to a worker ------------------------===//

#include "driver/Parcel.h"
#include "model/EngineMacros.h"
#include "summary/Bytes.h"
#include "support/Digest.h"

namespace clang::uegc {

namespace {

struct PackedFile {
  StringRef Path, Name, Text, Problem;
  FileKind Kind = FileKind::Other;
  bool IsAnalyzed = false, IsReported = false, IsIncludable = false;
  template <typename V> void each(V &Visit) {
    Visit(Path, Name, Text, Problem, Kind, IsAnalyzed, IsReported,
          IsIncludable);
  }
};

struct PackedLinks {
  uint64_t Digest = 0;
  StringRef File;
  bool IsEdited = false;
  /// Of each include; empty if the project has no such file.
  std::vector<StringRef> Targets = {}, Namesakes = {};
  std::vector<Definition> Answers = {};
  template <typename V> void each(V &Visit) {
    Visit(Digest, File, IsEdited, Targets, Namesakes, Answers);
  }
};

/// An option or a module's macro.
struct Pair {
  StringRef Name, Value;
  bool IsFixed = false;
  template <typename V> void each(V &Visit) { Visit(Name, Value, IsFixed); }
};

struct Parcel {
  bool IsFresh = false;
  StringRef Root;
  std::vector<Pair> Macros;
  /// What the worker does not have yet.
  std::vector<PackedFile> Files;
  std::vector<PackedLinks> NewLinks;
  /// The main file, if it is not as the project has it.
  std::vector<PackedFile> Edited;

  StringRef Main, Compiled, EngineVersion, Checks;
  bool HasObjectPtr = false;
  uint64_t Config = 0;
  std::vector<Pair> Options;
  std::vector<uint64_t> Links;
  std::vector<StringRef> Forced;
  ExactCommand Exact;

  template <typename V> void each(V &Visit) {
    Visit(IsFresh, Root, Macros, Files, NewLinks, Edited, Main, Compiled,
          EngineVersion, Checks, HasObjectPtr, Config, Options, Links, Forced,
          Exact);
  }
};

} // namespace

static PackedFile packed(const SourceFile &File) {
  return {File.Path, File.Name,       File.Text,       File.Problem,
          File.Kind, File.IsAnalyzed, File.IsReported, File.IsIncludable};
}

static PackedLinks packed(const FileLinks &Links, bool IsEdited) {
  PackedLinks Made{
      Links.Digest, Links.File->Name, IsEdited, {}, Links.Namesakes};
  for (const Include &Line : Links.Includes)
    Made.Targets.push_back(Line.Target ? StringRef(Line.Target->Name) : "");
  llvm::append_range(Made.Answers, llvm::make_pointee_range(Links.Answers));
  return Made;
}

static uint64_t surroundingsOf(const Project &Sources) {
  Digest Sum;
  Sum << Sources.root();
  for (const auto &[Name, Macro] : Sources.moduleMacros())
    Sum << Name << Macro.Value << Macro.IsFixed;
  return Sum.value();
}

bool Packer::isOutdated(const PlanSketch &Plan) const {
  return Surroundings != surroundingsOf(*Plan.Sources) ||
         llvm::any_of(Plan.Links, [&](const FileLinks *One) {
           const SourceFile *Saved = Plan.Sources->file(One->File->Name);
           auto Sent = HashOf.find(One->File->Name);
           return Saved && Sent != HashOf.end() && Sent->second != Saved->Hash;
         });
}

std::string Packer::pack(const PlanSketch &Plan, const ExactCommand *Exact) {
  const Project &Sources = *Plan.Sources;
  const SourceFile &Main = *Plan.Main;
  Parcel Out;
  if (isOutdated(Plan)) {
    *this = {};
    Surroundings = surroundingsOf(Sources);
    Out.IsFresh = true;
    Out.Root = Sources.root();
    for (const auto &[Name, Macro] : Sources.moduleMacros())
      Out.Macros.push_back({Name, Macro.Value, Macro.IsFixed});
  }
  auto Send = [&](const SourceFile *File) {
    if (File && HashOf.try_emplace(File->Name, File->Hash).second)
      Out.Files.push_back(packed(*File));
  };
  // Real include paths may lead to any file.
  if (Exact && !std::exchange(HasAll, true))
    for (const SourceFile &File : Sources.files())
      Send(isCxx(File.Kind) ? &File : nullptr);
  if (&Main != Sources.file(Main.Name))
    Out.Edited.push_back(packed(Main));
  for (const FileLinks *One : Plan.Links) {
    bool IsEdited = !Out.Edited.empty() && One->File == &Main;
    if (IsEdited || Linked.insert(One->Digest).second) {
      Send(Sources.file(One->File->Name));
      Out.NewLinks.push_back(packed(*One, IsEdited));
    }
    Out.Links.push_back(IsEdited ? 0 : One->Digest);
  }
  for (const SourceFile *Header : Plan.Forced)
    Out.Forced.push_back(Header->Name);
  std::string Version = Sources.statedEngineVersion(Main).getAsString();
  const tidy::ClangTidyOptions &Options = Main.Config->options();
  for (const auto &Option : Options.CheckOptions)
    Out.Options.push_back({Option.first(), Option.second.Value});
  Out.Main = Main.Name;
  Out.Compiled = Plan.Compiled->Name;
  Out.EngineVersion = Version;
  Out.Checks = Options.Checks ? StringRef(*Options.Checks) : "";
  Out.HasObjectPtr = Sources.hasObjectPtr(Main);
  Out.Config = Main.Config->digest();
  Out.Exact = Exact ? *Exact : ExactCommand();
  return toBytes(Out);
}

static void fill(SourceFile &File, const PackedFile &From) {
  File.Path = From.Path;
  File.Name = From.Name;
  File.setText(From.Text.str());
  File.Problem = From.Problem;
  File.Kind = From.Kind;
  File.IsAnalyzed = From.IsAnalyzed;
  File.IsReported = From.IsReported;
  File.IsIncludable = From.IsIncludable;
  File.Lexical = outline(File.Text);
}

static tidy::ClangTidyOptions optionsOf(const Parcel &In) {
  tidy::ClangTidyOptions Options;
  Options.Checks = In.Checks;
  for (const Pair &One : In.Options)
    Options.CheckOptions[One.Name] = One.Value;
  return Options;
}

std::unique_ptr<Unpacker> Unpacker::unpack(std::string Bytes,
                                           std::unique_ptr<Unpacker> Before) {
  auto Kept = std::make_shared<const std::string>(std::move(Bytes));
  Parcel In;
  if (!fromBytes(*Kept, In))
    return nullptr;
  std::unique_ptr<Unpacker> Self =
      In.IsFresh ? std::make_unique<Unpacker>() : std::move(Before);
  Project &Sources = Self->Sources;
  Self->IsFresh = In.IsFresh;
  if (In.IsFresh)
    Sources.Root = In.Root;
  for (const Pair &One : In.Macros)
    Sources.Macros[One.Name.str()] = {One.Value.str(), One.IsFixed};
  Sources.EngineVersion = parseEngineVersion(In.EngineVersion);
  Sources.UsesObjectPtr = In.HasObjectPtr;
  for (const PackedFile &One : In.Files) {
    fill(Sources.Files.emplace_back(), One);
    Sources.ByName[One.Name] = &Sources.Files.back();
  }
  Self->Edited = In.Edited.empty() ? nullptr : std::make_unique<SourceFile>();
  if (Self->Edited)
    fill(*Self->Edited, In.Edited.front());
  auto *Main = Self->Edited ? Self->Edited.get()
                            : const_cast<SourceFile *>(Sources.file(In.Main));
  if (!Self->Configs.count(In.Config))
    Self->Configs.try_emplace(In.Config, optionsOf(In));
  Main->Config = &Self->Configs.at(In.Config);

  for (PackedLinks &One : In.NewLinks) {
    Links &Made =
        (One.IsEdited ? Self->OfEdited : Self->ByDigest[One.Digest]) = {};
    Made.File = One.IsEdited ? Main : Sources.file(One.File);
    for (auto [Spelling, Target] :
         llvm::zip(Made.File->Lexical.Includes, One.Targets))
      Made.Includes.push_back({Spelling, Sources.file(Target)});
    Made.Defined = std::move(One.Answers);
    llvm::append_range(Made.Answers, llvm::make_pointer_range(Made.Defined));
    Made.Namesakes = std::move(One.Namesakes);
    Made.Bytes = Kept;
  }
  Self->Plan = {&Sources,
                Main,
                In.Compiled == In.Main ? Main : Sources.file(In.Compiled),
                {},
                {}};
  for (uint64_t Digest : In.Links)
    Self->Plan.Links.push_back(Digest ? &Self->ByDigest.at(Digest)
                                      : &Self->OfEdited);
  for (StringRef Name : In.Forced)
    Self->Plan.Forced.push_back(Sources.file(Name));
  Self->Exact = In.Exact;
  Self->Last = std::move(Kept);
  return Self;
}

} // namespace clang::uegc
