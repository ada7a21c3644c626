//===- Graph.cpp - Which classes keep which alive -------------------------===//

#include "graph/Graph.h"
#include "facts/Values.h"

namespace clang::uegc {

StringRef Edge::nameOf(KindTy Kind) {
  constexpr StringRef Names[] = {"strong", "weak", "soft", "untracked"};
  return Names[Kind];
}

StringRef Edge::means() const {
  if (Kind == Weak || Kind == Soft)
    return Kind == Weak ? "weak pointer" : "soft pointer";
  if (Member->has(Fact::Strong))
    return "TStrongObjectPtr";
  if (IsProperty)
    return Member->has(Fact::InScript) ? "script member" : "UPROPERTY";
  if (IsReported)
    return "reported to the collector";
  if (isContainment() && !Member->has(Fact::Indirect))
    return Member->has(Fact::ByValue) ? "by value" : "smart pointer";
  return "plain pointer";
}

/// Whether \p Class, held where the collector does not look, loses objects and
/// keeps none.
bool Graph::holdsUntraced(StringRef Class) {
  bool Keeps = false, Loses = false;
  closure(Class, [&](StringRef Name, NameSet &Found) {
    Found.insert_range(P.ancestors(Name));
    for (const Fact *F : P.byOwner(Fact::Member, Name)) {
      if (F->has(Fact::Global))
        continue;
      Keeps |= F->has(Fact::Strong) || isReported(P, F->Subject);
      Loses |= F->has(Fact::Raw);
      if (F->has(Fact::ByValue | Fact::Owning))
        Found.insert(F->Object);
    }
  });
  return Loses && !Keeps;
}

const Edge *Graph::edge(const Fact &Member) {
  if ((Member.has(Fact::Indirect) && !Member.has(Fact::Global)) ||
      Member.Owner.ends_with("::FArguments"))
    return nullptr;
  auto [Entry, IsNew] = Edges.try_emplace(&Member);
  Edge &E = Entry->second;
  if (!IsNew)
    return &E;
  E.Member = &Member;
  if (Member.has(Fact::Weak | Fact::Soft)) {
    E.Kind = Member.has(Fact::Weak) ? Edge::Weak : Edge::Soft;
    return &E;
  }
  E.IsProperty = Member.has(Fact::Reflected);
  E.IsReported = isReported(P, Member.Subject);
  E.IsRooting = Member.has(Fact::Strong) ||
                (E.IsReported && P.derivesFrom(Member.Owner, "FGCObject"));
  if (E.IsProperty || E.IsReported || E.IsRooting ||
      (E.isContainment() && !holdsUntraced(Member.Object)))
    E.Kind = Edge::Strong;
  return &E;
}

ArrayRef<const Edge *> Graph::holdersOf(StringRef Class) {
  auto [Entry, IsNew] = Holders.try_emplace(Class);
  std::vector<const Edge *> &Found = Entry->second;
  if (!IsNew)
    return Found;
  auto Add = [&](StringRef Target, bool IsBase) {
    for (const Fact *F : P.byObject(Fact::Member, Target))
      if (const Edge *E = edge(*F); E && !(IsBase && F->has(Fact::ByValue)))
        Found.push_back(E);
  };
  for (StringRef Derived : P.descendants(Class))
    Add(Derived, /*IsBase=*/false);
  for (StringRef Base : P.ancestors(Class))
    if (Base != Class && P.first(Fact::Class, Base))
      Add(Base, /*IsBase=*/true);
  return Found;
}

namespace {
struct RootClass {
  StringRef Base, Is;
  bool OutlivesMap;
};
constexpr RootClass RootClasses[] = {
    {"IModuleInterface", "a module", true},
    {"UGameInstance", "a game instance", true},
    {"UGameInstanceSubsystem", "a game-instance subsystem", true},
    {"ULocalPlayerSubsystem", "a local-player subsystem", true},
    {"UEngineSubsystem", "an engine subsystem", true},
    {"UEditorSubsystem", "an editor subsystem", true},
    {"UDeveloperSettings", "a settings object", true},
    {"FGCObject", "an FGCObject", false},
    {"UWorldSubsystem", "a world subsystem", false},
    {"AActor", "an actor, held by its level", false},
    {"UActorComponent", "a component, held by its actor", false},
};
} // namespace

std::optional<Root> Graph::findRoot(StringRef Class) const {
  const Fact *Defined = P.first(Fact::Class, Class);
  if (!Defined)
    return std::nullopt;
  NameSet Bases = P.ancestors(Class);
  for (const RootClass &Known : RootClasses)
    if (Bases.contains(Known.Base))
      return Root{Class, Known.Is, Defined->Loc, Known.OutlivesMap};
  if (Facts Rooted = P.byObject(Fact::Root, Class); !Rooted.empty())
    return Root{Class, "added to the root set", Rooted.front()->Loc};
  return std::nullopt;
}

const Root *Graph::root(StringRef Class) {
  auto [Entry, IsNew] = Roots.try_emplace(Class);
  std::optional<Root> &Found = Entry->second;
  if (IsNew)
    Found = findRoot(Entry->first());
  return Found ? &*Found : nullptr;
}

std::optional<Root> Graph::rootOf(const Edge &E) {
  if (E.Member->has(Fact::Global))
    return Root{E.from(), "a global", E.Member->Loc, /*OutlivesMap=*/true};
  auto [Entry, IsNew] = InheritingRoots.try_emplace(E.from());
  const Root *&Best = Entry->second;
  if (IsNew)
    for (StringRef Class : P.descendants(E.from()))
      if (const Root *Found = root(Class);
          Found && (!Best || (Found->OutlivesMap && !Best->OutlivesMap)))
        Best = Found;
  if (Best)
    return *Best;
  if (E.IsRooting)
    return Root{E.from(), "the holder of a strong pointer", E.Member->Loc};
  return std::nullopt;
}

void Graph::walkBack(ArrayRef<const Edge *> Last,
                     function_ref<Next(ArrayRef<const Edge *>)> Visit) {
  constexpr size_t None = -1;
  struct Step {
    const Edge *Is;
    size_t After;
    /// The path holds its end only if the collector looks into this holder.
    bool NeedsTracing;
  };
  std::vector<Step> Queue;
  DenseSet<llvm::PointerIntPair<const Edge *, 1>> Seen;
  auto Push = [&](const Edge *E, size_t After, bool AfterNeedsTracing) {
    bool IsTraced = E->IsProperty || E->IsReported;
    bool IsInside = E->isContainment() && After != None;
    if (E->Kind != Edge::Strong || (IsInside && AfterNeedsTracing && !IsTraced))
      return;
    bool Needs =
        E->IsProperty && !E->IsReported && (!IsInside || AfterNeedsTracing);
    if (Seen.insert({E, Needs}).second)
      Queue.push_back({E, After, Needs});
  };
  for (const Edge *E : Last)
    Push(E, None, false);
  DenseSet<std::pair<StringRef, unsigned>> Expanded;
  for (size_t I = 0; I < Queue.size(); ++I) {
    SmallVector<const Edge *> Path;
    for (size_t At = I; At != None; At = Queue[At].After)
      Path.push_back(Queue[At].Is);
    Next Wanted = Visit(Path);
    if (Wanted == Next::Stop)
      return;
    const Step Here = Queue[I];
    if (Wanted == Next::Holders &&
        Expanded.insert({Here.Is->from(), Here.NeedsTracing}).second)
      for (const Edge *Holder : holdersOf(Here.Is->from()))
        Push(Holder, I, Here.NeedsTracing);
  }
}

std::vector<Chain> Graph::chainsTo(StringRef Class, size_t Limit) {
  std::vector<Chain> Lasting, Others;
  walkBack(holdersOf(Class), [&](ArrayRef<const Edge *> Path) {
    std::optional<Root> From = rootOf(*Path.front());
    if (From && From->OutlivesMap) {
      Lasting.push_back({*From, SmallVector<const Edge *, 4>(Path)});
      return Lasting.size() < Limit ? Next::Skip : Next::Stop;
    }
    if (From)
      Others.push_back({*From, SmallVector<const Edge *, 4>(Path)});
    return Next::Holders;
  });
  for (Chain &Other : Others) {
    auto Overlaps = [&](const Chain &Known) {
      return llvm::is_contained(Known.Steps, Other.Steps.front()) ||
             llvm::is_contained(Other.Steps, Known.Steps.front());
    };
    if (Lasting.size() < Limit && llvm::none_of(Lasting, Overlaps))
      Lasting.push_back(std::move(Other));
  }
  return Lasting;
}

} // namespace clang::uegc
