//===- UntrackedHolder.cpp - uegc-untracked-holder ------------------------===//

#include "analysis/Holders.h"
#include "driver/Check.h"
#include "facts/Values.h"

namespace clang::uegc {
namespace {

class UntrackedHolder : public Check {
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
          .say("the collector cannot see '" + nameOf(Member) +
               "', and can free its '" + Held.RawLeaf->ClassName +
               "': UPROPERTY does nothing in '" +
               unqualified(displayName(U.Types.key(Owner))) +
               "', which is not reflected");
    }
  }

  static bool isTestCode(const SourceFile &File) {
    return StringRef(File.Name).contains("/Tests/") ||
           llvm::any_of(File.Lexical.Uses, [](const NameUse &Use) {
             return Use.Path.back().ends_with("_AUTOMATION_TEST") ||
                    Use.Path.back().contains("LATENT_AUTOMATION_COMMAND");
           });
  }

  /// The engine ends these in step with the objects that they point at.
  static bool isManaged(const Program &P, StringRef Class) {
    return llvm::any_of(P.ancestors(Class), [](StringRef Base) {
      return Base.ends_with("SceneProxy") ||
             Base.ends_with("ConnectionDrawingPolicy") ||
             isOneOf(Base, {"FAutomationTestBase", "IAutomationLatentCommand",
                            "FAnimInstanceProxy"});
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

  bool confirm(const Program &P, Draft D) const override {
    StringRef Member = D->Question[0];
    StringRef Class = D->Question[1];
    const Fact *Storage = storageOf(P, Class);
    if ((!Storage && !isKeptByEngine(P, Class)) || isManaged(P, Class) ||
        !isUntracked(P, D))
      return false;
    NameSet Holders = holdersOf(P, Class);
    if (pointsAtOwner(P, Member, D->Question[2], Holders) ||
        (Storage &&
         Storage->has(Fact::Reflected)) || // UHT knows it from a NoExport twin.
        llvm::any_of(Holders,
                     [&](StringRef Holder) { return isManaged(P, Holder); }))
      return false;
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
