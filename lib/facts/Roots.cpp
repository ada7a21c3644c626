//===- Roots.cpp - Matching a rooted object with its releases -------------===//

#include "facts/Roots.h"
#include "facts/CallGraph.h"
#include "facts/Values.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

Facts releasesOf(const Program &P, ArrayRef<StringRef> Nodes, StringRef Class) {
  NameSet Origins = originsOf(P, Nodes);
  Origins.remove(Immortal);
  Origins.remove(FoundAsset);

  NameSet Aliases = destinationsOf(P, Origins.getArrayRef());
  // Whoever has an object of the class may have `this`, or what the engine has.
  bool IsThis = llvm::any_of(
      Nodes, [](StringRef Node) { return Node.ends_with("#this"); });
  auto IsOutOfSight = [&](StringRef Node) {
    return Node == Unseen || (isParameter(Node) &&
                              !P.first(Fact::Function, Node.rsplit('#').first));
  };
  bool Escapes = IsThis || llvm::any_of(Aliases, IsOutOfSight) ||
                 llvm::any_of(Origins, [&](StringRef Node) {
                   return !P.first(Fact::Created, Node) &&
                          P.byObject(Fact::Flow, Node).empty() &&
                          isLambda(Node);
                 });
  Facts Found;
  for (const Fact *Release : P.all(Fact::Release)) {
    bool IsOfClass = P.areRelated(Release->Object, Class);
    bool IsAnother =
        llvm::all_of(originsOf(P, Release->Subject), [&](StringRef Node) {
          if (const Fact *Made = P.first(Fact::Created, Node))
            return !IsThis || !P.derivesFrom(Made->Object, Class);
          return !P.byObject(Fact::Flow, Node).empty();
        });
    // The engine hands out objects of its own classes, such as a world's game
    // instance.
    bool IsFromEngine = Release->Object == Class && Class != "UObject" &&
                        !P.first(Fact::Class, Class) &&
                        isLambda(Release->Subject) && !IsAnother;
    if (Aliases.contains(Release->Subject) || IsFromEngine ||
        (IsOfClass &&
         (Release->Subject.ends_with("#this") ? Class != "UObject" || Escapes
                                              : Escapes && !IsAnother)))
      Found.push_back(Release);
  }
  return Found;
}

const Fact *skippedRelease(const Program &P, StringRef Site, StringRef Function,
                           ArrayRef<StringRef> Nodes,
                           ArrayRef<const Fact *> Releases) {
  auto Releasing = [&](StringRef Start) {
    NameSet Reached = reachedFrom(P, Start, /*Bound=*/true);
    return llvm::any_of(Releases, [&](const Fact *Release) {
      return Reached.contains(Release->Owner);
    });
  };
  auto ReleasersOn = [&](const Fact *Exit) {
    SmallVector<StringRef> Found;
    llvm::copy_if(llvm::split(Exit->Object, '\n'), std::back_inserter(Found),
                  Releasing);
    return Found;
  };
  auto FirstOpen = [&](StringRef Subject) -> const Fact * {
    for (const Fact *Exit : P.bySubject(Fact::Skips, Subject))
      if (ReleasersOn(Exit).empty())
        return Exit;
    return nullptr;
  };
  // A member may be released at any later time, also through its accessor.
  auto IsMember = [&](StringRef Node) {
    return P.first(Fact::Member, Node) ||
           (Node.ends_with("#return") &&
            llvm::any_of(P.byObject(Fact::Flow, Node), [&](const Fact *Flow) {
              return P.first(Fact::Member, Flow->Subject);
            }));
  };
  if (llvm::any_of(Releases, [&](const Fact *Release) {
        return IsMember(Release->Subject) ||
               (Release->Subject.ends_with("#this") &&
                Nodes[0].ends_with("#this") && Release->Owner != Function);
      }))
    return nullptr;
  if (const Fact *Exit = Releasing(Function) ? FirstOpen(Site) : nullptr)
    return Exit;
  for (const Fact *Exit : P.bySubject(Fact::Skips, Site))
    if (SmallVector<StringRef> Callees = ReleasersOn(Exit);
        Callees.size() == 1 && FirstOpen(Callees[0]))
      return FirstOpen(Callees[0]);
  for (const Fact *Flow : P.byOwner(Fact::Flow, Function))
    if (Flow->Object.ends_with("#return") &&
        llvm::is_contained(Nodes, Flow->Subject)) {
      if (const Fact *Exit = FirstOpen(Flow->Object))
        return Exit;
      // The object is returned, after a method that it was given to.
      for (const Fact *Call : P.bySubject(Fact::Call, Function))
        if (const Fact *Exit =
                Releasing(Call->Object) ? FirstOpen(Call->Object) : nullptr)
          return Exit;
    }
  return nullptr;
}

bool buildsPartOfModule(const Program &P, StringRef Function) {
  Facts Holders = P.byObject(Fact::Member, scopeOf(Function));
  return P.isFunction(Function, Fact::Constructor) && Holders.size() == 1 &&
         Holders[0]->has(Fact::ByValue) && !Holders[0]->has(Fact::Many) &&
         P.derivesFrom(Holders[0]->Owner, "IModuleInterface");
}

} // namespace clang::uegc
