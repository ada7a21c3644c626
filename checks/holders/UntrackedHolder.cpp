//===- UntrackedHolder.cpp - uegc-untracked-holder ------------------------===//

#include "analysis/Holders.h"
#include "driver/Check.h"
#include "facts/CallGraph.h"
#include "facts/Endings.h"
#include "facts/Exposure.h"
#include "facts/Values.h"
#include "project/FileRole.h"

namespace clang::uegc {
namespace {

class UntrackedHolder : public Check {
  enum QuestionPart : uint8_t {
    Variable,
    InClass,
    Pointee,
    IsStruct,
    InEditor
  };
  void examine(Unit &U) const override {
    if (isTestCode(U.file()))
      return;
    for (const FieldDecl *Member : U.Members) {
      const CXXRecordDecl *Owner = ownerOf(*Member);
      if (!isUnreflectedReference(U, *Member) || U.Types.isReflected(Owner) ||
          hasCollector(U, Owner) || nameOf(Owner) == "FArguments")
        continue;
      const Shape &Held = U.shapeOf(*Member);
      reportUntracked(U, *Member)
          .ask(U.Types.key(Owner))
          .ask(Held.isLeaf() ? Held.ClassName : "")
          .ask(Held.Kind == Shape::Container || Held.isPointer() ? ""
                                                                 : "struct")
          .ask(isEditorCode(U.file()) ? "editor" : "")
          .say("the collector cannot see '" + nameOf(Member) +
               "', and can free its '" + Held.RawLeaf->ClassName +
               "': UPROPERTY does nothing in '" +
               unqualified(displayName(U.Types.key(Owner))) +
               "', which is not reflected");
    }
  }

  /// The engine ends these in step with the objects that they point at.
  static bool isManaged(const Program &P, StringRef Class) {
    return llvm::any_of(P.ancestors(Class), [](StringRef Base) {
      return Base.ends_with("SceneProxy") ||
             Base.ends_with("ConnectionDrawingPolicy") ||
             isOneOf(Base, {"FAutomationTestBase", "IAutomationLatentCommand",
                            "FAnimInstanceProxy", "FTextureResource"});
    });
  }

  static bool pointsAtOwner(const Program &P, StringRef Member,
                            StringRef Pointee, const NameSet &Holders) {
    NameSet Origins = originsOf(P, Member);
    return llvm::any_of(Holders, [&](StringRef Holder) {
      return P.derivesFrom(Holder, "UObject") &&
             P.areRelated(Holder, Pointee) &&
             (Holder == Pointee || Origins.contains((Holder + "#this").str()));
    });
  }

  /// Whether \p Member only takes what lives as long as the holder: the object
  /// that shares it out, or what an owner keeps in a UPROPERTY.
  static bool isKeptByOwner(const Program &P, StringRef Member, StringRef Class,
                            const NameSet &Holders) {
    return onlyTakes(P, Member, "", [&](StringRef From, StringRef In) {
      if (StringRef Maker = From; Maker.consume_back("#this"))
        return Holders.contains(Maker) ||
               llvm::any_of(
                   P.bySubject(Fact::Kept, Class), [&](const Fact *Made) {
                     return scopeOf(outermost(Made->Owner)) == Maker &&
                            (Made->has(Fact::Owning) || joinsWorker(P, Maker));
                   });
      // An actor or a component can be destroyed under its UPROPERTY.
      const Fact *Kept = P.first(Fact::Member, From);
      return isRooted(P, From, In) ||
             (Kept && Kept->has(Fact::Reflected) && Kept->has(Fact::Raw) &&
              Holders.contains(Kept->Owner) &&
              P.derivesFrom(Kept->Owner, "UObject") &&
              !P.isActorOrComponent(Kept->Object));
    });
  }

  /// Whether \p Member only takes components that the class which makes or
  /// stores its holder has in a UPROPERTY.
  static bool isOwnersComponent(const Program &P, StringRef Member,
                                const NameSet &Holders) {
    return onlyTakes(P, Member, "", [&](StringRef From, StringRef In) {
      const Fact *Kept = P.first(Fact::Member, From);
      return Kept && Kept->has(Fact::Reflected) &&
             P.derivesFrom(Kept->Object, "UActorComponent") &&
             (Holders.contains(Kept->Owner) || scopeOf(In) == Kept->Owner);
    });
  }

  /// Whether the code in sight suggests that the object outlasts its use.
  static bool seemsSafe(const Program &P, const Draft &D,
                        const NameSet &Holders) {
    StringRef Member = D->Question[Variable];
    Provenance From = provenanceOf(P, Member);
    if (From.IsMade)
      return false;
    if (isScratch(P, Member) || isOwnersComponent(P, Member, Holders))
      return true;
    if (D->Question[IsStruct].empty()
            ? isOnlyCompared(P, Member) && !D->Question[Pointee].empty()
            : staysEmpty(P, Member))
      return true;
    // A map takes its parts along when it ends, whoever else holds them.
    bool IsInMap =
        llvm::any_of(P.bySubject(Fact::Member, Member), [&](const Fact *Part) {
          return Part->has(Fact::Raw) &&
                 (P.isPartOfMap(Part->Object) ||
                  (Part->Object == "UObject" && D->Question[IsStruct].empty()));
        });
    // The user can delete any asset of a list that the editor has loaded.
    bool EditorKeeps = !D->Question[InEditor].empty() &&
                       !(From.IsLoaded && D->Question[Pointee].empty());
    return (!IsInMap && (From.isBorrowed() || EditorKeeps)) ||
           llvm::any_of(Holders, [&](StringRef Holder) {
             return watchesEndings(P, Holder);
           });
  }

  bool confirm(const Program &P, Draft D) const override {
    StringRef Member = D->Question[Variable];
    StringRef Class = D->Question[InClass];
    const Fact *Storage = storageOf(P, Class);
    if ((!Storage && !isKeptByEngine(P, Class)) || isManaged(P, Class) ||
        !isUntracked(P, D))
      return false;
    NameSet Holders = holdersOf(P, Class);
    // UHT knows a plain struct in a UPROPERTY from its NoExport twin.
    if (pointsAtOwner(P, Member, D->Question[Pointee], Holders) ||
        isKeptByOwner(P, Member, Class, Holders) ||
        (Storage && Storage->Kind == Fact::Member &&
         (Storage->has(Fact::Reflected) ||
          isClearedOnDeath(P, Storage->Subject))) ||
        llvm::any_of(Holders,
                     [&](StringRef Holder) { return isManaged(P, Holder); }))
      return false;
    D.strictIf(seemsSafe(P, D, Holders));
    D.say(D->Message + "; " + remedyWithoutReflection(P, Member));
    if (Storage && Storage->Kind == Fact::Member)
      D.note(Storage->Loc, "'" + displayName(Storage->Object) +
                               "' is stored in '" +
                               displayName(Storage->Subject) + "'");
    else if (Storage)
      D.note(Storage->Loc, "'" + displayName(Storage->Subject) + "' " +
                               Storage->Object + " here");
    return true;
  }
};

const RegisterCheck<UntrackedHolder> Entry("uegc-untracked-holder");

} // namespace
} // namespace clang::uegc
