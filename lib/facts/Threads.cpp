//===- Threads.cpp - Which functions a worker thread runs -----------------===//

#include "facts/Threads.h"
#include "facts/CallGraph.h"

namespace clang::uegc {

static constexpr uint32_t Inherited = Fact::Locked | Fact::GcBlocked;

WorkerCode::WorkerCode(const Program &P) : P(P) {
  for (const Fact *Function : P.all(Fact::Function))
    if (Function->has(Fact::Worker) &&
        !P.first(Fact::Deferred, Function->Subject)) {
      // The engine keeps an object alive, and in step, for its own overrides.
      // An object that is its own runnable is written for that.
      bool IsOverride = P.derivesFrom(Function->Object, "UObject");
      enter(Function->Subject, IsOverride ? Fact::Own : 0U, *Function, nullptr);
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

void WorkerCode::enterCallables(StringRef Node, uint32_t Flags, const Fact &By,
                                const Step *From) {
  closure(Node, [&](StringRef Here, NameSet &Found) {
    if (P.first(Fact::Function, Here))
      enter(Here, Flags, By, From);
    for (const Fact *Flow : P.byObject(Fact::Flow, Here))
      if (Flow->has(Fact::Callable))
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
        enter(Callee, FlagsAt(Call) | (Call->Flags & Fact::Own), *Call, &Here);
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

bool WorkerCode::isRemote(const Fact &Hazard, const Step &Chain) {
  // A lock excuses only the use of a member.
  if (!Hazard.has(Fact::Locked))
    return false;
  for (const Step *S = &Chain; S->From && S->From->From; S = S->From)
    if (S->By->Kind == Fact::Call && !S->By->has(Fact::OnThis))
      return true;
  return false;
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
