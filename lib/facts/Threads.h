//===- Threads.h - Which functions a worker thread runs ---------*- C++ -*-===//

#ifndef UEGC_FACTS_THREADS_H
#define UEGC_FACTS_THREADS_H

#include "facts/Draft.h"
#include "facts/Program.h"
#include <deque>

namespace clang::uegc {

/// Use it through Program::derived.
class WorkerCode {
public:
  explicit WorkerCode(const Program &P);

  struct Step {
    StringRef Function;
    /// What holds all along the way: Fact::Locked, GcBlocked, Parallel,
    /// Awaited, and Undisturbed where the engine enters an object's own method.
    uint32_t Flags;
    const Fact *By;
    const Step *From; ///< Null where the thread starts.

    const Step &start() const { return From ? From->start() : *this; }
  };

  /// The shortest chain from a thread's start to \p Function that has none of
  /// the flags \p Excuses; null if there is none.
  const Step *chainTo(StringRef Function, uint32_t Excuses = 0) const;
  /// The chain that makes the Hazard fact \p Hazard a fault, or null.
  const Step *chainTo(const Fact &Hazard) const {
    return chainTo(Hazard.Subject, Hazard.Flags);
  }
  /// Whether \p Chain is a guess, or nothing shows that another thread is at
  /// the member that \p Hazard uses.
  bool isDoubtful(const Fact &Hazard, const Step &Chain) const;
  static void explain(const Step &Last, Draft D);

private:
  void enter(StringRef Function, uint32_t Flags, const Fact &By,
             const Step *From);
  void enterCallables(StringRef Node, uint32_t Flags, const Fact &By,
                      const Step *From);
  bool runsAtOnce(StringRef Parameter) const;
  bool isUnshared(const Fact &Touch) const;
  void follow(const Step &Here);

  const Program &P;
  std::deque<Step> Steps;
  DenseMap<StringRef, SmallVector<const Step *, 1>> ByFunction;
};

} // namespace clang::uegc

#endif
