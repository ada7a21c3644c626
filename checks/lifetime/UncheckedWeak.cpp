//===- UncheckedWeak.cpp - uegc-unchecked-weak ----------------------------===//

#include "check/Check.h"
#include "check/Stories.h"
#include "program/CallGraph.h"
#include "program/Callbacks.h"
#include "program/Effects.h"
#include "program/Keepers.h"
#include "program/Orphans.h"
#include "program/Owners.h"
#include "program/Threads.h"

namespace clang::uegc {

namespace {

using Follow = At<op::Follow>;

class UncheckedWeak : public Check {
  void propose(const Program &P, Proposer Report) const override {
    DenseSet<std::pair<StringRef, StringRef>> Said;
    for (const Body *B : P.bodiesInView())
      for (Follow Use : B->all<op::Follow>()) {
        if (Use->Kind == op::Follow::Raw || isOnlyPreloaded(P, Use))
          continue;
        Answer Alive = isAlive(P, Use);
        // A member draws one finding a function, its lambdas included.
        bool IsMember =
            Use->Values.size() == 1 && P.referenceOf(Use->Values[0]);
        const Place &Own = B->Places[Use->Pointer];
        if (Alive != Answer::Yes &&
            Said.insert({IsMember ? outermost(P, *B).Name : B->Name,
                         Own.Kind == Place::Local ? Own.Name : Use->Text})
                .second)
          diagnose(P, Use,
                   Report(Use.loc(), displayName(B->Name), Use->Text)
                       .sign(Sign::MayBeTested, Alive == Answer::Unknown));
      }
  }

  /// That is uegc-weak-only-owner's.
  static bool isOnlyPreloaded(const Program &P, Follow Use) {
    return llvm::any_of(Use->Values, [&](Node Soft) {
      return llvm::any_of(P.about<op::Load>(Soft), [&](At<op::Load> Load) {
        return isLoadedInVain(P, Load);
      });
    });
  }

  static bool followsLoad(const Program &P, const Body &B) {
    return findCaller(P, B, [&](const Body &Caller) {
      At<op::Launch> Later = deferralOf(P, function(Caller.Name)).Launch;
      return Later && isListed(Later->By, Trait::RunsWhenLoaded);
    });
  }

  static Answer isAlive(const Program &P, Follow Use) {
    Answer Best =
        isAlwaysKnown(P, *Use.In, *Use.Is, Use->Pointer, Known::Alive);
    if (Best != Answer::Yes && Use->Each)
      Best = std::max(
          Best, isAlwaysKnown(P, *Use.In, *Use.Is, Use->Each, Known::Alive));
    auto CannotDie = [&](Node From) {
      const Reference *Weak = P.referenceOf(From);
      return takesRooted(P, From) == Answer::Yes ||
             (Weak && pointsAtOwner(P, *Weak) == Answer::Yes);
    };
    return Best != Answer::Yes && !Use->Values.empty() &&
                   llvm::all_of(Use->Values, CannotDie)
               ? Answer::Yes
               : Best;
  }

  /// Whether it is only given its holder's surroundings, or is given an object
  /// that no map destroys as its holder is set up.
  static bool isSetOnce(const Program &P, const Reference &Weak) {
    Flows Stores = flowsInto(P, variable(Weak.Name));
    bool Lasts = P.Classes.has(Weak.Target, ClassTrait::LastsAsItsMap);
    if (Lasts && P.Classes.isActorOrComponent(Weak.Owner))
      return !Stores.empty();
    return !Stores.empty() && llvm::all_of(Stores, [&](Flow Store) {
      const Reference *Kept = P.referenceOf(Store->From);
      return P.Classes.areRelated(Store.In->Class, Weak.Owner) &&
             (Store->Origin == op::Flow::Whole ||
              (isSetUp(*Store.In) &&
               (Store->Origin == op::Flow::Copied ||
                Store->Origin == op::Flow::Part) &&
               (Lasts || !P.Classes.isPartOfMap(Weak.Target) ||
                (Kept && Kept->IsProperty && Kept->Owner == Weak.Owner))));
    });
  }

  /// Whether the object ends with the engine, with the game whose code uses it,
  /// or with the user widget in whose tree it is found.
  static bool lasts(const Program &P, Follow Use, const Reference *Weak) {
    if (P.Classes.has(Use->Class, ClassTrait::LastsAsGame))
      return !Use.In->isLambda() && P.Classes.isObject(Use.In->Class);
    if (Weak && !Weak->IsContainer && !Use.In->isLambda() &&
        P.Classes.isA(Weak->Owner, "UUserWidget"))
      return P.Classes.isA(Weak->Target, "UWidget") &&
             onlyTakes(P, variable(Weak->Name),
                       [](Flow One) { return One->Origin == op::Flow::Part; });
    return P.Classes.has(Use->Class, ClassTrait::LastsAsEngine);
  }

  /// Whether the function, or one that it has called, tests and thins the list.
  static bool isSifted(const Program &P, Follow Use) {
    const Body &Own = outermost(P, *Use.In);
    return llvm::any_of(endsOf(P, Use->List), [&](At<op::End> End) {
      auto IsEarlier = [&](auto One) {
        return One.In == &Own && One.loc().Line < Use.loc().Line;
      };
      return End->How == op::End::Removes && !End->Predicate &&
             llvm::any_of(End.In->all<op::Test>(),
                          [&](At<op::Test> Test) {
                            return End.In->dependsOn(Test->Of, End->At) ||
                                   End.In->Places[Test->Of].Kind ==
                                       Place::Local;
                          }) &&
             (IsEarlier(End) ||
              llvm::any_of(callsTo(P, End.In->Name), IsEarlier));
    });
  }

  static void diagnose(const Program &P, Follow Use, const Draft &D) {
    if (Use->Kind == op::Follow::Soft)
      D.say("the soft '" + Use->Text +
            "' is null while its object is not loaded, and is used with no "
            "test; load it, and test the result")
          .sign(Sign::JustLoaded, followsLoad(P, *Use.In));
    else if (!Use->Through.empty())
      D.say("'" + Use->Through + "' is null once the object of the weak '" +
            Use->Text + "' is gone, and is used with no test; test it first");
    else
      D.say("the weak '" + Use->Text +
            "' is null once its object is gone, and is used with no test; " +
            (P.derived<WorkerCode>().chainTo(Use.In->Name, WorkerCode::Awaited)
                 ? "pin it, and test the result"
                 : "test it with IsValid() first"));
    Node From = Use->Values.size() == 1 ? Use->Values[0] : Node();
    const Reference *Weak = P.referenceOf(From);
    const Body &B = *Use.In;
    // The engine, or the project's function that runs a lambda.
    bool HasHiddenCaller = B.isLambda()
                               ? !flowsFrom(P, function(B.Name)).empty() &&
                                     !deferralOf(P, function(B.Name))
                               : B.IsOverride && callsTo(P, B.Name).empty();
    // A task or a timer runs whether or not the owner is still there.
    At<op::Launch> Later = B.isLambda() ? deferralOf(P, function(B.Name)).Launch
                                        : At<op::Launch>();
    D.sign(Sign::SharedWeak, Use->Kind == op::Follow::SharedWeak &&
                                 (!Later || Later->IsAssumed ||
                                  isListed(Later->By, Trait::RunsInWidget)))
        .sign(Sign::Lasts, Use->Kind == op::Follow::Weak && lasts(P, Use, Weak))
        .sign(Sign::LostJump, !B.IsComplete)
        .sign(Sign::Sifted, Use->List && isSifted(P, Use))
        .sign(Sign::GivenByCaller,
              B.startOf(Use->Pointer).Parameter && HasHiddenCaller)
        .sign(Sign::RootedElsewhere, takesRooted(P, From) == Answer::Unknown)
        .sign(Sign::PointsAtOwner,
              Weak && pointsAtOwner(P, *Weak) == Answer::Unknown)
        .sign(Sign::SetOnce, Weak && !B.isLambda() && isSetOnce(P, *Weak));
    // These say that it was tested after all, so there would be no story.
    if (Weak && !D.has(Sign::MayBeTested) && !D.has(Sign::LostJump) &&
        !D.has(Sign::Sifted) && Use->Kind == op::Follow::Weak &&
        tellEnding(P, D, *Weak))
      D.tell(Use.loc(), "'" + Use->Text + "' is then null here");
  }
};

const RegisterCheck<UncheckedWeak> Entry("uegc-unchecked-weak");

} // namespace

} // namespace clang::uegc
