//===- WeakOnlyOwner.cpp - uegc-weak-only-owner ---------------------------===//

#include "check/Check.h"
#include "program/CallGraph.h"
#include "program/Orphans.h"
#include "program/ValueFlow.h"

namespace clang::uegc {

namespace {

class WeakOnlyOwner : public Check {
  void propose(const Program &P, Proposer Report) const override {
    for (At<op::Create> Made : P.all<op::Create>())
      for (const Orphan &One : orphansOf(P, Made))
        diagnose(P, One, Report);
    for (At<op::Load> Load : P.all<op::Load>())
      if (StringRef Name = shortName(Load->Soft.Name); isLoadedInVain(P, Load))
        Report(Load.loc(), displayName(Load.In->Name), Name)
            .say("the soft '" + Name +
                 "' does not keep the asset that is loaded here, so the next "
                 "collection can take it; keep the result in a UPROPERTY")
            .note(P.about<op::Follow>(Load->Soft)[0].loc(),
                  "it is expected to be there still");
  }

  static void diagnose(const Program &P, const Orphan &One, Proposer Report) {
    const Reference *Member = nullptr;
    for (Flow Copy : One.Watchers)
      Member = Member ? Member : P.referenceOf(Copy->Into);
    StringRef Class = One.Made->Class.Name;
    std::string Problem = (" the new '" + displayName(Class) +
                           "', so the next collection takes it; ")
                              .str();
    bool IsInTest = isOnlyInTests(P, *One.Made.In);
    if (Member) {
      StringRef Name = shortName(Member->Name);
      Draft D = Report(Member->Loc, displayName(Member->Owner), Name)
                    .refutedBy(Name)
                    .say("only the weak '" + Name + "' holds" + Problem +
                         (P.Classes.isObject(Member->Owner)
                              ? "make it a strong UPROPERTY"
                              : "make it a TStrongObjectPtr"))
                    .note(One.Made.loc(), "the object is created here")
                    .sign(Sign::InTest, IsInTest);
      // One that is made again when it is missing only loses its state.
      if (!IsInTest &&
          !isUnderAbsence(
              *One.Made.In, *One.Made.Is, [&](const op::Test &Test) {
                return One.Made.In->Places[Test.Of].Name == Member->Name;
              }))
        D.isItsOwnStory();
      return;
    }
    Draft D =
        One.Taken
            ? Report(One.Taken.loc(), displayName(One.Taken.In->Name), Class)
                  .note(One.Made.loc(), "the object is created here")
            : Report(One.Made.loc(), displayName(One.Made.In->Name), Class);
    D.say("only weak pointers hold" + Problem +
          (P.Classes.isA(Class, "UBlueprintAsyncActionBase")
               ? "call RegisterWithGameInstance(), or keep it in a UPROPERTY"
               : "keep it in a UPROPERTY or a TStrongObjectPtr"));
    D.sign(Sign::InTest, IsInTest);
    for (Flow Copy : ArrayRef(One.Watchers).take_back())
      if (Copy->Into.is(Node::Watcher) && !IsInTest)
        D.tell(Copy.loc(), "'" + Copy->Into.Name +
                               "' does not keep it, and silently loses it");
  }
};

const RegisterCheck<WeakOnlyOwner> Entry("uegc-weak-only-owner");

} // namespace

} // namespace clang::uegc
