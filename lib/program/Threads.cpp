//===- Threads.cpp - Which functions a worker thread runs -----------------===//

#include "program/Threads.h"
#include "model/EngineTypes.h"
#include "program/CallGraph.h"
#include "program/Callbacks.h"
#include "program/Effects.h"
#include "program/Switches.h"
#include "program/Trails.h"

namespace clang::uegc {

/// Whether each value of the variable that chooses its thread names a worker.
static bool isSentToWorker(const Program &P, At<op::Launch> Later) {
  return Later->Chooser && onlyTakes(P, Later->Chooser, [](Flow One) {
           return One->From.is(Node::Site) && !namesGameThread(One->From.Name);
         });
}

/// Whether what runs the callable is out of sight.
static bool isToLibrary(const Program &P, const op::Entrust &Given) {
  if (Given.Callee.empty() || !P.bodyOf(Given.Callee))
    return true;
  return llvm::all_of(destinationsOf(P, Given.Callable), [&](Node Holder) {
    return P.about<op::Invoke>(Holder).empty() &&
           P.about<op::Launch>(Holder).empty() &&
           llvm::none_of(flowsFrom(P, Holder),
                         [](Flow One) { return One->IsBound; });
  });
}

/// Whether a post in the callee of \p Call says anything of this caller. It is
/// given what it posts. Or it does not ask which thread it is on, and either
/// does nothing else or is only run by callbacks.
static bool postsForCaller(const Program &P, const Body &Callee,
                           At<op::Call> Call) {
  if (llvm::any_of(Call.In->all<op::Flow>(), [&](Flow Given) {
        return Given->IsCallable && Given->Into.Name == Callee.Name;
      }))
    return true;
  if (llvm::any_of(Callee.all<op::Test>(), [](At<op::Test> Test) {
        return Test->Kind == op::Test::GameThread;
      }))
    return false;
  auto HasNoCaller = [&](const Body &B) {
    return !B.isLambda() && callsTo(P, B.Name).empty();
  };
  auto IsCallback = [&](const Body &B) {
    return !P.about<op::Entrust>(function(B.Name)).empty();
  };
  return (Callee.all<op::Call>().empty() && Callee.all<op::Hazard>().empty()) ||
         !findCaller(P, Callee, HasNoCaller, IsCallback);
}

/// Where \p Callback, or a function close behind it, posts to the game thread.
static At<op::Launch> hopIn(const Program &P, Node Callback) {
  constexpr size_t Deepest = 2;
  const Body *B = P.bodyOf(Callback.Name);
  if (!B)
    return {};
  Trails Calls(P, *B, [](At<op::Call>) { return true; }, Deepest);
  auto Tells = [&](At<op::Call> Call) {
    const Body *Callee = P.bodyOf(Call->Callee.Name);
    return !Callee || postsForCaller(P, *Callee, Call);
  };
  for (const Body *Reached : Calls.reached())
    for (At<op::Launch> Hop : Reached->all<op::Launch>())
      if (Hop->Where == op::Launch::GameThread && !Hop->Chooser &&
          isListed(Hop->By, Trait::RunsOnNamedThread) &&
          llvm::all_of(Calls.to(*Reached), Tells))
        return Hop;
  return {};
}

/// Only code on another thread has cause to post to the game thread. If one
/// callback does, so do those run that a file gives to the same call or object.
void WorkerCode::enterLibraryCallbacks() {
  auto All = P.all<op::Entrust>();
  llvm::erase_if(All,
                 [&](At<op::Entrust> One) { return !isToLibrary(P, *One); });
  DenseMap<std::pair<StringRef, StringRef>, Location> Hops;
  auto KeysOf = [](At<op::Entrust> One) {
    StringRef File = One.loc().File;
    return std::array{std::pair(File, One->By),
                      std::pair(File, One->To ? One->To.Name : One->By)};
  };
  for (At<op::Entrust> One : All)
    if (At<op::Launch> Hop = hopIn(P, One->Callable))
      for (auto Key : KeysOf(One))
        Hops.try_emplace(Key, Hop.loc());
  for (At<op::Entrust> One : All) {
    Step First{"", 0, One.loc(), One->By, nullptr};
    for (auto Key : KeysOf(One))
      if (auto Found = Hops.find(Key); Found != Hops.end() && !One->IsThreaded)
        First.Shown = Found->second;
    if (One->IsThreaded || First.Shown.Line)
      enterCallables(One->Callable, First);
  }
}

WorkerCode::WorkerCode(const Program &P) : P(P) {
  for (At<op::Return> Exit : P.all<op::Return>())
    if (const Body &B = *Exit.In;
        B.IsWorker && !ByFunction.contains(B.Name) &&
        P.about<op::Launch>(function(B.Name)).empty()) {
      // The engine keeps an object alive, and in step, for its own overrides.
      bool IsOverride =
          P.Classes.isObject(B.Class) && !P.Classes.isA(B.Class, "FRunnable");
      enter({B.Name, IsOverride ? Undisturbed : 0U, B.Loc, "", nullptr});
    }
  for (At<op::Launch> Later : P.all<op::Launch>())
    if (Later->Where != op::Launch::GameThread || isSentToWorker(P, Later))
      enterCallables(Later->Callable, {"", Later->IsAwaited ? Awaited : 0U,
                                       Later.loc(), Later->By, nullptr, Later});
  enterLibraryCallbacks();
  for (size_t I = 0; I < Steps.size(); ++I)
    for (const Body *B : P.bodiesOf(Steps[I].Function))
      follow(Steps[I], *B);
}

void WorkerCode::enter(Step Next) {
  // A server beside the game may have classes of the same names.
  if (displayName(Next.Function) == "main")
    Next.Guards |= Guessed;
  SmallVector<const Step *, 1> &Known = ByFunction[Next.Function];
  if (llvm::none_of(Known, [&](const Step *S) {
        return (S->Guards & ~Next.Guards) == 0;
      }))
    Known.push_back(&Steps.emplace_back(Next));
}

/// Whether \p Holder is in a task struct that several queues hold, so that
/// nothing tells whose callables a thread takes from it.
static bool isInSeveralQueues(const Program &P, Node Holder) {
  return Holder.is(Node::Variable) &&
         llvm::count_if(P.referencesTo(scopeOf(Holder.Name)),
                        std::mem_fn(&Reference::isByValue)) > 1 &&
         P.about<op::Invoke>(Holder).size() > 1;
}

void WorkerCode::enterCallables(Node Holder, Step Next) {
  At<op::Launch> Start = Next.start().Launch;
  closure<Node>(Holder, [&](Node Here, NodeSet &Found) {
    if (isInSeveralQueues(P, Here))
      Next.Guards |= Guessed;
    Next.Function = Here.Name;
    if (Here.is(Node::Function))
      enter(Next);
    for (Flow One : flowsInto(P, Here))
      if (One->IsCallable && !(Start && switchesOff(One, *Start.In, *Start.Is)))
        Found.insert(One->From);
  });
}

std::optional<unsigned> WorkerCode::guardsAt(const Body &B,
                                             const Op &One) const {
  const Analysed &Here = analysed(P, B);
  if (Here.isOnGameThread(One))
    return std::nullopt;
  return (Here.locksAt(One).empty() ? 0U : Locked) |
         (B.isIn(One, Scope::NoCollection) ? NoCollection : 0U);
}

/// Whether the function that gets the callable calls it on its own thread.
bool WorkerCode::runsAtOnce(Flow Given) const {
  NodeSet Passed = closure<Node>(Given->Into, [&](Node Here, NodeSet &Found) {
    for (Flow One : flowsFrom(P, Here))
      if (One->IsCallable && One->How != op::Flow::Stored &&
          !One.In->isLambda() && guardsAt(*One.In, *One.Is))
        Found.insert(One->Into);
  });
  return llvm::any_of(Passed, [&](Node Here) {
    return llvm::any_of(P.about<op::Invoke>(Here), [&](At<op::Invoke> Run) {
      return !Run.In->isLambda() && guardsAt(*Run.In, *Run.Is) == 0U &&
             !switchesOff(Given, *Run.In, *Run.Is);
    });
  });
}

/// If \p Callee constructs a class that derives from a library's: the overrides
/// which only that library can call.
static SmallVector<StringRef> libraryHooksOf(const Program &P,
                                             StringRef Callee) {
  SmallVector<StringRef> Hooks;
  StringRef Class = scopeOf(Callee);
  if (unqualified(Class) == shortName(Callee) &&
      llvm::any_of(P.Classes.ancestors(Class), [&](StringRef Base) {
        return !P.classNamed(Base) && !isTypeShaped(unqualified(Base));
      }))
    for (const Body *Method : P.methodsOf(Class))
      if (Method->IsOverride && !isTeardown(*Method) &&
          !isCalledByCollector(P, *Method) && callsTo(P, Method->Name).empty())
        Hooks.push_back(Method->Name);
  return Hooks;
}

bool WorkerCode::isSwitchedOff(const Step &Chain, const Body &B,
                               const Op &One) const {
  if (!B.isIn(One, Scope::On) && !B.isIn(One, Scope::Off))
    return false;
  auto IsApart = [&](auto Start) {
    return areSwitchedApart(B, One, *Start.In, *Start.Is);
  };
  const Step &First = Chain.start();
  if (First.Launch)
    return IsApart(First.Launch);
  // A runnable's thread needs an object of its class.
  StringRef Class = scopeOf(First.Function);
  auto Made = P.about<op::Keep>(instance(Class));
  return P.Classes.isA(Class, "FRunnable") && !Made.empty() &&
         llvm::all_of(Made, IsApart);
}

void WorkerCode::follow(const Step &Here, const Body &B) {
  constexpr size_t MostTargets = 5;
  // What a function's own parameter holds depends on the caller, so it is
  // followed from there.
  auto IsOwnParameter = [&](Node One) {
    return One.is(Node::Parameter) && One.Name == B.Name;
  };
  for (const Op &One : B.Ops) {
    const auto *Call = One.as<op::Call>();
    const auto *Run = One.as<op::Invoke>();
    const auto *Given = One.as<op::Flow>();
    // A library that a worker hands it to runs it there, or on a thread of its
    // own.
    const auto *Lent = One.as<op::Entrust>();
    std::optional<unsigned> Guards =
        Call || Run || Lent || (Given && Given->IsCallable) ? guardsAt(B, One)
                                                            : std::nullopt;
    if (!Guards)
      continue;
    Step Next{"", Here.Guards | *Guards, One.Loc, "", &Here};
    if (isSwitchedOff(Here, B, One))
      Next.Guards |= SwitchedOff;
    if (Call && !Call->IsBound) {
      NameSet Callees = calleesOf(P, *Call);
      Next.Guards |= (Call->IsUndisturbed ? Undisturbed : 0U) |
                     (Callees.size() > MostTargets ? Guessed : 0U);
      Next.IsOnOther = !Call->IsOnThis;
      Callees.insert_range(libraryHooksOf(P, Call->Callee.Name));
      for (StringRef Callee : Callees) {
        Next.Function = Callee;
        enter(Next);
      }
    } else if (Lent && isToLibrary(P, *Lent)) {
      enterCallables(Lent->Callable, Next);
    } else if (Run && !IsOwnParameter(Run->Callable)) {
      // The function can also post it, so a setting picks the thread.
      if (llvm::any_of(
              P.about<op::Invoke>(Run->Callable),
              [&](At<op::Invoke> Other) { return Other.In->Parent == B.Name; }))
        Next.Guards |= Guessed;
      enterCallables(Run->Callable, Next);
    } else if (Given && Given->How == op::Flow::Passed &&
               !IsOwnParameter(Given->From) && runsAtOnce({&B, &One})) {
      enterCallables(Given->From, Next);
    }
  }
}

const WorkerCode::Step *WorkerCode::chainTo(StringRef Function,
                                            unsigned Excuses) const {
  for (unsigned Barred : {Excuses | Doubtful, Excuses})
    for (const Step *S : ByFunction.lookup(Function))
      if (!(S->Guards & Barred))
        return S;
  return nullptr;
}

const WorkerCode::Step *WorkerCode::chainTo(At<op::Create> Made) const {
  return runs(*Made.In) && guardsAt(*Made.In, *Made.Is)
             ? chainTo(Made.In->Name, Doubtful)
             : nullptr;
}

} // namespace clang::uegc
