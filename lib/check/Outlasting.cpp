//===- Outlasting.cpp - Whether an object outlasts its callback -----------===//

#include "check/Outlasting.h"
#include "model/EngineCalls.h"
#include "program/CallGraph.h"
#include "program/Effects.h"
#include "program/Keepers.h"
#include "program/Owners.h"
#include "program/Threads.h"

namespace clang::uegc {

using Capture = At<op::Capture>;

bool isThis(Capture Taken) {
  return Taken->Values.size() == 1 &&
         Taken->Values[0] == instance(Taken.In->Class);
}

/// Whether each use follows a test of a weak pointer to the object, or of a
/// token that ends with it.
static bool isWitnessed(const Program &P, Capture Taken) {
  const Body *Lambda = P.bodyOf(Taken->Callable.Name);
  if (!Lambda)
    return false;
  DenseMap<PlaceId, bool> Passes;
  for (At<op::Rely> Use : Lambda->all<op::Rely>()) {
    if (Use->Name != Taken->Name)
      continue;
    auto IsLowered = [&](At<op::Use> Write) {
      return teardownOf(P, Taken.In->Class, Reach::Now)
          .contains(Write.In->Name);
    };
    Passes.try_emplace(Use->Witness, true).first->second &=
        analysed(P, *Lambda).knows(*Use.Is, Use->Witness, Known::Alive) &&
        (!Use->IsFlag || llvm::any_of(P.about<op::Use>(Use->Token), IsLowered));
  }
  return llvm::is_contained(llvm::make_second_range(Passes), true);
}

/// Whether what the callable leads to has an op on the object.
template <typename T> static bool goesOnTo(const Program &P, Capture Taken) {
  SmallVector<StringRef> Starts{Taken->Callable.Name};
  for (At<op::Call> Bound : Taken.In->all<op::Call>())
    if (Bound->IsBound && Taken->How != op::Capture::ByLambda)
      Starts.push_back(Bound->Callee.Name);
  NameSet Runs = reachedFrom(P, Starts, Reach::Later);
  return llvm::any_of(destinationsOf(P, Taken->Values), [&](Node Value) {
    return isAnyIn(P.about<T>(Value), Runs);
  });
}

/// Whether only workers make the object, so that the `Async` flag keeps it.
static bool hasAsyncFlag(const Program &P, Node Value) {
  const auto &Workers = P.derived<WorkerCode>();
  At<op::Create> Made = creationAt(P, Value);
  return Made && Workers.chainTo(Made) &&
         isOnlyRunFrom(P, *Made.In, [&](const Body &Caller) {
           const WorkerCode::Step *Chain = Workers.chainTo(Caller.Name);
           return Chain && !Chain->From;
         });
}

static Answer isRooted(const Program &P, Capture Taken) {
  if (isRootedAround(P, *Taken.In, *Taken.Is, Taken->At) ||
      isAlwaysKnown(P, *Taken.In, *Taken.Is, Taken->At, Known::Rooted) ==
          Answer::Yes ||
      goesOnTo<op::Adopt>(P, Taken) ||
      (!Taken->Values.empty() && llvm::all_of(Taken->Values, [&](Node Value) {
        return hasAsyncFlag(P, Value);
      })))
    return Answer::Yes;
  // That some object of a holder is rooted says nothing of the captured one.
  Answer Worst = Answer::Yes;
  for (Node Value : Taken->Values)
    if (Value.is(Node::Instance))
      Worst = std::min(Worst, areInstancesRooted(P, Value.Name));
    else if (takesRooted(P, Value) != Answer::Yes)
      return Answer::No;
  return Worst;
}

/// Whether the object that stores the callable has a `UPROPERTY` of exactly
/// \p Class, itself or in an object that it has one of; or has such an object
/// as its Outer.
static bool isKeptBeside(const Program &P, Flow Store, StringRef Class) {
  auto Keeps = [&](StringRef Owner, function_ref<bool(StringRef)> Test) {
    return llvm::any_of(P.membersOf(Owner), [&](const Reference *Held) {
      return Held->IsProperty && Held->Kind == Reference::Raw &&
             Test(Held->Target);
    });
  };
  auto IsClass = [&](StringRef Held) { return Held == Class; };
  StringRef Holder = scopeOf(Store->Into.Name);
  return P.classNamed(Class) && !P.Classes.isPartOfMap(Class) &&
         (Keeps(Holder,
                [&](StringRef Held) {
                  return IsClass(Held) || Keeps(Held, IsClass);
                }) ||
          llvm::any_of(P.Classes.descendants(Holder), [&](StringRef Made) {
            return originsOf(P, Node{Node::Outer, Made})
                .contains(instance(Class));
          }));
}

static bool lasts(const Program &P, Capture Taken, const Deferral &Later) {
  StringRef Class = Taken->Class;
  const Body *Lambda = P.bodyOf(Taken->Callable.Name);
  // A function lasts as long as the class of the object that it is called on.
  return P.Classes.has(Class, ClassTrait::LastsAsEngine) ||
         (Class == "UFunction" &&
          (!Lambda || !Lambda->all<op::Test>().empty())) ||
         (!P.about<op::Register>(instance(Class)).empty() &&
          goesOnTo<op::Finish>(P, Taken)) ||
         (isThis(Taken) && Later.Store && isKeptBeside(P, Later.Store, Class));
}

/// Whether the callee runs the callable at once on the game thread, and no
/// worker is seen to call it.
static bool runsAtOnce(const Program &P, Flow Given) {
  return !Given.In->isLambda() &&
         llvm::any_of(P.about<op::Invoke>(Given->Into),
                      [&](At<op::Invoke> Run) {
                        return !Run.In->isLambda() &&
                               analysed(P, *Run.In).isOnGameThread(*Run.Is);
                      }) &&
         !P.derived<WorkerCode>().chainTo(Given.In->Name);
}

/// Whether a function on the callable's way is also given the object, and runs
/// the callable only after it has tested a weak pointer to that.
static bool isWatchedByCallee(const Program &P, Capture Taken,
                              const Deferral &Later) {
  Flow Given = Later.First;
  auto IsObject = [&](Node Watched) {
    return Watched.is(Node::Instance)
               ? Given->IsOwn && isThis(Taken) &&
                     P.Classes.areRelated(Watched.Name, Taken->Class)
               : llvm::any_of(flowsInto(P, Watched), [&](Flow Beside) {
                   return Beside.In == Given.In &&
                          llvm::is_contained(Taken->Values, Beside->From);
                 });
  };
  auto TestsIt = [&](const Body *Lambda) {
    return llvm::any_of(Lambda->all<op::Test>(), [&](At<op::Test> Test) {
      return Test->Holds && llvm::any_of(Test->Values, IsObject);
    });
  };
  return Given && llvm::any_of(Later.Nodes, [&](Node One) {
           return One.is(Node::Parameter) &&
                  llvm::any_of(P.lambdasIn(One.Name), TestsIt);
         });
}

/// Whether the function also puts the object into a tracked member.
static bool isAlsoTracked(const Program &P, Capture Taken) {
  return !isThis(Taken) && llvm::all_of(Taken->Values, [&](Node Value) {
    return llvm::any_of(flowsFrom(P, Value), [&](Flow Beside) {
      return Beside.In == Taken.In && isTracked(P, Beside->Into);
    });
  });
}

static bool releasesIt(const Body &Lambda, Capture Taken) {
  return llvm::any_of(Lambda.all<op::Unroot>(), [&](At<op::Unroot> Release) {
    return Release->Text == Taken->Name;
  });
}

/// Whether \p Store puts the callable into a local of a plain class, of which
/// none is seen to outlive a call.
static bool isIntoLocal(const Program &P, Flow Store) {
  const Place &Start = Store.In->startOf(Store->Target);
  StringRef Class = scopeOf(Store->Into.Name);
  return Start.Kind == Place::Local && !Start.Parameter && !Start.IsReference &&
         P.classNamed(Class) && !P.Classes.isObject(Class) &&
         !storageOf(P, Class) && P.referencesTo(Class).empty();
}

bool outlasts(const Program &P, Capture Taken, const Deferral &Later,
              const Draft &D) {
  Answer Rooted = isRooted(P, Taken);
  Answer Cancelled =
      isThis(Taken)
          ? isCancelled(P, Taken->Callable, Later, Taken->Class,
                        P.derived<WorkerCode>().chainTo(Taken->Callable.Name))
          : Answer::No;
  if (Rooted == Answer::Yes || Cancelled == Answer::Yes ||
      isWitnessed(P, Taken))
    return true;
  const Body &Own = outermost(P, *Taken.In);
  const Body *Lambda = P.bodyOf(Taken->Callable.Name);
  bool IsTask = Later.Launch && Later.Launch->By.starts_with("Async");
  D.sign(Sign::RootedElsewhere,
         Rooted == Answer::Unknown || (Lambda && releasesIt(*Lambda, Taken)))
      .sign(Sign::MayBeCancelled,
            Cancelled == Answer::Unknown ||
                (Taken->How == op::Capture::AsContext &&
                 !teardownOf(P, Taken->Class, Reach::Now).empty()))
      .sign(Sign::HeldElsewhere,
            Taken->How == op::Capture::AsPayload && isAlsoTracked(P, Taken))
      .sign(Sign::Lasts, lasts(P, Taken, Later))
      .sign(Sign::InTest, !IsTask && isOnlyInTests(P, Own))
      .sign(Sign::OwnerIsBrief, Later.Store && isIntoLocal(P, Later.Store))
      .sign(Sign::InMenu, !IsTask && Taken->IsInMenu)
      .sign(Sign::RunsAtOnce, Later.First && runsAtOnce(P, Later.First))
      .sign(Sign::WatchedByCallee, isWatchedByCallee(P, Taken, Later));
  return false;
}

bool isUnguarded(const Program &P, Capture Taken) {
  Deferral Later = deferralOf(P, Taken->Callable, isThis(Taken));
  Record Scratch;
  Draft D = addCandidate(Scratch, "", Taken.loc(), "", "");
  return Later && !outlasts(P, Taken, Later, D) && D->Signs.empty() &&
         !joinsWorker(P, Taken->Class);
}

/// Whether a plain class or a callback posts it to the game thread, for which
/// only code on another thread has cause.
static bool isPostedBack(const Program &P, Capture Taken,
                         const Deferral &Later) {
  StringRef Poster = outermost(P, *Taken.In).Class;
  auto IsCallback = [&](const Body &B) {
    return deferralOf(P, function(B.Name)) ||
           !P.about<op::Entrust>(function(B.Name)).empty();
  };
  return Later.Launch && Later.Launch->Where == op::Launch::GameThread &&
         isListed(Later.Launch->By, Trait::RunsOnNamedThread) &&
         ((!Poster.empty() && !P.Classes.isObject(Poster) &&
           !P.Classes.isA(Poster, "SWidget")) ||
          findCaller(P, *Taken.In, IsCallback));
}

std::optional<Note> whyItComesTooLate(const Program &P, Capture Taken,
                                      const Deferral &Later, const Draft &D) {
  // Each sign says that the object does not end first, or is not used then.
  // A class goes only with all its objects and all that name it.
  if (!D->Signs.empty() || P.Classes.isA(Taken->Class, "UField"))
    return std::nullopt;
  // The game's timers and loads end with it.
  bool Lasts = P.Classes.has(Taken->Class, ClassTrait::LastsAsGame);
  const auto &Workers = P.derived<WorkerCode>();
  if (Later.Launch && Later.Launch->IsDistant && !Lasts)
    return Note{Later.Launch.loc(),
                "nothing cancels that when the object ends, "
                "so it can run after a collection"};
  for (StringRef Function : {Taken->Callable.Name, Taken.In->Name})
    if (const WorkerCode::Step *Chain = Workers.chainTo(
            Function, WorkerCode::Awaited | WorkerCode::Doubtful))
      return Note{Chain->start().Loc,
                  "a collection can free the object while this worker is busy"};
  for (At<op::Finish> Done : Taken.In->all<op::Finish>())
    if (isThis(Taken) && Done->At == Taken->At &&
        Taken.In->reaches(Taken.Is, *Done.Is, [](const Op &) { return false; }))
      return Note{Done.loc(), "the game instance lets go of the object here, "
                              "while that still waits"};
  if (isPostedBack(P, Taken, Later))
    return Note{Later.Launch.loc(),
                "a collection can free the object while the task waits"};
  if (!Later.Store)
    return std::nullopt;
  const Reference *Holder = P.referenceOf(Later.Store->Into);
  if ((Holder && Holder->IsGlobal) || Later.Store->IsLasting)
    return Note{Later.Store.loc(),
                "that outlives the object, and nothing takes it out again"};
  return std::nullopt;
}

} // namespace clang::uegc
