//===- Races.cpp - Which hazards on a worker do harm ----------------------===//

#include "program/Races.h"
#include "program/CallGraph.h"
#include "program/Effects.h"
#include "program/Keepers.h"

namespace clang::uegc {

static NameSet mutexesAt(const Program &P, At<op::Hazard> Hazard) {
  const Analysed &Here = analysed(P, *Hazard.In);
  NameSet Names;
  for (PlaceId Mutex : Here.locksAt(*Hazard.Is))
    Names.insert(Here.place(Mutex).Kind == Place::Local
                     ? ""
                     : shortName(Here.place(Mutex).Name));
  return Names;
}

/// A lock is the wrong one if another write of the member takes only others.
static bool isUnderItsLock(const Program &P, At<op::Hazard> Hazard) {
  NameSet Held = mutexesAt(P, Hazard);
  return Held.contains("") ||
         llvm::none_of(P.about<op::Hazard>(Hazard->Member),
                       [&](At<op::Hazard> Other) {
                         NameSet Theirs = mutexesAt(P, Other);
                         return Other->Member == Hazard->Member &&
                                (Other->Kind == op::Hazard::Write ||
                                 Hazard->Kind == op::Hazard::Write) &&
                                !Theirs.empty() &&
                                llvm::none_of(Theirs, [&](StringRef Mutex) {
                                  return Mutex.empty() || Held.contains(Mutex);
                                });
                       });
}

/// The guards that make \p Hazard harmless.
static unsigned excusesFor(const op::Hazard &Hazard) {
  if (Hazard.Member)
    return WorkerCode::Locked | WorkerCode::Awaited | WorkerCode::Undisturbed;
  switch (Hazard.Kind) {
  case op::Hazard::Weak:
  case op::Hazard::Lookup:
    return WorkerCode::NoCollection | WorkerCode::Awaited |
           WorkerCode::Undisturbed;
  case op::Hazard::Creation:
    return WorkerCode::NoCollection;
  case op::Hazard::Release:
    return WorkerCode::Awaited;
  default:
    return 0;
  }
}

const WorkerCode::Step *faultyChainTo(const Program &P, At<op::Hazard> Hazard) {
  const auto &Workers = P.derived<WorkerCode>();
  if (!Workers.runs(*Hazard.In))
    return nullptr;
  unsigned Excuses = excusesFor(*Hazard);
  if (Hazard->Kind == op::Hazard::Release &&
      llvm::any_of(
          P.about<op::Register>(Hazard->Object),
          [](At<op::Register> One) { return One->By == "UnregisterGCObject"; }))
    return nullptr;
  std::optional<unsigned> Own = Workers.guardsAt(*Hazard.In, *Hazard.Is);
  if (!Own || (*Own & Excuses & ~WorkerCode::Locked) ||
      ((*Own & Excuses) && isUnderItsLock(P, Hazard)))
    return nullptr;
  return Workers.chainTo(Hazard.In->Name, Excuses);
}

/// Whether each way to \p Write has waited for a thread.
static bool followsJoin(At<op::Use> Write) {
  return !Write.In->reaches(nullptr, *Write.Is, [](const Op &One) {
    const auto *End = One.as<op::End>();
    return End && End->How == op::End::Joins;
  });
}

/// Whether \p Write comes as its object is made, set up or torn down, or once
/// its worker has ended.
static bool isOutsideOfPlay(const Program &P, At<op::Use> Write) {
  return Write->IsOfNew || followsJoin(Write) ||
         (!Write.In->isLambda() && isOnlyRunFrom(P, *Write.In, isEarlyOrLate));
}

/// Whether nothing in sight changes \p Member while its object is in use.
static bool isSettled(const Program &P, Node Member) {
  return llvm::all_of(P.about<op::Use>(Member), [&](At<op::Use> Use) {
    return !Use->writes() || isOutsideOfPlay(P, Use);
  });
}

static bool isUnshared(const Program &P, At<op::Hazard> Hazard) {
  const auto &Workers = P.derived<WorkerCode>();
  bool Writes = Hazard->Kind == op::Hazard::Write;
  if (!Writes && isSettled(P, Hazard->Member))
    return true;
  // The object is the worker's own, or is still being made by a plain class.
  const Reference *Held = P.referenceOf(Hazard->Object);
  bool IsInTheMaking =
      Held && !P.Classes.isObject(Held->Owner) && isReported(P, Hazard->Object);
  auto IsOwn = [&](Node From) {
    At<op::Create> Made = creationAt(P, From);
    return Made ? Workers.runs(*Made.In) ||
                      (IsInTheMaking && Made.In->Class == Held->Owner)
                : From.is(Node::Immortal) && !Writes;
  };
  return IsOwn(Hazard->Object) || onlyTakes(P, Hazard->Object, [&](Flow One) {
           return IsOwn(One->From);
         });
}

bool isRace(const Program &P, At<op::Hazard> Hazard) {
  const auto &Workers = P.derived<WorkerCode>();
  if (Hazard->Kind != op::Hazard::Read)
    return Hazard->Kind != op::Hazard::Release;
  // What the function that starts the worker writes is the worker's input.
  Location Start = faultyChainTo(P, Hazard)->start().Loc;
  auto Starts = [&](const Body &B) {
    return llvm::any_of(B.Ops, [&](const Op &One) { return One.Loc == Start; });
  };
  return llvm::any_of(P.about<op::Use>(Hazard->Member), [&](At<op::Use> Use) {
    return Use->writes() && !isOutsideOfPlay(P, Use) &&
           !Workers.runs(*Use.In) && !Starts(*Use.In) && isCalled(P, *Use.In);
  });
}

std::optional<Sign> signFor(const Program &P, At<op::Hazard> Hazard,
                            const WorkerCode::Step &Chain) {
  const auto &Workers = P.derived<WorkerCode>();
  if (Hazard->Kind == op::Hazard::SceneQuery)
    return Sign::SceneQuery;
  if (Chain.Guards & WorkerCode::Guessed)
    return Sign::GuessedCall;
  if ((Chain.Guards & WorkerCode::SwitchedOff) ||
      Workers.isSwitchedOff(Chain, *Hazard.In, *Hazard.Is))
    return Sign::SwitchedOff;
  if (Hazard->Kind == op::Hazard::Weak &&
      P.Classes.has(Hazard->Object.Name, ClassTrait::LastsAsEngine))
    return Sign::Lasts;
  bool Reads = Hazard->Kind == op::Hazard::Read;
  StringRef Class = scopeOf(Hazard->Member.Name);
  // No collection runs meanwhile, and nodes are meant to read their assets.
  if (Chain.start().By.empty() &&
      Chain.start().Function.contains("_AnyThread") &&
      (Hazard->Kind == op::Hazard::Weak ||
       (Reads && !P.Classes.isPartOfMap(Class) &&
        !P.Classes.has(Class, ClassTrait::PartOfGame))))
    return Sign::InAnimation;
  if (!Hazard->Member)
    return std::nullopt;
  // What a helper reads of an object that it is not given may be its own, if
  // nothing in sight changes it.
  bool IsRemote = Chain.From && Hazard->Start != "this" &&
                  !Hazard->Object.is(Node::Parameter);
  for (const WorkerCode::Step *S = &Chain; S->From && S->From->From;
       S = S->From)
    IsRemote |= S->IsOnOther;
  if (isUnshared(P, Hazard) ||
      (Reads && IsRemote &&
       llvm::none_of(P.about<op::Use>(Hazard->Member), [&](At<op::Use> Use) {
         return Use->writes() && !Use->IsOfNew && !Workers.runs(*Use.In);
       })))
    return Sign::Unshared;
  return std::nullopt;
}

} // namespace clang::uegc
