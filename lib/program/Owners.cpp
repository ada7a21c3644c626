//===- Owners.cpp - What an instance of a class is a part of --------------===//

#include "program/Owners.h"
#include "program/Callbacks.h"

namespace clang::uegc {

static Storage storageOf(const Program &P, StringRef Class, NameSet &Seen) {
  for (StringRef Derived : P.Classes.descendants(Class)) {
    if (!Seen.insert(Derived))
      continue;
    for (const Reference *Member : P.referencesTo(Derived))
      if (Member->isOwnedPart() &&
          (Member->IsGlobal || P.Classes.isObject(Member->Owner) ||
           P.Classes.has(Member->Owner, ClassTrait::KeptByEngine) ||
           storageOf(P, Member->Owner, Seen)))
        return {Member};
    for (At<op::Keep> Kept : P.about<op::Keep>(instance(Derived)))
      if (Kept->How != op::Keep::Captured ||
          deferralOf(P, function(Kept.In->Name)))
        return {nullptr, Kept};
  }
  return {};
}

Storage storageOf(const Program &P, StringRef Class) {
  NameSet Seen;
  return storageOf(P, Class, Seen);
}

NameSet ownersOf(const Program &P, StringRef Class, bool Outright) {
  return closure<StringRef>(Class, [&](StringRef Held, NameSet &Found) {
    if (P.Classes.isObject(Held)) {
      for (At<op::Create> Made : P.about<op::Create>(instance(Held)))
        for (Flow Store : flowsFrom(P, Made->Site))
          if (const Reference *Member = P.referenceOf(Store->Into);
              Member && Member->IsProperty)
            Found.insert(Member->Owner);
      return;
    }
    NameSet Related = P.Classes.ancestors(Held);
    Related.insert_range(P.Classes.descendants(Held));
    for (StringRef As : Related)
      for (const Reference *Member : P.referencesTo(As))
        if (Member->Kind == Reference::Part && !Member->IsGlobal &&
            (!Outright || Member->isOwnedPart()))
          Found.insert(Member->Owner);
  });
}

Answer pointsAtOwner(const Program &P, const Reference &Back) {
  if (Back.IsGlobal || P.Classes.isA(Back.Owner, "AActor"))
    return Answer::No;
  auto IsAmong = [&](const NameSet &Owners, StringRef Class) {
    return llvm::any_of(llvm::drop_begin(Owners), [&](StringRef Owner) {
      return P.Classes.areRelated(Owner, Class);
    });
  };
  NameSet Outright = ownersOf(P, Back.Owner, true),
          All = ownersOf(P, Back.Owner);
  Answer Result = Answer::Yes;
  auto IsOwner = [&](Flow One) {
    // A thread runs on while its owner ends, unless that waits for it.
    if (One->From.is(Node::Instance) &&
        P.Classes.isA(Back.Owner, "FRunnable") &&
        !joinsWorker(P, One->From.Name)) {
      Result = Answer::No;
      return true;
    }
    if (One->From.is(Node::Instance) && IsAmong(Outright, One->From.Name))
      return true;
    // Others may keep what it shares out, or what it only points at.
    StringRef Giver = One->From.is(Node::Instance)     ? One->From.Name
                      : One->Origin == op::Flow::Whole ? One.In->Class
                                                       : "";
    bool Seems =
        !Giver.empty() &&
        (IsAmong(All, Giver) || Giver == Back.Owner ||
         llvm::any_of(P.about<op::Keep>(instance(Back.Owner)),
                      [&](At<op::Keep> Made) {
                        return Made.In->Class == Giver &&
                               (Made->How == op::Keep::InSmartPointer ||
                                joinsWorker(P, Giver));
                      }));
    if (Seems)
      Result = std::min(Result, Answer::Unknown);
    return Seems;
  };
  Node Holder = variable(Back.Name);
  if (onlyTakes(P, Holder, IsOwner))
    return Result;
  // Nothing in sight says which object of the owner's class it is given.
  return !Back.IsContainer && All.contains(Back.Target) &&
                 Back.Target != Back.Owner &&
                 !findOrigin(P, Holder,
                             [&](Flow One) {
                               return One->From.is(Node::Variable) ||
                                      One->From.is(Node::Site);
                             })
             ? Answer::Unknown
             : Answer::No;
}

bool isGivenItsActor(const Program &P, const Reference &Back) {
  return P.Classes.isA(Back.Owner, "UActorComponent") && !Back.IsContainer &&
         P.Classes.isA(Back.Target, "AActor") &&
         findOrigin(P, variable(Back.Name), [&](Flow One) {
           return One->From.is(Node::Instance) &&
                  P.Classes.areRelated(One->From.Name, Back.Target);
         });
}

} // namespace clang::uegc
