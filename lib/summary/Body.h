//===- Body.h - A function as a graph of ops --------------------*- C++ -*-===//

#ifndef UEGC_SUMMARY_BODY_H
#define UEGC_SUMMARY_BODY_H

#include "summary/Ops.h"
#include <bitset>
#include <vector>

namespace clang::uegc {

struct Block {
  /// Its ops in Body::Ops.
  uint32_t Begin = 0, End = 0;
  SmallVector<uint32_t, 2> Next = {};
  /// The same, if each pointer that is tested has an object and each loop runs
  /// once. Clean-up code is written under such conditions.
  SmallVector<uint32_t, 2> Likely = {};
  /// It is on every path through the function; on every likely path.
  bool IsAlways = false, IsSure = false;
  template <typename V> void each(V &Visit) {
    Visit(Begin, End, Next, Likely, IsAlways, IsSure);
  }
};

/// What encloses an op in the source.
struct Scope {
  enum KindTy : uint8_t {
    Top,
    Lock,
    NoCollection,
    Loop,
    // The branches on a condition that the function has more than once.
    Then,
    Else,
    // Those on a `bool` that is a parameter or a member.
    On,
    Off
  };
  KindTy Kind = Top;
  uint32_t Outer = 0;
  /// The mutex, the condition or the `bool`.
  PlaceId Of = 0;
  /// Of a `for` loop. A `while` loop has none: its head is a condition.
  uint32_t Line = 0, Column = 0;
  template <typename V> void each(V &Visit) {
    Visit(Kind, Outer, Of, Line, Column);
  }
};

/// An op with the body that has it.
template <typename T> struct At;

/// A function, a lambda, or the initializer of a member or a global.
struct Body {
  enum KindTy : uint8_t {
    Plain,
    Constructor,
    Destructor,
    Initializer, ///< Of a global.
    Lambda
  };
  StringRef Name, Class;
  /// The function around a lambda.
  StringRef Parent;
  Location Loc;
  KindTy Kind = Plain;
  /// The engine or a Blueprint may call it: it is virtual or a UFUNCTION.
  bool IsEntry = false;
  bool IsOverride = false, IsPublic = true, IsTemplate = false;
  /// The engine calls it off the game thread.
  bool IsWorker = false;
  /// It makes no call and deletes nothing.
  bool DoesNothing = false;
  bool ReturnsReference = false;
  /// The parse lost no jump, so the graph has only the function's own paths.
  bool IsComplete = true;
  /// The methods that it calls on objects of unknown class.
  std::vector<StringRef> Unresolved;

  std::vector<Place> Places{1};
  std::vector<Scope> Scopes{1};
  /// The first is the entry.
  std::vector<Block> Blocks;
  std::vector<Op> Ops;
  /// The kinds of op that it is known not to have. Most searches end here.
  std::bitset<Op::Kinds> Lacks;

  bool isLambda() const { return Kind == Lambda; }
  template <typename T> SmallVector<At<T>> all() const;
  /// Whether a scope around \p One passes \p Test.
  bool isIn(const Op &One, function_ref<bool(const Scope &)> Test) const;
  bool isIn(const Op &One, Scope::KindTy Wanted) const {
    return isIn(One, [&](const Scope &S) { return S.Kind == Wanted; });
  }
  /// Whether \p Inner is \p Outer, or is reached through it or by it as a key.
  bool dependsOn(PlaceId Inner, PlaceId Outer) const;
  /// The place that the path \p Id starts with: `A` of `A->B.C`.
  const Place &startOf(PlaceId Id) const;

  using Barrier = function_ref<bool(const Op &)>;
  enum PathsTy : uint8_t { AllPaths, LikelyPaths };
  /// Shows \p Stops each op that can run after \p Start, or after the entry if
  /// that is null, and goes no further where it says so. A branch that
  /// contradicts a condition around \p Start is not taken. Returns the first
  /// way out that is reached and passed, or null.
  const Op *walk(const Op *Start, Barrier Stops, PathsTy On = AllPaths) const;
  /// Whether such a walk comes to \p Goal.
  bool reaches(const Op *Start, const Op &Goal, Barrier Stops) const;

  template <typename V> void each(V &Visit) {
    Visit(Name, Class, Parent, Loc, Kind, IsEntry, IsOverride, IsPublic,
          IsTemplate, IsWorker, DoesNothing, ReturnsReference, IsComplete,
          Unresolved, Places, Scopes, Blocks, Ops);
  }
};

template <typename T> struct At {
  const Body *In = nullptr;
  const Op *Is = nullptr;

  explicit operator bool() const { return Is != nullptr; }
  const T &operator*() const { return *Is->as<T>(); }
  const T *operator->() const { return Is->as<T>(); }
  Location loc() const { return Is->Loc; }
  const Block &block() const { return In->Blocks[Is->Block]; }
};

template <typename T> SmallVector<At<T>> Body::all() const {
  SmallVector<At<T>> Found;
  if (Lacks[Op::kindOf<T>()])
    return Found;
  for (const Op &One : Ops)
    if (One.as<T>())
      Found.push_back({this, &One});
  return Found;
}

} // namespace clang::uegc

#endif
