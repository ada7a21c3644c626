//===- Ops.h - What a function does to objects ------------------*- C++ -*-===//
//
// A Node says which holder an op is about, anywhere in the program. A PlaceId
// says which of a function's own places: `A->Target` and `B->Target` are one
// node and two places.
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_SUMMARY_OPS_H
#define UEGC_SUMMARY_OPS_H

#include "summary/Node.h"
#include <variant>

namespace clang::uegc {

/// An index into Body::Places; 0 is no place.
using PlaceId = uint32_t;

struct Place {
  enum KindTy : uint8_t {
    None,
    This,
    Local, ///< Also a parameter, and what a lambda has captured.
    Global,
    Field,   ///< Of the object or struct in \c Of.
    Element, ///< Of \c Of, at \c Key; with no key, each of them.
    Result,  ///< Of calling \c Name on \c Of with \c Key.
    Written, ///< Any other expression, by its text.
  };
  KindTy Kind = None;
  StringRef Name = {};
  PlaceId Of = 0, Key = 0;
  /// Of the function's own parameter, from 1.
  uint16_t Parameter = 0;
  bool IsReference = false;
  /// For a local: how it refers to objects, if it keeps them or can dangle.
  enum GripTy : uint8_t { Other, Raw, Strong } Grip = Other;

  auto identity() const { return std::tuple(unsigned(Kind), Name, Of, Key); }
  template <typename V> void each(V &Visit) {
    Visit(Kind, Name, Of, Key, Parameter, IsReference, Grip);
  }
};

namespace op {

/// A place gets another value, or a container another element.
struct Assign {
  enum ValueTy : uint8_t {
    Unknown,
    Null,
    Live,  ///< `this`, a reference or a new object.
    Given, ///< A plain pointer that nothing shows to be null.
  };
  PlaceId To = 0, From = 0;
  ValueTy Value = Unknown;
  bool IsInsertion = false;
  template <typename V> void each(V &Visit) {
    Visit(To, From, Value, IsInsertion);
  }
};

/// The value of one node goes into another.
struct Flow {
  enum HowTy : uint8_t { Stored, Passed, Returned };
  enum OriginTy : uint8_t {
    Copied,
    Made,     ///< The engine has just created it.
    Loaded,   ///< An asset or a Blueprint's class.
    Whole,    ///< What `this` is a part of.
    Part,     ///< A widget of its own tree, or its actor's default component.
    Fleeting, ///< A sound or an effect that the engine destroys when it is
              ///< done.
  };
  Node From, Into;
  HowTy How = Stored;
  OriginTy Origin = Copied;
  PlaceId Source = 0, Target = 0;
  /// The offsets of the call that \c From is the result of, and of the call
  /// that \c Into is a parameter of. They match a call with its return.
  uint32_t FromCall = 0, IntoCall = 0;
  bool IsWeak = false; ///< Out of or into a weak or a soft pointer.
  bool IsCallable = false;
  /// For a callable: what keeps it dies with `this`; the function waits until
  /// it has run; it is bound to a delegate.
  bool IsOwn = false, IsAwaited = false, IsBound = false;
  /// The delegate is the engine's, and lasts as long as that or a request.
  bool IsLasting = false;
  /// The object goes on as a `void *`.
  bool IsOpaque = false;
  template <typename V> void each(V &Visit) {
    Visit(From, Into, How, Origin, Source, Target, FromCall, IntoCall, IsWeak,
          IsCallable, IsOwn, IsAwaited, IsBound, IsLasting, IsOpaque);
  }
};

/// A path that is only taken if this holds, or does not.
struct Test {
  enum KindTy : uint8_t {
    NotNull,
    Valid,
    Rooted,
    // These three are about the engine, and no place.
    GameThread,
    NoCollection,
    ObjectsExist, ///< The engine has not freed them all, as it does at exit.
    Result,       ///< Of a call of the project's.
    Unread,       ///< Code that uegc cannot read may have tested the place.
    Condition,    ///< One that the function has more than once.
  };
  KindTy Kind = NotNull;
  PlaceId Of = 0;
  bool Holds = true;
  /// Where the value comes from, in a lambda or a function that ends objects.
  SmallVector<Node, 0> Values = {};
  template <typename V> void each(V &Visit) { Visit(Kind, Of, Holds, Values); }
};

/// A member or a global is named, which is untracked or is written.
struct Use {
  enum HowTy : uint8_t {
    Tested,   ///< Against null, or for its size.
    Compared, ///< With another pointer, or as a key; no object is touched.
    Read,
    Replaced, ///< Nothing of the old value is left.
    Changed,
    Lent, ///< Other code gets it, and may read or change it.
  };
  Node Variable;
  PlaceId At = 0;
  HowTy How = Read;
  /// It may get an object in a way that no Flow shows.
  bool MayFill = false;
  /// It is a member of an object that this function has created.
  bool IsOfNew = false;

  bool reachesObject() const { return How == Read || How == Lent; }
  bool writes() const { return How >= Replaced; }
  template <typename V> void each(V &Visit) {
    Visit(Variable, At, How, MayFill, IsOfNew);
  }
};

/// A pointer to an object is dereferenced.
struct Follow {
  enum KindTy : uint8_t { Raw, Weak, Soft, SharedWeak };
  KindTy Kind = Raw;
  PlaceId Pointer = 0;
  /// How it is written, and the local that has the weak pointer's object.
  StringRef Text = {}, Through = {};
  /// The class of the object; what holds the pointer, and the list that it is
  /// in.
  StringRef Class = {};
  SmallVector<Node, 1> Values = {};
  Node List = {};
  PlaceId Each = 0;
  /// What is called may be called on a destroyed object.
  bool CleansUp = false;
  template <typename V> void each(V &Visit) {
    Visit(Kind, Pointer, Text, Through, Class, Values, List, Each, CleansUp);
  }
};

/// A call of a function of the project.
struct Call {
  Node Callee;
  /// The class of the receiver as it is written.
  StringRef Class = {};
  PlaceId Receiver = 0, Result = 0;
  SmallVector<PlaceId, 2> Arguments = {};
  /// Bit N is set if argument N is a plain pointer or a reference.
  uint32_t Plain = 0;
  /// Likewise if it is written as `true`, or as `false`.
  uint16_t Trues = 0, Falses = 0;
  bool IsOnThis = false;
  /// An override may run instead.
  bool IsDispatched = false;
  /// Only its address is taken.
  bool IsBound = false;
  /// Its object is new, or is only read and never dies.
  bool IsUndisturbed = false;
  template <typename V> void each(V &Visit) {
    Visit(Callee, Class, Receiver, Result, Arguments, Plain, Trues, Falses,
          IsOnThis, IsDispatched, IsBound, IsUndisturbed);
  }
};

/// Every path through a function ends in one.
struct Return {
  enum TruthTy : uint8_t { Unknown, True, False };
  TruthTy Truth = Unknown;
  PlaceId Value = 0;
  template <typename V> void each(V &Visit) { Visit(Truth, Value); }
};

struct Create {
  Node Site, Class;
  PlaceId At = 0;
  /// The class of its Outer, as that is written.
  StringRef Outer = {};
  bool HasThisAsOuter = false;
  /// The engine or a strong local keeps it; a weak local has it.
  bool IsHeld = false, IsWatched = false;
  template <typename V> void each(V &Visit) {
    Visit(Site, Class, At, Outer, HasThisAsOuter, IsHeld, IsWatched);
  }
};

/// Something is done to an object.
struct OnObject {
  SmallVector<Node, 1> Values;
  Node Class;
  PlaceId At = 0;
  /// The call, and how the object is written.
  StringRef By = {}, Text = {};
  template <typename V> void each(V &Visit) {
    Visit(Values, Class, At, By, Text);
  }
};
struct Root : OnObject {
  /// It is in the initializer of a global or a static.
  bool IsOnce = false;
  template <typename V> void each(V &Visit) {
    OnObject::each(Visit);
    Visit(IsOnce);
  }
};
struct Unroot : OnObject {
  /// The object is cast from a `void *`.
  bool IsOpaque = false;
  template <typename V> void each(V &Visit) {
    OnObject::each(Visit);
    Visit(IsOpaque);
  }
};
struct Destroy : OnObject {
  /// It is only given a life span.
  bool IsLater = false;
  template <typename V> void each(V &Visit) {
    OnObject::each(Visit);
    Visit(IsLater);
  }
};
/// With the game instance; or an FGCObject is registered or taken out by hand.
struct Register : OnObject {};
/// An async action tells the game instance that it is done.
struct Finish : OnObject {};
/// The `Async` flag is cleared, which has kept an object that a worker made.
struct Adopt : OnObject {};

/// The thread blocks.
struct Wait {
  template <typename V> void each(V &) {}
};

/// A coroutine gives way, for a time in which the collector may run.
struct Suspend {
  template <typename V> void each(V &) {}
};

/// The base class's version of a teardown function is called.
struct Forward {
  StringRef Method;
  template <typename V> void each(V &Visit) { Visit(Method); }
};

/// The asset of a soft pointer is loaded, and the result is dropped.
struct Load {
  Node Soft;
  template <typename V> void each(V &Visit) { Visit(Soft); }
};

/// An object is put where no type shows it to the collector.
struct Hide {
  enum HowTy : uint8_t { AsNumber, InBytes, InNodeMemory };
  HowTy How = AsNumber;
  Node Holder;
  /// The class of the object, or the struct that has it.
  StringRef What;
  SmallVector<Node, 1> Values = {};
  template <typename V> void each(V &Visit) {
    Visit(How, Holder, What, Values);
  }
};

/// The collector runs before the call returns.
struct Collect {
  StringRef By;
  template <typename V> void each(V &Visit) { Visit(By); }
};

/// A call that leaves the collector work: it makes an object, or asks for a
/// collection.
struct Churn {
  StringRef By;
  bool IsCollection = false;
  template <typename V> void each(V &Visit) { Visit(By, IsCollection); }
};

/// It is handed to the collector.
struct Report {
  Node What;
  template <typename V> void each(V &Visit) { Visit(What); }
};

/// A holder lets go, or what it holds is stopped.
struct End {
  enum HowTy : uint8_t {
    Nulls,
    Empties,
    Removes, ///< Some of its elements.
    Deletes,
    Unbinds,
    UnbindsObject, ///< `RemoveAll(this)`, which leaves lambdas bound.
    Stops,
    Joins,
    Other,
    Forgets, ///< A timer's handle is invalidated, which stops nothing.
  };
  Node Holder;
  HowTy How = Other;
  PlaceId At = 0;
  /// It is only an argument of the call, or a copy of it is ended.
  bool IsIndirect = false;
  /// What tells `RemoveAll` which elements go.
  Node Predicate = {};

  bool drops() const { return How <= Deletes || How == UnbindsObject; }
  template <typename V> void each(V &Visit) {
    Visit(Holder, How, At, IsIndirect, Predicate);
  }
};

/// The engine is given a callable to run later, or elsewhere.
struct Launch {
  enum WhereTy : uint8_t { GameThread, Worker, Parallel };
  Node Callable;
  StringRef By;
  WhereTy Where = GameThread;
  /// What keeps it dies with `this`; the function waits until it has run.
  bool IsOwn = false, IsAwaited = false;
  /// It may run a second or more from now, or again and again.
  bool IsDistant = false;
  /// No table knows the call, which takes a delegate or a function.
  bool IsAssumed = false;
  /// The parameter or the variable that says on which thread.
  Node Chooser = {};
  template <typename V> void each(V &Visit) {
    Visit(Callable, By, Where, IsOwn, IsAwaited, IsDistant, IsAssumed, Chooser);
  }
};

/// A library is given a callable, and runs it when and where it likes.
struct Entrust {
  Node Callable;
  StringRef By;
  /// The object that is given it.
  Node To = {};
  /// The function, if the project declares it; with a body it is no library's.
  StringRef Callee = {};
  /// A table says that it runs off the game thread.
  bool IsThreaded = false;
  template <typename V> void each(V &Visit) {
    Visit(Callable, By, To, Callee, IsThreaded);
  }
};

/// Ending \c Handle cancels the callable.
struct Bind {
  Node Callable, Handle;
  template <typename V> void each(V &Visit) { Visit(Callable, Handle); }
};

/// The callable runs when the engine tells of an end.
struct Watch {
  Node Callable;
  StringRef Event;
  /// The objects whose event it is.
  SmallVector<Node, 1> Of = {};
  template <typename V> void each(V &Visit) { Visit(Callable, Event, Of); }
};

/// The callable is bound to an event of the object at \c Of, or is written
/// here if it is a lambda and that is 0.
struct Enclose {
  Node Callable;
  PlaceId Of = 0;
  template <typename V> void each(V &Visit) { Visit(Callable, Of); }
};

struct Invoke {
  Node Callable;
  template <typename V> void each(V &Visit) { Visit(Callable); }
};

/// A callable takes along a raw reference.
struct Capture {
  enum HowTy : uint8_t {
    ByLambda,
    AsReceiver,
    AsPayload,
    AsContext, ///< The `void *` that a library hands back to its callback.
  };
  Node Callable;
  StringRef Name, Class;
  SmallVector<Node, 1> Values;
  PlaceId At = 0;
  HowTy How = ByLambda;
  /// The call that binds it.
  StringRef By = {};
  /// It belongs to a menu entry or a toolbar button.
  bool IsInMenu = false;
  template <typename V> void each(V &Visit) {
    Visit(Callable, Name, Class, Values, At, How, By, IsInMenu);
  }
};

/// A callable takes along the address of something that is no UObject.
struct Borrow {
  enum WhatTy : uint8_t { This, Local, LatentAction };
  Node Callable;
  WhatTy What = This;
  StringRef Name;
  /// The call that binds it; empty for a lambda.
  StringRef By = {};
  /// A weak pointer to it goes along.
  bool IsWatched = false;
  template <typename V> void each(V &Visit) {
    Visit(Callable, What, Name, By, IsWatched);
  }
};

/// A lambda uses what it has captured as \c Name, which is alive if a test of
/// \c Witness has passed: a weak pointer to it, or a token that its object has
/// in the member \c Token.
struct Rely {
  StringRef Name;
  PlaceId Witness = 0;
  Node Token = {};
  /// The token is a shared flag, and no weak pointer.
  bool IsFlag = false;
  template <typename V> void each(V &Visit) {
    Visit(Name, Witness, Token, IsFlag);
  }
};

/// A mutex is taken or given back by hand.
struct Lock {
  PlaceId Mutex = 0;
  bool Takes = true;
  /// This call, and the member or global that the mutex is.
  Node Site = {}, Holder = {};
  template <typename V> void each(V &Visit) {
    Visit(Mutex, Takes, Site, Holder);
  }
};

/// A lambda with parameters, which may be a loop's body, may change something.
struct Write {
  template <typename V> void each(V &) {}
};

/// What only the game thread may do.
struct Hazard {
  /// Of several on a line, the last counts.
  enum KindTy : uint8_t {
    SceneQuery,
    Release, ///< A lambda shares an FGCObject, and may be the last to.
    Read,
    Write,
    Weak,
    Lookup,
    Creation,
    Script,
    Engine
  };
  KindTy Kind = Engine;
  StringRef What;
  /// The variable that its expression starts with.
  StringRef Start = {};
  /// For a read or a write: of which member, of which object. For a weak
  /// pointer, \c Object is its class.
  Node Member = {}, Object = {};
  /// Not even the game thread may do it while the collector runs.
  bool IsBarred = false;
  template <typename V> void each(V &Visit) {
    Visit(Kind, What, Start, Member, Object, IsBarred);
  }
};

/// An instance of a plain class outlives the statement.
struct Keep {
  enum HowTy : uint8_t { OnHeap, InSmartPointer, Captured };
  Node Class;
  HowTy How = OnHeap;
  template <typename V> void each(V &Visit) { Visit(Class, How); }
};

/// A shared pointer to a UObject is made.
struct Share {
  Node Class, Deleter;
  template <typename V> void each(V &Visit) { Visit(Class, Deleter); }
};

/// A use that would not compile if the member were a TObjectPtr.
struct Brittle {
  Node Member;
  StringRef Why;
  template <typename V> void each(V &Visit) { Visit(Member, Why); }
};

} // namespace op

struct Op {
  std::variant<op::Return, op::Assign, op::Flow, op::Test, op::Use, op::Follow,
               op::Call, op::Create, op::Root, op::Unroot, op::Destroy,
               op::Register, op::Finish, op::Adopt, op::Wait, op::Collect,
               op::Churn, op::Report, op::End, op::Launch, op::Bind, op::Watch,
               op::Enclose, op::Invoke, op::Capture, op::Rely, op::Lock,
               op::Write, op::Hazard, op::Keep, op::Share, op::Brittle,
               op::Suspend, op::Forward, op::Load, op::Hide, op::Entrust,
               op::Borrow>
      What;
  Location Loc = {};
  /// Indexes into its body's blocks and scopes.
  uint32_t Block = 0, Scope = 0;

  static constexpr size_t Kinds = std::variant_size_v<decltype(What)>;
  template <typename T> static size_t kindOf() {
    static const size_t Kind = Op{T()}.What.index();
    return Kind;
  }
  template <typename T> const T *as() const { return std::get_if<T>(&What); }
  template <typename V> void each(V &Visit) { Visit(What, Loc, Block, Scope); }
};

} // namespace clang::uegc

#endif
