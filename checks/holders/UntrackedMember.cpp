//===- UntrackedMember.cpp - uegc-untracked-member ------------------------===//

#include "analysis/Holders.h"
#include "analysis/Rewrites.h"
#include "driver/Check.h"
#include "facts/Exposure.h"
#include "facts/Values.h"

namespace clang::uegc {
namespace {

class UntrackedMember : public Check {
  void examine(Unit &U) const override {
    for (const FieldDecl *Member : U.Members) {
      const CXXRecordDecl *Owner = ownerOf(*Member);
      if (U.Types.isReflected(Owner) && isUnreflectedReference(U, *Member) &&
          !hasCollector(U, Owner))
        diagnose(U, *Member);
    }
  }

  static void diagnose(Unit &U, const FieldDecl &Member) {
    Draft D = reportUntracked(U, Member).ask(
        Member.getAccess() == AS_private ? "private" : "");
    std::string Problem =
        ("'" + nameOf(&Member) +
         "' is not a UPROPERTY, so the collector can free its '" +
         U.shapeOf(Member).RawLeaf->ClassName + "' and leave it dangling; ")
            .str();
    if (holdsWorld(U, U.shapeOf(Member))) {
      D.say(Problem + "make it a TWeakObjectPtr, since a UPROPERTY would keep "
                      "the map loaded");
    } else if (std::string Where = propertyObstacle(U, Member);
               !Where.empty()) {
      D.say(Problem + "UHT allows no UPROPERTY " + Where +
            ", so use weak pointers, report it in AddReferencedObjects, or "
            "give it a form that UHT takes");
    } else {
      D.say(Problem + "add UPROPERTY(Transient), or make it a TWeakObjectPtr "
                      "if it only observes");
      SmallVector<MaybeEdit, 2> Edits{
          annotate(U, Member, "UPROPERTY(Transient)")};
      if (U.hasObjectPtr())
        Edits.append(toObjectPtr(U, Member));
      D.fix(Edits);
    }
  }

  bool confirm(const Program &P, Draft D) const override {
    if (!isUntracked(P, D))
      return false;
    if (D->Fix.size() > 1 && P.first(Fact::Brittle, D->Question[0]))
      D->Fix.resize(1);
    if (onlyTakesRooted(P, D->Question[0]))
      D.note(D->Loc, "ConstructorHelpers keeps its asset loaded, until the "
                     "editor deletes or replaces it");
    // Other modules may use any other member.
    D.strictIf(!D->Question[1].empty() && isScratch(P, D->Question[0]));
    return true;
  }
};

const RegisterCheck<UntrackedMember> Entry("uegc-untracked-member");

} // namespace
} // namespace clang::uegc
