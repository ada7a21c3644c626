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

  /// Whether it only carries a value through a call: each function that sets it
  /// also clears it.
  static bool isScoped(const Program &P, StringRef Node) {
    Facts Stores = P.byObject(Fact::Flow, Node);
    return !Stores.empty() && llvm::all_of(Stores, [&](const Fact *Store) {
      return llvm::any_of(P.bySubject(Fact::Ended, Node), [&](const Fact *End) {
        return End->Owner == Store->Owner && End->Object == "nullptr" &&
               End->Loc.Line > Store->Loc.Line && !End->has(Fact::Conditional);
      });
    });
  }

  bool confirm(const Program &P, Draft D) const override {
    if ((!D->Question[1].empty() && !isFirstDeclaration(P, D)) ||
        !isUntracked(P, D) || isScoped(P, D->Question[0]))
      return false;
    D.say(D->Message + "; " + remedyWithoutReflection(P, D->Question[0]));
    return true;
  }
};

const RegisterCheck<UntrackedGlobal> Entry("uegc-untracked-global");

} // namespace
} // namespace clang::uegc
