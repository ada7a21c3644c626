//===- Endings.h - What a call destroys or collects -------------*- C++ -*-===//

#ifndef UEGC_PROGRAM_ENDINGS_H
#define UEGC_PROGRAM_ENDINGS_H

#include "program/Program.h"

namespace clang::uegc {

/// Use it through Program::derived.
class Endings {
public:
  explicit Endings(const Program &P);

  struct Destruction {
    /// The op that does it, itself or by a call, and the object's place there.
    const Op *Here;
    PlaceId Object;
    At<op::Destroy> Cause;
  };
  /// \p B is in view.
  ArrayRef<Destruction> destructionsIn(const Body &B) const;

  /// The collection that \p One is or may run, and the calls on the way to it.
  struct Collection {
    At<op::Collect> Cause;
    SmallVector<At<op::Call>> Calls;
  };
  std::optional<Collection> collectionAt(const Body &B, const Op &One) const;
  bool mayCollect(const Body &B) const { return Collects.contains(&B); }

private:
  bool isInReach(const Body *B) const {
    return P.viewsAll() || InReach.contains(B);
  }
  void add(const Body &B, const Destruction &One);

  const Program &P;
  /// The functions in view and all that they call; a keystroke needs no more.
  SetOf<const Body *> InReach;
  DenseMap<const Body *, SmallVector<Destruction, 1>> Destructions;
  /// For each function that may collect: its op that leads there soonest.
  DenseMap<const Body *, const Op *> Collects;
  /// For each call that may: the function that it does so through.
  DenseMap<const Op *, const Body *> Callees;
};

/// A call that destroys an object which \p Holder, a pointer to \p Class, may
/// have.
At<op::Destroy> destroyerOf(const Program &P, Node Holder, StringRef Class);

} // namespace clang::uegc

#endif
