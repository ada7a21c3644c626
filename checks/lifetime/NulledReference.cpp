//===- NulledReference.cpp - uegc-nulled-reference ------------------------===//

#include "check/Check.h"
#include "check/Stories.h"
#include "program/CallGraph.h"
#include "program/Effects.h"
#include "program/Endings.h"
#include "program/Keepers.h"
#include "program/Owners.h"

namespace clang::uegc {

namespace {

class NulledReference : public Check {
  void propose(const Program &P, Proposer Report) const override {
    if (P.isSet("gc.garbageeliminationenabled", false))
      return;
    DenseMap<const Reference *, std::optional<Note>> Ends;
    DenseSet<std::pair<StringRef, StringRef>> Said;
    for (const Body *B : P.bodiesInView())
      for (At<op::Follow> Use : B->all<op::Follow>()) {
        const Reference *Held = propertyBehind(P, Use);
        if (!Held)
          continue;
        auto [Entry, IsNew] = Ends.try_emplace(Held);
        if (IsNew && !isOwnComponent(P, *Held))
          Entry->second = destructionUnder(P, *Held);
        const std::optional<Note> &End = Entry->second;
        Answer Alive =
            End && !isJustAssigned(P, Use)
                ? isAlwaysKnown(P, *B, *Use.Is, Use->Pointer, Known::Alive)
                : Answer::Yes;
        if (Alive == Answer::Yes ||
            !Said.insert({outermost(P, *B).Name, Held->Name}).second)
          continue;
        StringRef Name = shortName(Held->Name);
        Draft D =
            Report(Use.loc(), displayName(B->Name), Name)
                .say("the collector nulls " +
                     Twine(Held->IsContainer ? "an element of '" : "'") + Name +
                     "' once its object is destroyed, and it is used with no "
                     "test; test it with IsValid() first")
                .note(End->Loc, End->Message)
                .sign(Sign::MayBeTested, Alive == Answer::Unknown)
                .sign(Sign::LostJump, !B->IsComplete)
                .sign(Sign::PointsAtOwner,
                      isGivenItsActor(P, *Held) || isItsPawn(P, *Held))
                .sign(Sign::SetOnce, isOnlyRunFrom(P, *B, isEarly))
                .sign(Sign::InTest, isOnlyInTests(P, *B));
        if (D->Signs.empty() && (B->IsPublic || isCalled(P, *B)) &&
            endsByItself(P, *Held))
          D.tell(Use.loc(), "'" + Use->Text + "' is then null here");
      }
  }

  /// No collection has come since the function gave the member its object.
  static bool isJustAssigned(const Program &P, At<op::Follow> Use) {
    return Use.In->Places[Use->Pointer].Kind != Place::Local &&
           analysed(P, *Use.In).knows(*Use.Is, Use->Pointer, Known::Set);
  }

  /// The tracked member with an actor or a component that \p Use goes through.
  static const Reference *propertyBehind(const Program &P, At<op::Follow> Use) {
    if (Use->Kind != op::Follow::Raw || Use->Values.size() != 1 ||
        !P.Classes.isActorOrComponent(Use->Class))
      return nullptr;
    for (const Reference *One : P.referencesOf(Use->Values[0]))
      if (One->Kind == Reference::Raw &&
          P.Classes.areRelated(One->Target, Use->Class) &&
          P.Classes.isObject(One->Owner) && isTracked(P, *One))
        return One;
    return nullptr;
  }

  /// Code that destroys the object itself mostly stops using it too.
  static bool endsByItself(const Program &P, const Reference &Held) {
    At<op::Destroy> End = destroyerOf(P, variable(Held.Name), Held.Target);
    return !End || (End->IsLater && endsItsObject(P, Held));
  }

  /// An AI controller is destroyed with its pawn.
  static bool isItsPawn(const Program &P, const Reference &Held) {
    Flows Stores = flowsInto(P, variable(Held.Name));
    return P.Classes.isA(Held.Owner, "AAIController") && !Stores.empty() &&
           llvm::all_of(Stores, [](Flow Store) {
             return isOneOf(shortName(Store.In->Name),
                            {"OnPossess", "Possess", "SetPawn"});
           });
  }

  /// A default component ends with its actor.
  static bool isOwnComponent(const Program &P, const Reference &Held) {
    Flows Stores = flowsInto(P, variable(Held.Name));
    return P.Classes.isA(Held.Target, "UActorComponent") &&
           llvm::all_of(Stores, [&](Flow Store) {
             return Store->Origin != op::Flow::Fleeting &&
                    isOnlyRunFrom(P, *Store.In, isEarly);
           });
  }
};

const RegisterCheck<NulledReference> Entry("uegc-nulled-reference");

} // namespace

} // namespace clang::uegc
