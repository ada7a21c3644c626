//===- Threads.cpp - Which functions a worker thread runs -----------------===//

#include "facts/Threads.h"
#include "facts/CallGraph.h"
#include "facts/Endings.h"
#include "facts/Values.h"
#include "model/EngineCalls.h"

namespace clang::uegc {

static constexpr uint32_t Inherited = Fact::Locked | Fact::GcBlocked;

WorkerCode::WorkerCode(const Program &P) : P(P) {
  for (const Fact *Function : P.all(Fact::Function))
    if (Function->has(Fact::Worker) &&
        !P.first(Fact::Deferred, Function->Subject)) {
      // The engine keeps an object alive, and in step, for its own overrides.
      // An object that is its own runnable is written for that.
      bool IsOverride = P.derivesFrom(Function->Object, "UObject");
      enter(Function->Subject, IsOverride ? Fact::Undisturbed : 0U, *Function,
            nullptr);
    }
  for (const Fact *Later : P.all(Fact::Deferred))
    if (Later->has(Fact::Worker))
      enterCallables(Later->Subject,
                     Later->Flags & (Fact::Parallel | Fact::Awaited), *Later,
                     nullptr);
  for (size_t I = 0; I < Steps.size(); ++I)
    follow(Steps[I]);
}

void WorkerCode::enter(StringRef Function, uint32_t Flags, const Fact &By,
                       const Step *From) {
  SmallVector<const Step *, 1> &Known = ByFunction[Function];
  if (llvm::none_of(Known,
                    [&](const Step *S) { return (S->Flags & ~Flags) == 0; }))
    Known.push_back(&Steps.emplace_back(Step{Function, Flags, &By, From}));
}

/// Whether \p Node is in a task struct that several queues hold, so that
/// nothing tells whose callables a thread takes from it.
static bool isInSeveralQueues(const Program &P, StringRef Node) {
  return llvm::count_if(
             P.byObject(Fact::Member, scopeOf(Node)),
             [](const Fact *Queue) { return Queue->has(Fact::ByValue); }) > 1 &&
         P.bySubject(Fact::Invoked, Node).size() > 1;
}

void WorkerCode::enterCallables(StringRef Node, uint32_t Flags, const Fact &By,
                                const Step *From) {
  closure(Node, [&](StringRef Here, NameSet &Found) {
    if (P.first(Fact::Function, Here))
      enter(Here, Flags, By, From);
    for (const Fact *Flow : P.byObject(Fact::Flow, Here))
      if (Flow->has(Fact::Callable) &&
          !(Flow->has(Fact::Stored) && isInSeveralQueues(P, Here)))
        Found.insert(Flow->Subject);
  });
}

/// Whether the function that has \p Parameter calls it on its own thread.
bool WorkerCode::runsAtOnce(StringRef Parameter) const {
  NameSet Passed = closure(Parameter, [&](StringRef Here, NameSet &Found) {
    for (const Fact *Flow : P.bySubject(Fact::Flow, Here))
      if (Flow->has(Fact::Callable) &&
          !Flow->has(Fact::Stored | Fact::OnGameThread) &&
          !isLambda(Flow->Owner))
        Found.insert(Flow->Object);
  });
  return llvm::any_of(Passed, [&](StringRef Here) {
    return llvm::any_of(P.bySubject(Fact::Invoked, Here), [](const Fact *Run) {
      return !isLambda(Run->Owner) && !Run->has(Fact::OnGameThread | Inherited);
    });
  });
}

void WorkerCode::follow(const Step &Here) {
  auto FlagsAt = [&](const Fact *At) {
    return Here.Flags | (At->Flags & Inherited);
  };
  // What a function's own parameter holds depends on the caller, so it is
  // followed from there.
  auto IsOwnParameter = [&](StringRef Node) {
    return Node.rsplit('#').first == Here.Function && Node != Here.Function;
  };
  for (const Fact *Call : P.bySubject(Fact::Call, Here.Function))
    if (!Call->has(Fact::Bound | Fact::OnGameThread))
      for (StringRef Callee : calleesOf(P, *Call))
        enter(Callee, FlagsAt(Call) | (Call->Flags & Fact::Undisturbed), *Call,
              &Here);
  for (const Fact *Run : P.byOwner(Fact::Invoked, Here.Function))
    if (!Run->has(Fact::OnGameThread) && !IsOwnParameter(Run->Subject))
      enterCallables(Run->Subject, FlagsAt(Run), *Run, &Here);
  for (const Fact *Flow : P.byOwner(Fact::Flow, Here.Function))
    if (Flow->has(Fact::Callable) &&
        !Flow->has(Fact::Stored | Fact::OnGameThread) &&
        !IsOwnParameter(Flow->Subject) && runsAtOnce(Flow->Object))
      enterCallables(Flow->Subject, FlagsAt(Flow), *Flow, &Here);
}

const WorkerCode::Step *WorkerCode::chainTo(StringRef Function,
                                            uint32_t Excuses) const {
  auto Known = ByFunction.find(Function);
  if (Known != ByFunction.end())
    for (const Step *S : Known->second)
      if (!(S->Flags & Excuses))
        return S;
  return nullptr;
}

/// Whether \p Member is given its value as its object is set up, and then left.
static bool isSettled(const Program &P, StringRef Member) {
  Facts Writes = P.bySubject(Fact::Written, Member);
  return !Writes.empty() && llvm::all_of(Writes, [](const Fact *Write) {
    StringRef In = unqualified(displayName(Write->Owner));
    return Write->has(Fact::Made) ||
           (!isLambda(Write->Owner) &&
            (isListed(In, Trait::SetsUp) || isListed(In, Trait::Teardown)));
  });
}

/// Whether \p Member is left alone from BeginPlay on, by a class whose teardown
/// waits for its thread.
static bool isSettledForPlay(const Program &P, StringRef Member) {
  StringRef Class = scopeOf(Member);
  if (!joinsWorker(P, Class))
    return false;
  std::string Begin = (Class + "::BeginPlay").str();
  NameSet AtStart = reachedFrom(P, StringRef(Begin));
  return llvm::all_of(
      P.bySubject(Fact::Written, Member),
      [&](const Fact *Write) { return AtStart.contains(Write->Owner); });
}

/// Whether \p Node is a reported member of a plain class, which creates the
/// object for itself.
static bool isInTheMaking(const Program &P, StringRef Node) {
  return !Node.empty() && isReported(P, Node) &&
         !P.derivesFrom(scopeOf(Node), "UObject") &&
         onlyTakes(P, Node, "", [&](StringRef From, StringRef In) {
           return P.first(Fact::Created, From) && scopeOf(In) == scopeOf(Node);
         });
}

/// Whether the teardown that starts the thread has cleared the stored callback
/// that \p S enters.
static bool isTakenBack(const Program &P, const WorkerCode::Step &S) {
  const Fact *Callback = P.first(Fact::Function, S.Function);
  Facts Ends = P.bySubject(Fact::Ended, S.By->Subject);
  if (!Callback || Ends.empty())
    return false;
  NameSet Teardown = teardownOf(P, Callback->Object);
  return Teardown.contains(S.start().Function) &&
         llvm::any_of(Ends, [&](const Fact *End) {
           return Teardown.contains(End->Owner);
         });
}

/// Whether the thread may well not take the step \p S.
static bool isGuess(const Program &P, const WorkerCode::Step &S) {
  constexpr size_t MostTargets = 5;
  if (S.By->Kind == Fact::Call)
    return calleesOf(P, *S.By).size() > MostTargets;
  return S.By->Kind == Fact::Invoked && isTakenBack(P, S);
}

bool WorkerCode::isUnshared(const Fact &Touch) const {
  bool Writes = Touch.has(Fact::Stored);
  return (!Writes && (isSettled(P, Touch.Subject) ||
                      isSettledForPlay(P, Touch.Subject))) ||
         isInTheMaking(P, Touch.Object) ||
         onlyTakes(P, Touch.Object, "", [&](StringRef From, StringRef) {
           const Fact *Made = P.first(Fact::Created, From);
           return Made ? chainTo(Made->Owner) != nullptr
                       : From == Immortal && !Writes;
         });
}

static bool isInAnimation(const WorkerCode::Step &Chain) {
  const Fact &Start = *Chain.start().By;
  return Start.Kind == Fact::Function && Start.Subject.contains("_AnyThread");
}

/// Whether \p Touch reads an asset in an animation node, as those are meant to.
static bool readsAssetInAnimation(const Program &P, const Fact &Touch,
                                  const WorkerCode::Step &Chain) {
  StringRef Class = scopeOf(Touch.Subject);
  return isInAnimation(Chain) && !Touch.has(Fact::Stored) &&
         !P.isPartOfMap(Class) && !P.has(Class, ClassTrait::PartOfGame);
}

bool WorkerCode::isDoubtful(const Fact &Hazard, const Step &Chain) const {
  Facts Touches = P.byOwner(Fact::Touched, Hazard.Subject);
  const auto *Touch = llvm::find_if(
      Touches, [&](const Fact *F) { return F->Loc.Line == Hazard.Loc.Line; });
  bool OnMember = Touch != Touches.end();
  for (const Step *S = &Chain; S->From; S = S->From)
    if (isGuess(P, *S) ||
        (OnMember && S->From->From && S->By->Kind == Fact::Call &&
         !S->By->has(Fact::OnThis)))
      return true;
  // No collection runs while the game thread waits for an animation.
  if (!OnMember)
    return Hazard.has(Fact::Awaited) && isInAnimation(Chain);
  // What a helper reads may be the worker's own, unless it is given the object.
  bool IsGiven = Hazard.Owner == "this" ||
                 (isParameter((*Touch)->Object) && !isLambda(Hazard.Subject));
  return isUnshared(**Touch) || readsAssetInAnimation(P, **Touch, Chain) ||
         (Chain.From && !IsGiven && !(*Touch)->has(Fact::Stored));
}

void WorkerCode::explain(const Step &Last, Draft D) {
  std::string Name = isLambda(Last.Function) ? "a lambda in '" : "'";
  Name += (displayName(Last.Function) + "'").str();
  if (Last.From) {
    explain(*Last.From, D);
    D.note(Last.By->Loc, "which calls " + Name);
  } else if (Last.By->Kind == Fact::Function) {
    D.note(Last.By->Loc, Name + " runs off the game thread");
  } else {
    D.note(Last.By->Loc,
           "'" + Last.By->Object + "' runs " + Name + " off the game thread");
  }
}

} // namespace clang::uegc
