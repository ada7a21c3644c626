//===- Effects.h - What holds at each op, and after each call ---*- C++ -*-===//
//
// One forward pass over a body, repeated for loops, gives a State at each op.
// What holds at its ways out are its effects, which its callers' passes use;
// functions that call one another in a ring have none on each other.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_PROGRAM_EFFECTS_H
#define UEGC_PROGRAM_EFFECTS_H

#include "program/Program.h"
#include "program/State.h"

namespace clang::uegc {

/// What a call leaves behind, in the callee's places.
struct Effects {
  using Facts = std::vector<std::pair<PlaceId, State::Bits>>;
  Facts Always, IfTrue, IfFalse;
  /// The place that it always returns, if there is one.
  PlaceId Returns = 0;
};

class Analysed {
public:
  using CalleeFinder = function_ref<Analysed *(const op::Call &)>;
  Analysed(const Program &P, const Body &B, CalleeFinder CalleeOf,
           llvm::BumpPtrAllocator &Arena);

  const Body &B;

  bool isReached(const Op &One) const { return before(One).has_value(); }
  /// Whether \p What is known of \p Id just before \p One runs, or after.
  bool knows(const Op &One, PlaceId Id, Known What) const;
  bool knowsAfter(const Op &One, PlaceId Id, Known What) const;
  /// Whether a test has shown the engine to be in \p State when \p One runs.
  bool isShown(const Op &One, op::Test::KindTy State) const;
  bool isOnGameThread(const Op &One) const {
    return isShown(One, op::Test::GameThread);
  }
  /// The mutexes that are held at \p One, by hand or by a scope.
  SmallVector<PlaceId, 1> locksAt(const Op &One) const;
  /// \p Id, and those that are sure to have its value at \p One.
  SmallVector<PlaceId, 2> aliasesAt(const Op &One, PlaceId Id) const;
  /// Whether \p Id may have another value at \p One than at the entry.
  bool mayHaveChanged(const Op &One, PlaceId Id) const;
  /// Whether \p One gives \p Id, or a place that leads to it, a new value.
  bool replaces(const Op &One, PlaceId Id);

  const Place &place(PlaceId Id) const { return Places[Id].Is; }
  /// What a callee's place is here, or a lambda's if \p Call is null; 0 if it
  /// is nothing here.
  PlaceId import(const Analysed &Inner, PlaceId Id, const op::Call *Call);

private:
  struct Entry {
    Place Is;
    /// The places that are reached through it, or by it as a key.
    SmallVector<PlaceId, 1> Dependents = {};
    /// For each place that it is copied from or to: that place, and one that is
    /// alive while the two are the same.
    SmallVector<std::pair<PlaceId, PlaceId>, 0> Copies = {};
    unsigned Depth = 0;
  };
  const std::optional<State> &before(const Op &One) const {
    return Before[&One - B.Ops.data()];
  }
  PlaceId intern(const Place &Wanted);
  PlaceId eachOf(PlaceId List) { return intern({Place::Element, "", List}); }
  State::Bits bitsOf(const State &S, PlaceId Id) const;
  SmallVector<PlaceId, 2> aliases(const State &S, PlaceId Id) const;
  void learn(State &S, PlaceId Id, State::Bits Bits, State::Bits Lost = 0);
  void forget(State &S, PlaceId Id, State::Bits Kept = 0);
  void equate(State &S, PlaceId To, PlaceId From);
  void apply(State &S, const op::Call &Call, const Effects::Facts &Facts);
  void run(State &S, const op::Assign &One);
  void run(State &S, const op::Test &One);
  void run(State &S, const op::End &One);
  void run(State &S, const Op &One);
  void solve();
  void summarize();
  bool isShared(PlaceId Id) const;

  const Program &P;
  std::vector<Entry> Places;
  // Most functions are small, and a project has very many.
  llvm::SmallDenseMap<decltype(Place().identity()), PlaceId, 32> Ids;
  llvm::SmallDenseMap<const op::Call *, Analysed *> Callees;
  DenseMap<const op::End *, Analysed *> Predicates;
  llvm::SmallDenseMap<PlaceId, const op::Call *> CallByResult;
  SmallVector<PlaceId, 1> Mutexes;
  /// The first of three places, each alive while the engine is known to be in
  /// one of the states that a Test can show.
  PlaceId EngineStates = 0;
  llvm::BumpPtrAllocator &Arena;
  std::vector<std::optional<State>> Before, After;
  Effects Leaves;
};

/// Analyses \p B, after what it calls.
Analysed &analysed(const Program &P, const Body &B);

/// Whether \p What is known of \p Place whenever \p Where runs: there, or in
/// every caller. Unknown if Known::Alive is only vouched for, or if the engine
/// may be a caller too.
Answer isAlwaysKnown(const Program &P, const Body &B, const Op &Where,
                     PlaceId Place, Known What);

} // namespace clang::uegc

#endif
