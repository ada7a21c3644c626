//===- UntrackedGlobal.cpp - uegc-untracked-global ------------------------===//

#include "analysis/Holders.h"
#include "driver/Check.h"

namespace clang::uegc {
namespace {

class UntrackedGlobal : public Check {
  void examine(Unit &U) const override {
    if (isTestCode(U.file()))
      return;
    for (const VarDecl *Global : U.Globals) {
      const Shape *Leaf = U.shapeOf(*Global).RawLeaf;
      const VarDecl *Earlier = Global->getPreviousDecl();
      if (!Leaf || U.Types.isInProject(Earlier) || Global->getQualifier())
        continue;
      bool IsShared = Global->isFileVarDecl() && !Global->isStaticDataMember();
      reportUntracked(U, *Global)
          .ask(IsShared || Global->hasExternalStorage()
                   ? "may be declared elsewhere"
                   : "")
          .say("the collector cannot see the " +
               Twine(IsShared ? "global '" : "static '") + nameOf(Global) +
               "', and can free its '" + Leaf->ClassName + "'");
    }
  }

  /// Whether the project defines it, and this is where it is first declared.
  static bool isFirstDeclaration(const Program &P, const Draft &D) {
    Facts Declarations = P.bySubject(Fact::Member, D->Question[0]);
    const auto *InHeader = llvm::find_if(Declarations, [](const Fact *F) {
      return kindOfFile(F->Loc.File) == FileKind::Header;
    });
    const Fact *Defined = P.first(Fact::Defined, D->Question[0]);
    return Defined &&
           (InHeader == Declarations.end() ? Defined : *InHeader)->Loc.File ==
               D->Loc.File;
  }

  bool confirm(const Program &P, Draft D) const override {
    if ((!D->Question[1].empty() && !isFirstDeclaration(P, D)) ||
        !isUntracked(P, D))
      return false;
    D.say(D->Message + "; " + remedyWithoutReflection(P, D->Question[0]));
    return true;
  }
};

const RegisterCheck<UntrackedGlobal> Entry("uegc-untracked-global");

} // namespace
} // namespace clang::uegc
