//===- Callers.cpp - Effects along the call graph -------------------------===//

#include "program/CallGraph.h"
#include "program/Callbacks.h"
#include "program/Effects.h"

namespace clang::uegc {

namespace {

/// Analyses bodies bottom-up, as Tarjan's search finds the rings of calls.
class Solver {
public:
  explicit Solver(const Program &P) : P(P) {}

  Analysed &of(const Body &B) {
    if (!Visits.contains(&B))
      visit(B);
    return *Done[&B];
  }

private:
  /// The body that \p Call runs, if it can only be one.
  const Body *targetOf(const op::Call &Call) const {
    Program::List<Body> Bodies = P.bodiesOf(Call.Callee.Name);
    return !Call.IsBound && Bodies.size() == 1 &&
                   (!Bodies[0]->IsEntry || calleesOf(P, Call).size() == 1)
               ? Bodies[0]
               : nullptr;
  }

  /// Returns the earliest unfinished body that \p B reaches.
  size_t visit(const Body &B) {
    size_t Own = Visits.size(), Earliest = Own, Height = Open.size();
    Visits[&B] = Own;
    Open.push_back(&B);
    for (const Op &One : B.Ops) {
      const auto *Call = One.as<op::Call>();
      const auto *Sift = One.as<op::End>();
      const Body *Callee = Call ? targetOf(*Call)
                           : Sift && Sift->Predicate
                               ? targetOf({Sift->Predicate})
                               : nullptr;
      if (Callee && !Done.contains(Callee))
        Earliest =
            std::min(Earliest, Visits.contains(Callee) ? Visits.lookup(Callee)
                                                       : visit(*Callee));
    }
    if (Earliest == Own)
      finish(Height);
    return Earliest;
  }

  void finish(size_t Height) {
    auto Finished = [&](const op::Call &Call) -> Analysed * {
      auto Found = Done.find(targetOf(Call));
      return Found == Done.end() ? nullptr : Found->second.get();
    };
    SmallVector<std::unique_ptr<Analysed>> Ring;
    for (const Body *Member : llvm::drop_begin(Open, Height))
      Ring.push_back(std::make_unique<Analysed>(P, *Member, Finished, Arena));
    for (std::unique_ptr<Analysed> &Member : Ring) {
      const Body *Key = &Member->B;
      Done[Key] = std::move(Member);
    }
    Open.resize(Height);
  }

  const Program &P;
  llvm::BumpPtrAllocator Arena;
  DenseMap<const Body *, size_t> Visits;
  std::vector<const Body *> Open;
  DenseMap<const Body *, std::unique_ptr<Analysed>> Done;
};

/// Asks one question of a function, and then of those that run it.
class Ascent {
public:
  Ascent(const Program &P, Known What) : P(P), What(What) {}

  Answer at(const Body &B, const Op &Where, PlaceId Id) {
    Analysed &Here = analysed(P, B);
    if (!Id)
      return Answer::No;
    if (Here.knows(Where, Id, What))
      return Answer::Yes;
    Answer Best = What == Known::Alive && Here.knows(Where, Id, Known::Vouched)
                      ? Answer::Unknown
                      : Answer::No;
    for (PlaceId Same : Here.aliasesAt(Where, Id))
      if (!Here.mayHaveChanged(Where, Same))
        Best = std::max(Best, atEntry(Here, Same));
    return Best;
  }

private:
  Answer atEntry(Analysed &Inner, PlaceId Id) {
    const Body &B = Inner.B;
    // In a ring of calls, the ways into the ring decide.
    auto [Entry, IsNew] = Seen.try_emplace({&B, Id}, Answer::Yes);
    if (!IsNew)
      return Entry->second;
    std::optional<Answer> Worst;
    auto Add = [&](Answer One) {
      Worst = std::min(Worst.value_or(Answer::Yes), One);
    };
    auto Handlers = P.about<op::Enclose>(function(B.Name));
    // The handler of an object's event runs while that object does.
    auto IsOwnEvent = [&](const Body &Binder) {
      PlaceId There = analysed(P, Binder).import(Inner, Id, nullptr);
      return llvm::any_of(Handlers, [&](At<op::Enclose> Event) {
        return Event.In == &Binder && Event->Of && Event->Of == There;
      });
    };
    if (B.isLambda())
      for (At<op::Enclose> Written : Handlers)
        if (!Written->Of)
          Add(IsOwnEvent(*Written.In) ? Answer::Yes
              : deferralOf(P, function(B.Name))
                  ? Answer::No
                  : at(*Written.In, *Written.Is,
                       analysed(P, *Written.In).import(Inner, Id, nullptr)));
    bool IsBound = false;
    for (At<op::Call> Call : callsTo(P, B.Name)) {
      IsBound |= Call->IsBound;
      if (Worst == Answer::No)
        break;
      if (Call->IsBound)
        Add(IsOwnEvent(*Call.In) ? Answer::Yes : Answer::No);
      else
        Add(passing(Inner, Id, Call));
    }
    if (Worst && B.IsEntry && !IsBound)
      Add(Answer::Unknown);
    return Seen[{&B, Id}] = Worst.value_or(Answer::No);
  }

  Answer passing(Analysed &Inner, PlaceId Id, At<op::Call> Call) {
    if (uint16_t Number = Inner.place(Id).Parameter;
        What == Known::Alive && Number && Number <= 32 &&
        (Call->Plain >> (Number - 1) & 1))
      return Answer::Yes;
    return at(*Call.In, *Call.Is,
              analysed(P, *Call.In).import(Inner, Id, &*Call));
  }

  const Program &P;
  Known What;
  DenseMap<std::pair<const Body *, PlaceId>, Answer> Seen;
};

} // namespace

Analysed &analysed(const Program &P, const Body &B) {
  return P.derived<Solver>().of(B);
}

Answer isAlwaysKnown(const Program &P, const Body &B, const Op &Where,
                     PlaceId Place, Known What) {
  return Ascent(P, What).at(B, Where, Place);
}

} // namespace clang::uegc
