//===- Threads.h - Which functions a worker thread runs ---------*- C++ -*-===//

#ifndef UEGC_PROGRAM_THREADS_H
#define UEGC_PROGRAM_THREADS_H

#include "program/ValueFlow.h"
#include <deque>

namespace clang::uegc {

/// Use it through Program::derived.
class WorkerCode {
public:
  explicit WorkerCode(const Program &P);

  /// What holds all along a chain of calls.
  enum Guard : uint8_t {
    Locked = 1,
    NoCollection = 2,
    /// The game thread waits for it.
    Awaited = 4,
    /// Its object is new, or the engine enters it and keeps it in step.
    Undisturbed = 8,
    /// Nothing but the type says that this is the callable or override run.
    Guessed = 16,
    /// A call on the way is under the opposite of the flag that starts it.
    SwitchedOff = 32,
    Doubtful = Guessed | SwitchedOff,
  };
  struct Step {
    StringRef Function;
    unsigned Guards;
    Location Loc;
    /// The call that starts the thread; empty if the engine enters the
    /// function.
    StringRef By;
    const Step *From;           ///< Null where the thread starts.
    At<op::Launch> Launch = {}; ///< That call, if the engine's tables know it.
    bool IsOnOther = false;
    /// For a library's callback: the hop to the game thread that gives it away.
    Location Shown = {};

    const Step &start() const { return From ? From->start() : *this; }
  };

  /// The shortest chain from a thread's start to \p Function that has none of
  /// the guards \p Excuses, and no doubt if it can; null if there is none.
  const Step *chainTo(StringRef Function, unsigned Excuses = 0) const;
  /// Whether a worker makes the object, which the `Async` flag then keeps.
  const Step *chainTo(At<op::Create> Made) const;
  bool runs(const Body &B) const { return ByFunction.contains(B.Name); }

  /// The guards that \p B itself has around \p One. Nothing if that only runs
  /// on the game thread, or never.
  std::optional<unsigned> guardsAt(const Body &B, const Op &One) const;
  /// Whether the flag that starts the thread of \p Chain keeps it from \p One.
  bool isSwitchedOff(const Step &Chain, const Body &B, const Op &One) const;

private:
  void enterLibraryCallbacks();
  void enter(Step Next);
  void enterCallables(Node Holder, Step Next);
  bool runsAtOnce(Flow Given) const;
  void follow(const Step &Here, const Body &B);

  const Program &P;
  std::deque<Step> Steps;
  DenseMap<StringRef, SmallVector<const Step *, 1>> ByFunction;
};

} // namespace clang::uegc

#endif
