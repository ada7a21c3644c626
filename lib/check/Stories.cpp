//===- Stories.cpp - What ends an object while it is pointed at -----------===//

#include "check/Stories.h"
#include "program/CallGraph.h"
#include "program/Effects.h"
#include "program/Endings.h"
#include "program/Holders.h"
#include "program/Keepers.h"
#include "program/Owners.h"
#include "program/Sharing.h"

namespace clang::uegc {

static bool isCleared(const Program &P, Node Holder) {
  return llvm::any_of(endsOf(P, Holder), [&](At<op::End> End) {
    return End->drops() && !End->IsIndirect && isCalled(P, *End.In) &&
           !isOnlyRunFrom(P, *End.In, isTeardown);
  });
}

static void tellStore(const Program &P, const Draft &D, const Reference &Held) {
  if (Flows Stores = flowsInto(P, variable(Held.Name)); !Stores.empty())
    D.tell(Stores.front().loc(),
           "'" + shortName(Held.Name) + "' gets its object here");
}

static bool tellNewObject(const Program &P, const Draft &D,
                          const Reference &Held) {
  At<op::Create> Made;
  findOrigin(P, variable(Held.Name), [&](Flow One) {
    At<op::Create> Here = creationAt(P, One->From);
    if (Here && needsHolder(P, Here) && !isOnlyInTests(P, *Here.In) &&
        !mayBeHeld(P, Here->Site))
      Made = Here;
    return bool(Made);
  });
  if (Made)
    D.tell(Made.loc(), "the object is created here")
        .tell(Made.loc(), "nothing that the collector sees holds it, so the "
                          "next collection frees it");
  return bool(Made);
}

static bool tellMapChange(const Program &P, const Draft &D,
                          const Reference &Held) {
  if (!P.Classes.isPartOfMap(Held.Target) ||
      (Held.Kind == Reference::Raw && isCleared(P, variable(Held.Name))))
    return false;
  std::optional<Root> Lasting = P.derived<Holders>().outlivingRootOf(Held);
  if (!Lasting)
    return false;
  tellStore(P, D, Held);
  D.tell(Lasting->Loc, "the object ends with its map, and '" +
                           displayName(Lasting->Name) + "' is " + Lasting->Is +
                           ", which outlives that");
  return true;
}

std::optional<Note> destructionUnder(const Program &P, const Reference &Held) {
  Node Holder = variable(Held.Name);
  if (Flow Brief = findOrigin(P, Holder, [](Flow One) {
        return One->Origin == op::Flow::Fleeting;
      }))
    return Note{Brief.loc(), "the engine destroys it when it has played"};
  // Its own actor, and a component that it makes for itself, end with it.
  if (!P.Classes.isActorOrComponent(Held.Target) ||
      pointsAtOwner(P, Held) != Answer::No ||
      onlyTakes(P, Holder,
                [](Flow One) { return One->Origin == op::Flow::Whole; }))
    return std::nullopt;
  At<op::Destroy> End = destroyerOf(P, Holder, Held.Target);
  if (!End)
    return std::nullopt;
  // What destroys the object may also take it out.
  NameSet Around = reachedFrom(P, End.In->Name, Reach::Now);
  Around.insert_range(teardownOf(P, Held.Target, Reach::Now));
  if (isAnyIn(endsOf(P, Holder), Around) ||
      (llvm::is_contained(End->Values, Holder) &&
       isAnyIn(flowsInto(P, Holder), Around)))
    return std::nullopt;
  return Note{End.loc(), End->IsLater
                             ? "such an object is given a life span here"
                             : "such an object is destroyed here"};
}

bool endsItsObject(const Program &P, const Reference &Held) {
  Node Holder = variable(Held.Name);
  At<op::Destroy> End = destroyerOf(P, Holder, Held.Target);
  if (!End)
    return true;
  NodeSet Origins = originsOf(P, Holder);
  return llvm::any_of(End->Values, [&](Node Value) {
    return Value.is(Node::Instance) ? End->IsLater : Origins.contains(Value);
  });
}

static bool tellDestruction(const Program &P, const Draft &D,
                            const Reference &Held) {
  std::optional<Note> End = destructionUnder(P, Held);
  if (!End || isGivenItsActor(P, Held) ||
      (Held.Kind == Reference::Weak && !endsItsObject(P, Held)))
    return false;
  tellStore(P, D, Held);
  D.tell(End->Loc, End->Message);
  return true;
}

bool tellEnding(const Program &P, const Draft &D, const Reference &Held) {
  return !flowsInto(P, variable(Held.Name)).empty() &&
         (tellNewObject(P, D, Held) || tellMapChange(P, D, Held) ||
          tellDestruction(P, D, Held));
}

static bool tellQueue(const Program &P, const Draft &D, const Reference &Held) {
  const Reference *Queue = Held.IsQueue ? &Held : nullptr;
  for (const Reference *Whole : P.referencesTo(Held.Owner))
    if (!Queue && !Held.IsGlobal && Whole->IsQueue)
      Queue = Whole;
  if (!Queue || !D->Signs.empty())
    return false;
  tellStore(P, D, Held);
  D.tell(Queue->Loc, "it waits in '" + shortName(Queue->Name) +
                         "', while a collection can free the object");
  return true;
}

static bool tellDropped(const Program &P, const Draft &D,
                        const Reference &Held) {
  Sharing Shared = sharingOf(P, Held);
  auto IsItsOwn = [&](Flow One) {
    At<op::Create> Made = creationAt(P, One->From);
    return Made && !Made->IsHeld &&
           !P.Classes.isActorOrComponent(Made->Class.Name) &&
           llvm::all_of(destinationsOf(P, One->From), [&](Node Other) {
             const Reference *Also = P.referenceOf(Other);
             return !Other.is(Node::Unseen) &&
                    (!Also || Also->Name == Shared.Keeper->Name ||
                     !isTracked(P, *Also));
           });
  };
  if (!Shared.Keeper || !onlyTakes(P, variable(Shared.Keeper->Name), IsItsOwn))
    return false;
  tellStore(P, D, Held);
  D.tell(Shared.LetsGo, "only '" + displayName(Shared.Keeper->Name) +
                            "' keeps the object, and lets go of it here");
  return true;
}

void tellDangling(const Program &P, const Draft &D, const Reference &Held) {
  // These are about the holder's life, which a story would take for granted.
  if (Held.Kind != Reference::Raw || D.has(Sign::OwnerIsBrief) ||
      D.has(Sign::EndedByEngine) || D.has(Sign::InTest) ||
      D.has(Sign::ClearedOnEvent))
    return;
  // A struct that is only seen as a local ends before any collection.
  if (const ClassInfo *Owner =
          Held.IsGlobal ? nullptr : P.classNamed(Held.Owner);
      Owner && Owner->IsReflected && !P.Classes.isObject(Held.Owner) &&
      !storageOf(P, Held.Owner))
    return;
  auto Uses = P.about<op::Use>(variable(Held.Name));
  auto *Stale = llvm::find_if(Uses, [&](At<op::Use> Use) {
    return Use->reachesObject() && Use.In->Kind != Body::Constructor &&
           !isOnlyInTests(P, *Use.In) &&
           isAlwaysKnown(P, *Use.In, *Use.Is, Use->At, Known::Set) ==
               Answer::No;
  });
  if (Stale != Uses.end() && (tellEnding(P, D, Held) || tellQueue(P, D, Held) ||
                              tellDropped(P, D, Held)))
    D.tell(Stale->loc(), "'" + shortName(Held.Name) + "' is then used here");
}

} // namespace clang::uegc
