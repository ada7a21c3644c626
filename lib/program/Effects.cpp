//===- Effects.cpp - What holds at each op, and after each call -----------===//

#include "program/Effects.h"
#include <set>

namespace clang::uegc {

namespace {
constexpr State::Bits Alive = State::bit(Known::Alive),
                      Vouched = State::bit(Known::Vouched),
                      Empty = State::bit(Known::Empty),
                      Rooted = State::bit(Known::Rooted),
                      Set = State::bit(Known::Set),
                      Locked = State::bit(Known::Locked),
                      Unlocked = State::bit(Known::Unlocked),
                      Changed = State::bit(Known::Changed);
constexpr State::Bits Living = Alive | Vouched;
/// What goes along with a copy of a pointer.
constexpr State::Bits OfValue = Living | Empty | Rooted;
/// Effects on places farther from `this` or a parameter are dropped.
constexpr unsigned DeepestPlace = 4;
/// No more names are followed for one value, so that time stays linear.
constexpr unsigned MostAliases = 64;
} // namespace

Analysed::Analysed(const Program &P, const Body &B, CalleeFinder CalleeOf,
                   llvm::BumpPtrAllocator &Arena)
    : B(B), P(P), Places(1), Arena(Arena), Before(B.Ops.size()),
      After(B.Ops.size()) {
  Places.reserve(B.Places.size() + 4);
  for (const Place &One : llvm::drop_begin(B.Places))
    intern(One);
  EngineStates = Places.size();
  for (StringRef Name : {"#game thread", "#no collection", "#objects exist"})
    intern({Place::Global, Name});
  for (const Op &One : B.Ops) {
    if (const auto *Call = One.as<op::Call>()) {
      Callees[Call] = CalleeOf(*Call);
      CallByResult[Call->Result] = Call;
    } else if (const auto *Sift = One.as<op::End>(); Sift && Sift->Predicate) {
      Predicates[Sift] = CalleeOf({Sift->Predicate});
    }
  }
  solve();
  summarize();
}

PlaceId Analysed::intern(const Place &Wanted) {
  auto [Found, IsNew] = Ids.try_emplace(Wanted.identity(), Places.size());
  PlaceId Id = Found->second;
  if (!IsNew)
    return Id;
  Places.push_back({Wanted});
  Places[Id].Depth = Wanted.Of ? Places[Wanted.Of].Depth + 1 : 0;
  for (PlaceId Through : {Wanted.Of, Wanted.Key})
    if (Through)
      Places[Through].Dependents.push_back(Id);
  return Id;
}

PlaceId Analysed::import(const Analysed &Inner, PlaceId Id,
                         const op::Call *Call) {
  Place Wanted = Inner.place(Id);
  if (Call && Wanted.Kind == Place::This)
    return Call->Receiver;
  if (Wanted.Parameter)
    return Call && Wanted.Parameter <= Call->Arguments.size()
               ? Call->Arguments[Wanted.Parameter - 1]
               : 0;
  if (!Id || (Call && Wanted.Kind == Place::Local))
    return 0;
  for (PlaceId *Part : {&Wanted.Of, &Wanted.Key})
    if (*Part && !(*Part = import(Inner, *Part, Call)))
      return 0;
  return Wanted.Of && Places[Wanted.Of].Depth >= DeepestPlace &&
                 !Ids.contains(Wanted.identity())
             ? 0
             : intern(Wanted);
}

/// What holds for each element of a list holds for one.
State::Bits Analysed::bitsOf(const State &S, PlaceId Id) const {
  Place Each = place(Id);
  if (Each.Kind != Place::Element || !Each.Key)
    return S.of(Id);
  Each.Key = 0;
  return S.of(Id) | (S.of(Ids.lookup(Each.identity())) & Living);
}

SmallVector<PlaceId, 2> Analysed::aliases(const State &S, PlaceId Id) const {
  if (Places[Id].Copies.empty())
    return {Id};
  SetOf<PlaceId> Same = closure<PlaceId>(Id, [&](PlaceId Here, auto &Found) {
    for (auto [Other, While] : Places[Here].Copies)
      if (S.has(While, Known::Alive) && Found.size() < MostAliases)
        Found.insert(Other);
  });
  return {Same.begin(), Same.end()};
}

void Analysed::learn(State &S, PlaceId Id, State::Bits Bits, State::Bits Lost) {
  if (!Id)
    return;
  if ((Bits & Locked) && !llvm::is_contained(Mutexes, Id))
    Mutexes.push_back(Id);
  for (PlaceId Same : aliases(S, Id)) {
    State::Bits Shared = Same == Id ? Bits : Bits & OfValue;
    S.set(Same, (S.of(Same) & ~Lost) | Shared, Arena);
  }
}

void Analysed::forget(State &S, PlaceId Id, State::Bits Kept) {
  S.set(Id, (S.of(Id) & Kept) | Changed, Arena);
  for (auto [Other, While] : Places[Id].Copies)
    S.set(While, 0, Arena);
  for (PlaceId Inner : Places[Id].Dependents)
    forget(S, Inner, Kept);
}

void Analysed::equate(State &S, PlaceId To, PlaceId From) {
  if (!To || !From ||
      (place(From).Kind == Place::Element && !place(From).Key) ||
      std::max(Places[To].Copies.size(), Places[From].Copies.size()) >=
          MostAliases)
    return;
  for (PlaceId Outer = From; Outer; Outer = place(Outer).Of)
    if (Outer == To)
      return;
  // It is no dependent of the two, so that it is interned only once.
  auto [Found, IsNew] = Ids.try_emplace(
      Place{Place::None, "", To, From}.identity(), Places.size());
  PlaceId While = Found->second;
  if (IsNew) {
    Places.emplace_back();
    Places[To].Copies.emplace_back(From, While);
    Places[From].Copies.emplace_back(To, While);
  }
  S.set(While, Alive, Arena);
}

void Analysed::run(State &S, const op::Assign &One) {
  State::Bits Value = bitsOf(S, One.From) & OfValue;
  if (One.Value == op::Assign::Live)
    Value |= Living;
  else if (One.Value == op::Assign::Given)
    Value |= Vouched;
  else if (One.Value == op::Assign::Null)
    Value = Empty;
  Place Target = place(One.To);
  if (One.IsInsertion || Target.Kind == Place::Element) {
    PlaceId Each = eachOf(One.IsInsertion ? One.To : Target.Of);
    S.set(Each, S.of(Each) & (Value | ~Living), Arena);
  }
  if (One.IsInsertion) {
    S.set(One.To, S.of(One.To) & ~Empty, Arena);
    return;
  }
  State::Bits OfEach =
      Value & Empty
          ? Living
          : S.of(Ids.lookup(Place{Place::Element, "", One.From}.identity())) &
                Living;
  forget(S, One.To);
  S.set(One.To, Value | Set | Changed, Arena);
  if (OfEach)
    S.set(eachOf(One.To), OfEach, Arena);
  equate(S, One.To, One.From);
}

void Analysed::apply(State &S, const op::Call &Call,
                     const Effects::Facts &Facts) {
  const Analysed &Inner = *Callees.lookup(&Call);
  // What a callee may or may not replace is left with a sign of life.
  for (auto [Theirs, Bits] : Facts)
    if (PlaceId Id = Bits & Changed ? import(Inner, Theirs, &Call) : 0)
      forget(S, Id, Bits & Set ? 0 : Vouched | Set);
  for (auto [Theirs, Bits] : Facts)
    if (Bits & ~Changed)
      learn(S, import(Inner, Theirs, &Call), Bits & ~Changed,
            Bits & (Locked | Unlocked) ? Locked | Unlocked : 0);
}

void Analysed::run(State &S, const op::Test &One) {
  switch (One.Kind) {
  case op::Test::NotNull:
    return learn(S, One.Of, One.Holds ? Living : Empty);
  case op::Test::Valid:
    return learn(S, One.Of, One.Holds ? Living : 0);
  case op::Test::Rooted:
    return learn(S, One.Of, One.Holds ? Rooted : 0, Rooted);
  case op::Test::GameThread:
  case op::Test::NoCollection:
  case op::Test::ObjectsExist:
    return learn(S, EngineStates + One.Kind - op::Test::GameThread,
                 One.Holds ? Alive : 0);
  case op::Test::Unread:
    return learn(S, One.Of, Vouched);
  case op::Test::Condition:
    return;
  case op::Test::Result:
    break;
  }
  const op::Call *Call = CallByResult.lookup(One.Of);
  if (const Analysed *Inner = Callees.lookup(Call)) {
    apply(S, *Call, One.Holds ? Inner->Leaves.IfTrue : Inner->Leaves.IfFalse);
  } else if (Call) {
    // It is only declared here, or nothing tells its overloads apart.
    size_t Bodies = P.bodiesOf(Call->Callee.Name).size();
    if ((Bodies == 0 && One.Holds) || Bodies > 1)
      for (PlaceId Argument : Call->Arguments)
        learn(S, Argument, Vouched);
  }
}

void Analysed::run(State &S, const op::End &One) {
  if (!One.At || (One.IsIndirect && One.Holder))
    return;
  if (One.How == op::End::Empties)
    return run(S, op::Assign{One.At, 0, op::Assign::Null});
  // What `RemoveAll` leaves is what its predicate is false of.
  if (const Analysed *Sieve = Predicates.lookup(&One))
    for (auto [Theirs, Bits] : Sieve->Leaves.IfFalse)
      if (Sieve->place(Theirs).Parameter == 1)
        learn(S, eachOf(One.At), Bits & Living);
}

void Analysed::run(State &S, const Op &One) {
  if (const auto *Assign = One.as<op::Assign>()) {
    run(S, *Assign);
  } else if (const auto *Test = One.as<op::Test>()) {
    run(S, *Test);
  } else if (const auto *End = One.as<op::End>()) {
    run(S, *End);
  } else if (const auto *Follow = One.as<op::Follow>()) {
    learn(S, Follow->Pointer, Living); // Or it would have crashed.
  } else if (const auto *Root = One.as<op::Root>()) {
    learn(S, Root->At, Rooted);
  } else if (const auto *Unroot = One.as<op::Unroot>()) {
    learn(S, Unroot->At, 0, Rooted);
  } else if (const auto *Lock = One.as<op::Lock>()) {
    learn(S, Lock->Mutex, Lock->Takes ? Locked : Unlocked, Locked | Unlocked);
  } else if (const auto *Call = One.as<op::Call>();
             Call && Callees.lookup(Call)) {
    const Analysed &Inner = *Callees.lookup(Call);
    apply(S, *Call, Inner.Leaves.Always);
    if (PlaceId Given =
            Call->Result ? import(Inner, Inner.Leaves.Returns, Call) : 0) {
      learn(S, Call->Result, bitsOf(S, Given) & OfValue);
      equate(S, Call->Result, Given);
    }
  }
}

void Analysed::solve() {
  std::vector<std::optional<State>> Entering(B.Blocks.size());
  Entering[0].emplace();
  // Blocks are numbered much as they run, so the lowest goes first.
  for (std::set<uint32_t> Pending{0}; !Pending.empty();) {
    uint32_t Number = Pending.extract(Pending.begin()).value();
    const Block &Here = B.Blocks[Number];
    State S = Entering[Number].value_or(State());
    for (uint32_t I = Here.Begin; I < Here.End; ++I) {
      Before[I] = S;
      run(S, B.Ops[I]);
      After[I] = S;
    }
    for (uint32_t Next : Here.Next) {
      std::optional<State> &Known = Entering[Next];
      if (!Known || Known->join(S, Arena))
        Pending.insert(Next);
      if (!Known)
        Known = S;
    }
  }
}

/// Whether a caller can name the place.
bool Analysed::isShared(PlaceId Id) const {
  const Place &Is = place(Id);
  if (Is.Of)
    return Places[Id].Depth <= DeepestPlace && isShared(Is.Of) &&
           (!Is.Key || place(Is.Key).Kind == Place::Written ||
            isShared(Is.Key));
  return Is.Parameter || Is.Kind == Place::This || Is.Kind == Place::Global;
}

void Analysed::summarize() {
  std::optional<State> Ways[3];
  auto Add = [&](std::optional<State> &Way, const State &S) {
    if (Way)
      Way->join(S, Arena);
    else
      Way = S;
  };
  SetOf<PlaceId> Returned;
  for (At<op::Return> Exit : B.all<op::Return>())
    if (const std::optional<State> &S = before(*Exit.Is)) {
      Add(Ways[0], *S);
      if (Exit->Truth != op::Return::False)
        Add(Ways[1], *S);
      if (Exit->Truth != op::Return::True)
        Add(Ways[2], *S);
      Returned.insert(Exit->Value);
    }
  if (Returned.size() == 1 && isShared(Returned[0]))
    Leaves.Returns = Returned[0];
  Effects::Facts *Lists[] = {&Leaves.Always, &Leaves.IfTrue, &Leaves.IfFalse};
  for (PlaceId Id = 1; Id < Places.size() && Ways[0]; ++Id) {
    // A parameter that is no reference is the callee's own to change.
    PlaceId Top = Id;
    while (place(Top).Of)
      Top = place(Top).Of;
    if (!isShared(Id) || (place(Top).Parameter && !place(Top).IsReference &&
                          Ways[0]->has(Top, Known::Changed)))
      continue;
    State::Bits Always = Ways[0]->of(Id);
    for (auto [Index, Way] : llvm::enumerate(Ways))
      if (State::Bits Bits = !Way    ? 0
                             : Index ? Way->of(Id) & ~Changed
                                     : Always;
          Bits && (B.IsComplete || Bits == Changed))
        Lists[Index]->emplace_back(Id, Bits);
  }
}

bool Analysed::knows(const Op &One, PlaceId Id, Known What) const {
  const std::optional<State> &S = before(One);
  return !S || (bitsOf(*S, Id) & State::bit(What));
}

bool Analysed::knowsAfter(const Op &One, PlaceId Id, Known What) const {
  const std::optional<State> &S = After[&One - B.Ops.data()];
  return !S || (bitsOf(*S, Id) & State::bit(What));
}

bool Analysed::isShown(const Op &One, op::Test::KindTy State) const {
  return knows(One, EngineStates + State - op::Test::GameThread, Known::Alive);
}

SmallVector<PlaceId, 1> Analysed::locksAt(const Op &One) const {
  SmallVector<PlaceId, 1> Held;
  llvm::copy_if(Mutexes, std::back_inserter(Held),
                [&](PlaceId Id) { return knows(One, Id, Known::Locked); });
  B.isIn(One, [&](const Scope &Around) {
    if (Around.Kind == Scope::Lock)
      Held.push_back(Around.Of);
    return false;
  });
  return Held;
}

SmallVector<PlaceId, 2> Analysed::aliasesAt(const Op &One, PlaceId Id) const {
  return aliases(before(One).value_or(State()), Id);
}

bool Analysed::mayHaveChanged(const Op &One, PlaceId Id) const {
  for (; Id; Id = place(Id).Of)
    if (knows(One, Id, Known::Changed))
      return true;
  return false;
}

bool Analysed::replaces(const Op &One, PlaceId Id) {
  if (const auto *Assign = One.as<op::Assign>())
    return !Assign->IsInsertion && B.dependsOn(Id, Assign->To);
  const auto *Call = One.as<op::Call>();
  const Analysed *Inner = Callees.lookup(Call);
  return Inner && llvm::any_of(Inner->Leaves.Always, [&](const auto &Fact) {
           return (Fact.second & Changed) &&
                  B.dependsOn(Id, import(*Inner, Fact.first, Call));
         });
}

} // namespace clang::uegc
