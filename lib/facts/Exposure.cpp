//===- Exposure.cpp - How likely an untracked pointer is to dangle --------===//

#include "facts/Exposure.h"
#include "facts/CallGraph.h"
#include "facts/Endings.h"
#include "facts/Values.h"
#include "project/FileRole.h"

namespace clang::uegc {

/// \p Node, and the parameters and results that lead to it from other holders.
/// What only tests give it is left out.
static NameSet waysInto(const Program &P, StringRef Node) {
  return closure(Node, [&](StringRef Here, NameSet &Found) {
    for (const Fact *Flow : P.byObject(Fact::Flow, Here))
      if (!isTestPath(Flow->Loc.File) &&
          (!P.first(Fact::Member, Flow->Subject) ||
           Flow->Subject.contains("FArguments::")))
        Found.insert(Flow->Subject);
  });
}

Provenance provenanceOf(const Program &P, StringRef Node) {
  Provenance Result;
  for (StringRef Here : waysInto(P, Node)) {
    Facts Flows = P.byObject(Fact::Flow, Here);
    for (const Fact *Flow : Flows) {
      Result.IsMade |= Flow->has(Fact::Made);
      Result.IsLoaded |= Flow->has(Fact::Loaded);
    }
    Result.IsUnknown |=
        Flows.empty() && (isParameter(Here) || Here.ends_with("#this") ||
                          P.first(Fact::Member, Here) != nullptr);
  }
  return Result;
}

/// The flags of all uses of \p Node together.
static uint32_t usesOf(const Program &P, StringRef Node) {
  uint32_t Flags = 0;
  for (const Fact *Use : P.bySubject(Fact::Used, Node))
    Flags |= Use->Flags;
  return Flags;
}

bool staysEmpty(const Program &P, StringRef Node) {
  uint32_t Uses = usesOf(P, Node);
  return (Uses & (Fact::Followed | Fact::Compared)) &&
         !(Uses & Fact::Indirect) && P.byObject(Fact::Flow, Node).empty();
}

bool isScratch(const Program &P, StringRef Node) {
  bool IsUsed = false;
  for (const Fact *Use : P.bySubject(Fact::Used, Node)) {
    const Fact *In = P.first(Fact::Function, Use->Owner);
    if (Use->has(Fact::Stale) && !everyCallerGuards(P, Use->Owner, Node))
      return false;
    // What a constructor sets up is for later, and for derived classes.
    IsUsed |= Use->has(Fact::Followed) && In && !In->has(Fact::Constructor);
  }
  Provenance From = provenanceOf(P, Node);
  return IsUsed && !From.IsMade && !From.IsLoaded;
}

bool isOnlyCompared(const Program &P, StringRef Node) {
  return (usesOf(P, Node) & (Fact::Compared | Fact::Followed)) ==
         Fact::Compared;
}

bool isKeptUpIndex(const Program &P, StringRef Node) {
  return isOnlyCompared(P, Node) &&
         llvm::any_of(P.bySubject(Fact::Ended, Node), [](const Fact *End) {
           return End->Object.contains("Remove") && dropsReference(End) &&
                  !End->has(Fact::Indirect);
         });
}

/// Whether \p Stores are all in the constructor and the destructor of a class
/// that only lives on the stack.
static bool areInGuard(const Program &P, const Facts &Stores) {
  auto Restores = [&](const Fact *Store) {
    return P.isFunction(Store->Owner, Fact::Destructor);
  };
  auto IsInGuard = [&](const Fact *Store) {
    const Fact *In = P.first(Fact::Function, Store->Owner);
    return In && In->has(Fact::Constructor | Fact::Destructor) &&
           In->Object != scopeOf(Store->Object) &&
           !P.derivesFrom(In->Object, "UObject") && !storageOf(P, In->Object);
  };
  return llvm::any_of(Stores, Restores) && llvm::all_of(Stores, IsInGuard);
}

bool isScoped(const Program &P, StringRef Node) {
  Facts Stores = P.byObject(Fact::Flow, Node);
  if (areInGuard(P, Stores))
    return true;
  return !Stores.empty() && llvm::all_of(Stores, [&](const Fact *Store) {
    return llvm::any_of(P.bySubject(Fact::Ended, Node), [&](const Fact *End) {
      return End->Owner == Store->Owner &&
             isOneOf(End->Object, {"nullptr", "Empty", "Reset"}) &&
             End->Loc.Line > Store->Loc.Line && !End->has(Fact::Conditional);
    });
  });
}

bool holdsTypes(const Program &P, StringRef Node) {
  Facts Parts = P.bySubject(Fact::Member, Node);
  llvm::erase_if(Parts, [](const Fact *Part) { return !Part->has(Fact::Raw); });
  return !Parts.empty() && llvm::all_of(Parts, [&](const Fact *Part) {
    return P.derivesFrom(Part->Object, "UField");
  });
}

bool holdsNativeTypes(const Program &P, StringRef Node) {
  if (!holdsTypes(P, Node))
    return false;
  Provenance From = provenanceOf(P, Node);
  return (From.isBorrowed() || (isOnlyCompared(P, Node) && !From.IsLoaded)) &&
         !waysInto(P, Node).contains(FoundAsset);
}

bool hasIdleStructs(const Program &P, StringRef Node) {
  Facts References;
  closure(Node, [&](StringRef Here, NameSet &Found) {
    for (const Fact *Part : P.bySubject(Fact::Member, Here))
      if (Part->has(Fact::Raw))
        References.push_back(Part);
      else if (Part->has(Fact::ByValue))
        for (const Fact *Inner : P.byOwner(Fact::Member, Part->Object))
          if (Inner->has(Fact::Reflected))
            Found.insert(Inner->Subject);
  });
  return !References.empty() && llvm::all_of(References, [&](const Fact *Part) {
    return Part->Subject != Node && !Part->has(Fact::Settable) &&
           P.first(Fact::Ended, Part->Subject) &&
           P.byObject(Fact::Flow, Part->Subject).empty();
  });
}

bool isThrownAway(const Program &P, StringRef Class) {
  Facts Made;
  for (StringRef Derived : P.descendants(Class))
    Made.append(P.byObject(Fact::Created, Derived));
  return !Made.empty() && !P.isActorOrComponent(Class) &&
         llvm::all_of(Made, [&](const Fact *New) {
           return P.first(Fact::Ended, New->Subject) &&
                  !P.first(Fact::Flow, New->Subject);
         });
}

bool isOwnedByLocals(const Program &P, StringRef Class) {
  bool Lasts = false;
  NameSet Owners = closure(Class, [&](StringRef Held, NameSet &Found) {
    bool HasOwner = false;
    for (const Fact *Member : P.byObject(Fact::Member, Held))
      if (Member->has(Fact::ByValue | Fact::Owning | Fact::Indirect)) {
        HasOwner = true;
        Lasts |= Member->has(Fact::Global);
        Found.insert(Member->Owner);
      }
    Facts Kept = P.bySubject(Fact::Kept, Held);
    std::string Constructor =
        (Held + "::" + unqualified(displayName(Held))).str();
    // Whoever knows its base may keep it.
    Lasts |= P.ancestors(Held).size() > 1 || P.descendants(Held).size() > 1 ||
             (HasOwner ? llvm::any_of(Kept,
                                      [](const Fact *How) {
                                        return !How->has(Fact::Owning);
                                      })
                       : !Kept.empty() || callsTo(P, Constructor).empty());
  });
  return Owners.size() > 1 && !Lasts;
}

bool seemsToTakeRooted(const Program &P, StringRef Node) {
  bool TakesRooted = false;
  return onlyTakes(P, Node, "",
                   [&](StringRef From, StringRef In) {
                     if (From != Immortal && From != FoundAsset &&
                         isRooted(P, From, In))
                       return TakesRooted = true;
                     return isParameter(From) &&
                            P.byObject(Fact::Flow, From).empty();
                   }) &&
         TakesRooted;
}

bool hasTwin(const Program &P, StringRef Node) {
  Facts Parts = P.bySubject(Fact::Member, Node);
  Facts Stores = P.byObject(Fact::Flow, Node);
  // It may be in the same class, or in the values of a map that Node is.
  NameSet Classes;
  for (const Fact *Part : Parts)
    Classes.insert(Part->has(Fact::ByValue) ? Part->Object : Part->Owner);
  auto IsTwin = [&](StringRef Other, uint32_t Kinds) {
    const Fact *Twin = P.first(Fact::Member, Other);
    return Twin && Other != Node && Twin->has(Kinds) &&
           !Twin->has(Fact::Global) && Classes.contains(Twin->Owner);
  };
  return !Stores.empty() && llvm::all_of(Stores, [&](const Fact *Store) {
    if (llvm::any_of(P.bySubject(Fact::Flow, Node), [&](const Fact *Copy) {
          return Copy->Owner == Store->Owner &&
                 IsTwin(Copy->Object, Fact::Strong);
        }))
      return true;
    NameSet Beside =
        closure(Store->Subject, [&](StringRef Here, NameSet &Found) {
          for (const Fact *Flow : P.bySubject(Fact::Flow, Here))
            if (Flow->Object != Node && !P.first(Fact::Member, Here) &&
                (Here != Store->Subject || Flow->Owner == Store->Owner))
              Found.insert(Flow->Object);
        });
    return llvm::any_of(Beside, [&](StringRef Other) {
      return IsTwin(Other, Fact::Weak | Fact::Strong);
    });
  });
}

} // namespace clang::uegc
