//===- PinsWorld.cpp - uegc-pins-world ------------------------------------===//

#include "driver/Check.h"
#include "facts/Endings.h"
#include "facts/Values.h"
#include "graph/Graph.h"

namespace clang::uegc {
namespace {

/// What \p Class is, if an object of it leads to a world; else empty.
StringRef partOfMap(const Program &P, StringRef Class) {
  static constexpr std::pair<StringRef, StringRef> Parts[] = {
      {"UWorld", "a world"},
      {"ULevel", "a level"},
      {"AActor", "an actor"},
      {"UActorComponent", "a component"},
      {"UWidget", "a widget"}};
  NameSet Bases = P.ancestors(Class);
  for (auto [Base, Part] : Parts)
    if (Bases.contains(Base))
      return Part;
  return "";
}

bool endsWithMap(const Program &P, StringRef Class) {
  return P.isActorOrComponent(Class) || P.derivesFrom(Class, "UWorldSubsystem");
}

/// Whether each object of \p Class has such an Outer, which leads to the world
/// anyway.
bool isMadeInMap(const Program &P, StringRef Class) {
  return onlyTakes(P, (Class + "#outer").str(), "",
                   [&](StringRef From, StringRef) {
                     return From.consume_back("#this") && endsWithMap(P, From);
                   });
}

bool isCleared(const Program &P, const Edge &E) {
  // A script names the members of other classes without their class.
  return llvm::any_of(P.bySubject(Fact::Ended, E.Member->Subject),
                      dropsReference) ||
         llvm::any_of(P.bySubject(Fact::Ended, E.name()), [](const Fact *End) {
           return End->has(Fact::InScript) && dropsReference(End);
         });
}

/// The shortest chain to \p Last that nothing clears, from what \p StartOf
/// takes for a root.
template <typename RootFinder>
std::optional<Chain> lastingChain(Graph &G, const Edge &Last,
                                  RootFinder StartOf) {
  std::optional<Chain> Found;
  G.walkBack(&Last, [&](ArrayRef<const Edge *> Path) {
    const Edge &First = *Path.front();
    if (isCleared(G.program(), First) || endsWithMap(G.program(), First.from()))
      return Graph::Next::Skip;
    if (std::optional<Root> From = StartOf(First))
      Found = Chain{*From, SmallVector<const Edge *, 4>(Path)};
    return Found ? Graph::Next::Stop : Graph::Next::Holders;
  });
  return Found;
}

void explain(const Draft &D, const Chain &Found) {
  if (Found.From.OutlivesMap && !Found.Steps.back()->Member->has(Fact::Global))
    D.note(Found.From.Loc, "'" + displayName(Found.From.Name) + "' is " +
                               Found.From.Is + ", so it outlives the map");
  for (const Edge *Step : llvm::drop_end(Found.Steps))
    if (!Step->Member->has(Fact::Global))
      D.note(Step->Member->Loc, "'" + displayName(Step->Member->Subject) +
                                    "' holds '" + displayName(Step->to()) +
                                    "'");
  D.refutedBy(Found.Steps.back()->name());
}

class PinsWorld : public Check {
  void propose(const Program &P, Proposer Report) const override {
    Graph G(P);
    bool IsNulled = !P.isSet("gc.garbageeliminationenabled", false);
    auto OutlivingRoot = [&](const Edge &E) {
      std::optional<Root> Found = G.rootOf(E);
      return Found && Found->OutlivesMap ? Found : std::nullopt;
    };
    auto AnyObject = [&](const Edge &E) {
      return P.derivesFrom(E.from(), "UObject") && !isMadeInMap(P, E.from())
                 ? std::optional(Root{E.from(), "", E.Member->Loc})
                 : std::nullopt;
    };
    DenseMap<StringRef, StringRef> Parts;
    for (const Fact *Member : P.inView(Fact::Member)) {
      if (!Member->has(Fact::Raw | Fact::Strong))
        continue;
      auto [Entry, IsNew] = Parts.try_emplace(Member->Object);
      if (IsNew)
        Entry->second = partOfMap(P, Member->Object);
      StringRef Part = Entry->second;
      const Edge *Last = Part.empty() ? nullptr : G.edge(*Member);
      if (!Last || (Last->IsProperty && !Last->IsReported && IsNulled &&
                    !isOneOf(Part, {"a world", "a level"})))
        continue;
      std::optional<Chain> Found = lastingChain(G, *Last, OutlivingRoot);
      if (!Found && Last->IsProperty && Part == "a world")
        Found = lastingChain(G, *Last, AnyObject);
      if (!Found)
        continue;
      StringRef Name = displayName(Member->Subject);
      Draft D = Report(Member->Loc, scopeOf(Name), Last->name());
      D.say("'" + Last->name() + "' holds " + Part +
            " and is never cleared, so " +
            (Found->From.OutlivesMap
                 ? "it keeps the map in memory after it is unloaded"
                 : "the map stays in memory for as long as its holder lives") +
            "; use TWeakObjectPtr, or clear it when the world is cleaned up");
      explain(D, *Found);
    }
  }
};

RegisterCheck<PinsWorld> Registered("uegc-pins-world");

} // namespace
} // namespace clang::uegc
