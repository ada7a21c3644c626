//===- UntrackedHolder.cpp - uegc-untracked-holder ------------------------===//

#include "analysis/Holders.h"
#include "driver/Check.h"
#include "facts/Endings.h"
#include "facts/Exposure.h"
#include "facts/Owners.h"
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

  /// Whether the code in sight suggests that the object outlasts its use.
  static bool seemsSafe(const Program &P, const Draft &D,
                        const Owners &Around) {
    StringRef Member = D->Question[Variable];
    if (Around.mirror() || seemsToTakeRooted(P, Member) ||
        isOwnedByLocals(P, D->Question[InClass]))
      return true;
    Provenance From = provenanceOf(P, Member);
    if (From.IsMade)
      return false;
    if (isScratch(P, Member) || isScoped(P, Member) || Around.lendTheirOwn() ||
        isKeptUpIndex(P, Member) || hasIdleStructs(P, Member))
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
           Around.any(
               [&](StringRef Holder) { return watchesEndings(P, Holder); });
  }

  bool confirm(const Program &P, Draft D) const override {
    StringRef Member = D->Question[Variable];
    StringRef Class = D->Question[InClass];
    const Fact *Storage = storageOf(P, Class);
    if ((!Storage && !P.has(Class, ClassTrait::KeptByEngine)) ||
        !isUntracked(P, D))
      return false;
    Owners Around(P, Member, Class);
    // UHT knows a plain struct in a UPROPERTY from its NoExport twin.
    if (Around.arePointedAt(D->Question[Pointee]) || Around.keepAll() ||
        (Storage && Storage->Kind == Fact::Member &&
         (Storage->has(Fact::Reflected) ||
          isClearedOnDeath(P, Storage->Subject))) ||
        Around.any([&](StringRef Holder) {
          return P.has(Holder, ClassTrait::Managed);
        }))
      return false;
    D.strictIf(seemsSafe(P, D, Around));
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
