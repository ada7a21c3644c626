//===- UntrackedSigns.cpp - Signs that a stored pointer is safe -----------===//

#include "check/Untracked.h"
#include "program/CallGraph.h"
#include "program/Effects.h"
#include "program/Keepers.h"
#include "program/Owners.h"
#include "program/Sharing.h"
#include "project/Paths.h"

namespace clang::uegc {

using Uses = SmallVector<At<op::Use>, 4>;

static bool isMadeOrLoaded(Flow One) {
  return One->Origin == op::Flow::Made || One->Origin == op::Flow::Loaded;
}

static bool isScratch(const Program &P, Node Holder, const Uses &All) {
  // What a constructor sets up is for later, and for derived classes.
  return llvm::any_of(All,
                      [](At<op::Use> Use) {
                        return Use->reachesObject() &&
                               Use.In->Kind != Body::Constructor;
                      }) &&
         llvm::all_of(All,
                      [&](At<op::Use> Use) {
                        return !Use->reachesObject() ||
                               isAlwaysKnown(P, *Use.In, *Use.Is, Use->At,
                                             Known::Set) != Answer::No;
                      }) &&
         !findOrigin(P, Holder, isMadeOrLoaded);
}

/// Whether each function that sets it also clears it, or a scope guard sets and
/// restores it.
static bool onlyCarriesThroughCall(const Program &P, const Reference &Held) {
  Flows Stores = flowsInto(P, variable(Held.Name));
  auto IsInGuard = [&](Flow Store) {
    const Body &In = *Store.In;
    return (In.Kind == Body::Constructor || In.Kind == Body::Destructor) &&
           In.Class != Held.Owner && !P.Classes.isObject(In.Class) &&
           !storageOf(P, In.Class);
  };
  return !Stores.empty() && (llvm::all_of(Stores, isUndoneInCall) ||
                             (llvm::all_of(Stores, IsInGuard) &&
                              llvm::any_of(Stores, [](Flow Store) {
                                return Store.In->Kind == Body::Destructor;
                              })));
}

static bool staysEmpty(const Program &P, const Reference &Held,
                       const Uses &All) {
  Node Holder = variable(Held.Name);
  // A pointer that nothing in sight sets is there for other code to set, unless
  // it is a global that no header declares.
  bool IsPrivate =
      Held.IsGlobal &&
      llvm::none_of(P.referencesOf(Holder), [](const Reference *Declared) {
        return kindOfFile(Declared->Loc.File) == FileKind::Header;
      });
  return (Held.IsContainer || Held.Kind == Reference::Part ||
          Held.IsInEngineStruct || IsPrivate) &&
         !All.empty() &&
         llvm::none_of(All, [](At<op::Use> Use) { return Use->MayFill; }) &&
         flowsInto(P, Holder).empty();
}

static bool holdsNativeTypes(const Program &P, Node Holder) {
  Program::List<Reference> Parts = P.referencesOf(Holder);
  llvm::erase_if(
      Parts, [](const Reference *One) { return One->Kind != Reference::Raw; });
  return !Parts.empty() && !flowsInto(P, Holder).empty() &&
         llvm::all_of(Parts,
                      [&](const Reference *One) {
                        return P.Classes.isA(One->Target, "UField");
                      }) &&
         !findOrigin(P, Holder, [&](Flow One) {
           return isMadeOrLoaded(One) || One->From.is(Node::Asset) ||
                  (One->From.is(Node::Parameter) &&
                   flowsInto(P, One->From).empty());
         });
}

/// Whether a listener for the end of its own objects takes them out.
static bool isClearedOnEvent(const Program &P, Node Holder) {
  auto Ends = endsOf(P, Holder);
  llvm::erase_if(Ends, [](At<op::End> One) { return !One->drops(); });
  // A map that is cleared by its keys still has its values.
  if (Ends.empty() ||
      llvm::count_if(P.referencesOf(Holder), [](const Reference *One) {
        return One->Kind == Reference::Raw;
      }) > 1)
    return false;
  NodeSet Objects = originsOf(P, Holder);
  return llvm::any_of(P.all<op::Watch>(), [&](At<op::Watch> Event) {
    if (isOneOf(Event->Event, {"OnDestroyed", "OnEndPlay"}) &&
        llvm::none_of(originsOf(P, Event->Of),
                      [&](Node One) { return Objects.contains(One); }))
      return false;
    return isAnyIn(Ends, reachedFrom(P, Event->Callable.Name, Reach::Now));
  });
}

/// Whether only its object puts itself there, and takes itself out as it ends.
static bool isClearedByItsObject(const Program &P, const Reference &Held) {
  Node Holder = variable(Held.Name);
  return onlyTakes(
             P, Holder,
             [&](Flow One) { return One->From == instance(Held.Target); }) &&
         llvm::any_of(endsOf(P, Holder), [&](At<op::End> End) {
           return End->drops() &&
                  teardownOf(P, Held.Target, Reach::Now).contains(End.In->Name);
         });
}

/// Whether objects of the plain \p Class are owned by members, all of whose
/// classes lead back to locals: the pimpl of a scope guard, a tree that one
/// call builds.
static bool isOwnedByLocals(const Program &P, StringRef Class) {
  bool Lasts = false;
  NameSet Owners = closure<StringRef>(Class, [&](StringRef Held,
                                                 NameSet &Found) {
    bool HasOwner = false;
    for (const Reference *Member : P.referencesTo(Held)) {
      HasOwner = true;
      Lasts |= Member->IsGlobal;
      Found.insert(Member->Owner);
    }
    auto Kept = P.about<op::Keep>(instance(Held));
    // Whoever knows its base may keep it.
    Lasts |=
        P.Classes.ancestors(Held).size() > 1 ||
        P.Classes.descendants(Held).size() > 1 ||
        (HasOwner
             ? llvm::any_of(Kept,
                            [](At<op::Keep> One) {
                              return One->How != op::Keep::InSmartPointer;
                            })
             : !Kept.empty() ||
                   callsTo(P, (Held + "::" + shortName(Held)).str()).empty());
  });
  return Owners.size() > 1 && !Lasts;
}

/// Whether code outside the holder's class has to do with it at all.
static bool isInUse(const Program &P, const Reference &Held) {
  auto IsOutside = [&](auto One) { return One.In->Class != Held.Owner; };
  auto Uses = P.about<op::Use>(variable(Held.Name));
  return Uses.empty() || llvm::any_of(Uses, IsOutside) ||
         !P.referencesTo(Held.Owner).empty() ||
         llvm::any_of(P.methodsOf(Held.Owner), [&](const Body *Method) {
           return shortName(Method->Name) == shortName(Held.Owner) ||
                  llvm::any_of(callsTo(P, Method->Name), IsOutside);
         });
}

static bool weighHolder(const Program &P, const Draft &D,
                        const Reference &Held) {
  Storage Stored = storageOf(P, Held.Owner);
  Answer IsBack = pointsAtOwner(P, Held);
  // UHT knows a plain struct in a UPROPERTY from its NoExport twin.
  if (IsBack == Answer::Yes || (Stored.Member && Stored.Member->IsProperty))
    return false;
  D.sign(Sign::PointsAtOwner, IsBack == Answer::Unknown)
      .sign(Sign::OwnerIsBrief,
            (!Stored && isInUse(P, Held) &&
             !P.Classes.isA(Held.Owner, "FGCObject") &&
             !P.Classes.has(Held.Owner, ClassTrait::KeptByEngine)) ||
                isOwnedByLocals(P, Held.Owner))
      .sign(Sign::EndedByEngine,
            llvm::any_of(ownersOf(P, Held.Owner),
                         [&](StringRef Owner) {
                           return P.Classes.has(Owner, ClassTrait::Managed);
                         }))
      // Its manager drops an action with the target of its FLatentActionInfo.
      .sign(Sign::EndedByEngine,
            Held.IsInEngineStruct &&
                P.Classes.isA(Held.Owner, "FPendingLatentAction"))
      .sign(Sign::ClearedOnEvent,
            Stored.Member && isClearedOnEvent(P, variable(Stored.Member->Name)))
      .sign(Sign::InTest, Stored.Kept && isOnlyInTests(P, *Stored.Kept.In));
  return true;
}

bool weighSigns(const Program &P, const Draft &D, const Reference &Held) {
  Node Holder = variable(Held.Name);
  Answer IsShared = sharingOf(P, Held).Is;
  if (IsShared == Answer::Yes || onlyCarriesThroughCall(P, Held) ||
      (!Held.IsGlobal && !weighHolder(P, D, Held)))
    return false;
  Uses All = P.about<op::Use>(Holder);
  auto Has = [&](op::Use::HowTy How) {
    return llvm::any_of(All, [&](At<op::Use> Use) { return Use->How == How; });
  };
  // A stale key is harmless only if it is taken out again.
  bool IsOnlyCompared =
      Has(op::Use::Compared) && !Has(op::Use::Read) && !Has(op::Use::Lent) &&
      (!Held.IsContainer || P.Classes.isA(Held.Target, "UField") ||
       llvm::any_of(endsOf(P, Holder), [](At<op::End> End) {
         return End->How == op::End::Removes && !End->IsIndirect;
       }));
  D.sign(Sign::HeldElsewhere, IsShared == Answer::Unknown)
      .sign(Sign::RootedElsewhere, takesRooted(P, Holder) == Answer::Unknown)
      .sign(Sign::Lasts,
            !Held.IsContainer &&
                P.Classes.has(Held.Target, ClassTrait::LastsAsEngine))
      .sign(Sign::Scratch, isScratch(P, Holder, All))
      .sign(Sign::OnlyCompared,
            IsOnlyCompared && !findOrigin(P, Holder,
                                          [](Flow One) {
                                            return One->Origin ==
                                                   op::Flow::Made;
                                          }))
      .sign(Sign::StaysEmpty, staysEmpty(P, Held, All))
      .sign(Sign::NativeTypes, holdsNativeTypes(P, Holder))
      .sign(Sign::ClearedOnEvent,
            isClearedOnEvent(P, Holder) || isClearedByItsObject(P, Held))
      .sign(
          Sign::InTest, !All.empty() && llvm::all_of(All, [&](At<op::Use> Use) {
            return Use.In->Kind == Body::Initializer ||
                   isOnlyInTests(P, *Use.In);
          }) && llvm::any_of(All, [](At<op::Use> Use) {
            return Use.In->Kind != Body::Initializer;
          }));
  return true;
}

} // namespace clang::uegc
