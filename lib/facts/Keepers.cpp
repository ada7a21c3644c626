//===- Keepers.cpp - What keeps the object of a callback ------------------===//

#include "facts/Keepers.h"
#include "facts/CallGraph.h"
#include "facts/Threads.h"
#include "facts/Values.h"
#include "model/EngineCalls.h"

namespace clang::uegc {

bool isRootedWhileBusy(const Program &P, StringRef Class) {
  return !P.byObject(Fact::Root, Class).empty() &&
         llvm::any_of(P.ancestors(Class), [&](StringRef Base) {
           return P.first(Fact::Release, (Base + "#this").str());
         });
}

/// Whether the game instance keeps objects of \p Class until \p Lambda is
/// done.
static bool isRegisteredUntil(const Program &P, StringRef Class,
                              StringRef Lambda) {
  return P.first(Fact::Kept, Class) &&
         llvm::any_of(P.bySubject(Fact::Ended, (Class + "#this").str()),
                      [&](const Fact *End) {
                        return End->Object == "SetReadyToDestroy" &&
                               reachedFrom(P, Lambda).contains(End->Owner);
                      });
}

/// Whether objects of \p Class are all rooted, or last as long as the engine.
static bool lasts(const Program &P, StringRef Class) {
  Facts Made = P.byObject(Fact::Created, Class);
  auto IsRooted = [&](const Fact *New) {
    return llvm::any_of(destinationsOf(P, New->Subject), [&](StringRef Node) {
      return P.first(Fact::Root, Node);
    });
  };
  return (!Made.empty() && llvm::all_of(Made, IsRooted)) ||
         P.has(Class, ClassTrait::LastsAsEngine);
}

/// Whether the object that stores the callable has a `UPROPERTY` of exactly
/// \p Class, itself or in an object that it has one of; or has such an object
/// as its Outer.
static bool isKeptBeside(const Program &P, const Deferral &Later,
                         StringRef Class) {
  auto Keeps = [&](StringRef Owner, function_ref<bool(StringRef)> Test) {
    return llvm::any_of(P.byOwner(Fact::Member, Owner), [&](const Fact *Held) {
      return Held->has(Fact::Reflected) && Held->has(Fact::Raw) &&
             Test(Held->Object);
    });
  };
  auto IsClass = [&](StringRef Held) { return Held == Class; };
  if (Later.By->Kind != Fact::Flow || !P.first(Fact::Class, Class) ||
      P.isPartOfMap(Class))
    return false;
  StringRef Holder = scopeOf(Later.By->Object);
  return Keeps(Holder,
               [&](StringRef Held) {
                 return IsClass(Held) || Keeps(Held, IsClass);
               }) ||
         llvm::any_of(P.descendants(Holder), [&](StringRef Made) {
           std::string Outer = (Made + "#outer").str();
           return originsOf(P, StringRef(Outer))
               .contains((Class + "#this").str());
         });
}

/// A class with this override waits for what it has started.
static bool delaysItsEnd(const Program &P, const Deferral &Later,
                         StringRef Class) {
  return Later.By->Kind == Fact::Flow && !Later.By->has(Fact::Bound) &&
         P.first(Fact::Function, (Class + "::IsReadyForFinishDestroy").str());
}

/// Whether \p Class points at the plain class that stores the callable, and
/// stops it in its teardown.
static bool stopsHolder(const Program &P, const Deferral &Later,
                        StringRef Class) {
  StringRef Holder = scopeOf(Later.By->Object);
  // A task that is already on its way is not stopped.
  if (Later.By->Kind != Fact::Flow || P.derivesFrom(Holder, "UObject") ||
      llvm::any_of(P.bySubject(Fact::Invoked, Later.By->Object),
                   [](const Fact *Run) { return isLambda(Run->Owner); }))
    return false;
  return llvm::any_of(promptTeardownOf(P, Class), [&](StringRef Function) {
    return P.areRelated(scopeOf(Function), Class) &&
           llvm::any_of(
               P.bySubject(Fact::Call, Function), [&](const Fact *Call) {
                 return !Call->Owner.empty() &&
                        P.areRelated(Call->Owner, Holder) &&
                        isListed(unqualified(displayName(Call->Object)),
                                 Trait::Stops);
               });
  });
}

bool seemsToOutlast(const Program &P, StringRef Class, StringRef Callable,
                    const Deferral &Later) {
  return !Class.empty() && (lasts(P, Class) || isKeptBeside(P, Later, Class) ||
                            isRegisteredUntil(P, Class, Callable) ||
                            delaysItsEnd(P, Later, Class) ||
                            (stopsHolder(P, Later, Class) &&
                             !P.derived<WorkerCode>().chainTo(Callable)));
}

bool seemsToRunAtOnce(const Program &P, const Deferral &Later) {
  const Fact &Given = *Later.First;
  return Given.Kind == Fact::Flow && isParameter(Given.Object) &&
         !isLambda(Given.Owner) &&
         llvm::any_of(P.bySubject(Fact::Invoked, Given.Object),
                      [](const Fact *Run) {
                        return Run->has(Fact::OnGameThread) &&
                               !isLambda(Run->Owner);
                      }) &&
         !P.derived<WorkerCode>().chainTo(Given.Owner);
}

bool isWatchedByCallee(const Program &P, const Deferral &Later,
                       StringRef Node) {
  if (Later.First->Kind != Fact::Flow || !isParameter(Later.First->Object))
    return false;
  StringRef Callee = Later.First->Object.rsplit('#').first;
  return llvm::any_of(P.bySubject(Fact::Tests, Callee), [&](const Fact *Test) {
    if (!Test->has(Fact::Indirect))
      return false;
    if (Test->Object.ends_with("#this"))
      return Test->Object == Node && Later.First->has(Fact::Own);
    return llvm::any_of(P.bySubject(Fact::Flow, Node), [&](const Fact *Given) {
      return Given->Object == Test->Object &&
             Given->Owner == Later.First->Owner;
    });
  });
}

} // namespace clang::uegc
