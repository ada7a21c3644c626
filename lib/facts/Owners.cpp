//===- Owners.cpp - What the owner of a holder keeps for it ---------------===//

#include "facts/Owners.h"
#include "facts/CallGraph.h"
#include "facts/Endings.h"
#include "facts/Values.h"

namespace clang::uegc {

Owners::Owners(const Program &P, StringRef Member, StringRef Class)
    : P(P), Member(Member), Class(Class),
      Holders(P.derivesFrom(Class, "UObject") ? P.ancestors(Class)
                                              : holdersOf(P, Class)) {}

bool Owners::arePointedAt(StringRef Pointee) const {
  NameSet Origins = originsOf(P, Member);
  return any([&](StringRef Holder) {
    return P.derivesFrom(Holder, "UObject") && P.areRelated(Holder, Pointee) &&
           (Holder == Pointee || Origins.contains((Holder + "#this").str()));
  });
}

/// Whether \p Node is a UPROPERTY of an owner. An actor or a component can be
/// destroyed under one.
bool Owners::keepIn(StringRef Node) const {
  Facts Parts = P.bySubject(Fact::Member, Node);
  return !Parts.empty() && llvm::all_of(Parts, [&](const Fact *Kept) {
    return Kept->has(Fact::Reflected) && Kept->has(Fact::Raw) &&
           Holders.contains(Kept->Owner) &&
           P.derivesFrom(Kept->Owner, "UObject") &&
           !P.isActorOrComponent(Kept->Object);
  });
}

bool Owners::keepAll() const {
  return onlyTakes(P, Member, "", [&](StringRef From, StringRef In) {
    StringRef Maker = From;
    if (!Maker.consume_back("#this"))
      return isRooted(P, From, In) || keepIn(From);
    return Holders.contains(Maker) ||
           llvm::any_of(P.bySubject(Fact::Kept, Class), [&](const Fact *Made) {
             return scopeOf(outermost(Made->Owner)) == Maker &&
                    (Made->has(Fact::Owning) || joinsWorker(P, Maker));
           });
  });
}

bool Owners::lendTheirOwn() const {
  return onlyTakes(P, Member, "", [&](StringRef From, StringRef In) {
    const Fact *Kept = P.first(Fact::Member, From);
    if (!Kept)
      return Holders.contains(scopeOf(In)) &&
             llvm::any_of(P.bySubject(Fact::Flow, From), [](const Fact *Flow) {
               return Flow->has(Fact::Whole);
             });
    return Kept->has(Fact::Reflected) &&
           P.derivesFrom(Kept->Object, "UActorComponent") &&
           (Holders.contains(Kept->Owner) || scopeOf(In) == Kept->Owner);
  });
}

bool Owners::mirror() const {
  NameSet Ways = closure(Member, [&](StringRef Here, NameSet &Found) {
    if (Here == Member || isParameter(Here))
      for (const Fact *Flow : P.byObject(Fact::Flow, Here))
        Found.insert(Flow->Subject);
  });
  return llvm::any_of(llvm::drop_begin(Ways), [&](StringRef From) {
    return From != Immortal &&
           llvm::any_of(P.bySubject(Fact::Flow, From), [&](const Fact *Copy) {
             return keepIn(Copy->Object) &&
                    llvm::any_of(P.bySubject(Fact::Flow, From),
                                 [&](const Fact *Way) {
                                   return Way->Owner == Copy->Owner &&
                                          Ways.contains(Way->Object);
                                 });
           });
  });
}

} // namespace clang::uegc
