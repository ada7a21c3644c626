//===- Endings.cpp - What a call destroys or collects ---------------------===//

#include "program/Endings.h"
#include "program/CallGraph.h"
#include "program/Effects.h"
#include "program/ValueFlow.h"

namespace clang::uegc {

Endings::Endings(const Program &P) : P(P) {
  if (!P.viewsAll())
    InReach = closure<const Body *>(
        P.bodiesInView(), [&](const Body *B, SetOf<const Body *> &Found) {
          for (At<op::Call> Call : B->all<op::Call>())
            Found.insert_range(P.bodiesOf(Call->Callee.Name));
        });
  for (At<op::Destroy> End : P.all<op::Destroy>())
    if (!End->IsLater && End->At && isInReach(End.In))
      add(*End.In, {End.Is, End->At, End});

  SmallVector<const Body *> Pending;
  for (At<op::Collect> One : P.all<op::Collect>())
    if (Collects.try_emplace(One.In, One.Is).second)
      Pending.push_back(One.In);
  for (size_t I = 0; I < Pending.size(); ++I)
    for (At<op::Call> Call : callsTo(P, Pending[I]->Name)) {
      if (Call->IsBound)
        continue;
      Callees.try_emplace(Call.Is, Pending[I]);
      if (Collects.try_emplace(Call.In, Call.Is).second)
        Pending.push_back(Call.In);
    }
}

/// Callers see it too if it happens on every likely path, to an object that
/// they have named and that the function leaves in its place.
void Endings::add(const Body &B, const Destruction &One) {
  constexpr size_t MostOfACall = 4;
  SmallVector<Destruction, 1> &Known = Destructions[&B];
  auto Alike = llvm::make_filter_range(
      ArrayRef(Known).take_back(MostOfACall),
      [&](const Destruction &Other) { return Other.Here == One.Here; });
  if (llvm::range_size(Alike) == MostOfACall ||
      (!One.Here->as<op::Destroy>() &&
       llvm::any_of(Known, [&](const Destruction &Other) {
         return Other.Here == One.Here && Other.Object == One.Object;
       })))
    return;
  Known.push_back(One);
  auto Calls = B.Blocks[One.Here->Block].IsSure
                   ? P.about<op::Call>(function(B.Name))
                   : SmallVector<At<op::Call>, 4>();
  llvm::erase_if(Calls, [&](At<op::Call> Call) { return !isInReach(Call.In); });
  if (Calls.empty())
    return;
  Analysed &Inner = analysed(P, B);
  for (PlaceId Name : Inner.aliasesAt(*One.Here, One.Object)) {
    const Place &Is = Inner.place(Name);
    bool IsCopy = Is.Parameter && !Is.IsReference;
    if (Inner.mayHaveChanged(*One.Here, Name) ||
        (!IsCopy && llvm::any_of(B.all<op::Return>(), [&](At<op::Return> Exit) {
          return Inner.isReached(*Exit.Is) &&
                 Inner.mayHaveChanged(*Exit.Is, Name);
        })))
      continue;
    for (At<op::Call> Call : Calls)
      if (PlaceId Object =
              Call->IsBound ? 0
                            : analysed(P, *Call.In).import(Inner, Name, &*Call))
        add(*Call.In, {Call.Is, Object, One.Cause});
  }
}

ArrayRef<Endings::Destruction> Endings::destructionsIn(const Body &B) const {
  auto Found = Destructions.find(&B);
  return Found == Destructions.end() ? ArrayRef<Destruction>() : Found->second;
}

std::optional<Endings::Collection> Endings::collectionAt(const Body &B,
                                                         const Op &One) const {
  Collection Found;
  const Body *In = &B;
  const Op *Here = &One;
  for (const Body *Callee; (Callee = Callees.lookup(Here));
       Here = Collects.lookup(In = Callee))
    Found.Calls.push_back({In, Here});
  if (!Here->as<op::Collect>())
    return std::nullopt;
  Found.Cause = {In, Here};
  return Found;
}

At<op::Destroy> destroyerOf(const Program &P, Node Holder, StringRef Class) {
  auto CanRun = [&](At<op::Destroy> One) {
    return !isOnlyInTests(P, *One.In) && !isOnlyRunFrom(P, *One.In, isTeardown);
  };
  if (P.classNamed(Class))
    for (StringRef Derived : P.Classes.descendants(Class))
      for (At<op::Destroy> One : P.about<op::Destroy>(instance(Derived)))
        if (CanRun(One))
          return One;
  for (Node From : originsOf(P, Holder))
    for (At<op::Destroy> One : P.about<op::Destroy>(From))
      if (llvm::is_contained(One->Values, From) && CanRun(One))
        return One;
  return {};
}

} // namespace clang::uegc
