//===- UntrackedGlobal.cpp - uegc-untracked-global ------------------------===//

#include "analysis/Holders.h"
#include "driver/Check.h"
#include "facts/Exposure.h"
#include "project/FileRole.h"

namespace clang::uegc {
namespace {

class UntrackedGlobal : public Check {
  enum QuestionPart : uint8_t {
    Variable,
    MayBeElsewhere,
    MayBeDefault,
    IsTable
  };
  void examine(Unit &U) const override {
    if (isTestCode(U.file()))
      return;
    for (const VarDecl *Global : U.Globals) {
      const Shape &Held = U.shapeOf(*Global);
      const Shape *Leaf = Held.RawLeaf;
      const VarDecl *Earlier = Global->getPreviousDecl();
      if (!Leaf || U.Types.isInProject(Earlier) || Global->getQualifier())
        continue;
      bool IsShared = Global->isFileVarDecl() && !Global->isStaticDataMember();
      reportUntracked(U, *Global)
          .ask(IsShared || Global->hasExternalStorage() ? "elsewhere" : "")
          .ask(Held.isPointer() || (Held.Kind == Shape::Container &&
                                    !Global->isStaticLocal())
                   ? ""
                   : "default")
          .ask(Held.Kind == Shape::Container ? "table" : "")
          // A constant struct is most often a default or a sentinel.
          .strictIf(Held.Kind == Shape::Struct &&
                    Global->getType().isConstQualified())
          .say("the collector cannot see the " +
               Twine(IsShared ? "global '" : "static '") + nameOf(Global) +
               "', and can free its '" + Leaf->ClassName + "'");
    }
  }

  /// Whether the project defines it, and this is where it is first declared.
  static bool isFirstDeclaration(const Program &P, const Draft &D) {
    Facts Declarations = P.bySubject(Fact::Member, D->Question[Variable]);
    const auto *InHeader = llvm::find_if(Declarations, [](const Fact *F) {
      return kindOfFile(F->Loc.File) == FileKind::Header;
    });
    const Fact *Defined = P.first(Fact::Defined, D->Question[Variable]);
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
        return End->Owner == Store->Owner &&
               isOneOf(End->Object, {"nullptr", "Empty", "Reset"}) &&
               End->Loc.Line > Store->Loc.Line && !End->has(Fact::Conditional);
      });
    });
  }

  /// Whether it is a table of types that is only searched, or of which none is
  /// shown to be an asset's.
  static bool isTypeTable(const Program &P, StringRef Node) {
    return (provenanceOf(P, Node).isBorrowed() || isOnlyCompared(P, Node)) &&
           llvm::all_of(P.bySubject(Fact::Member, Node), [&](const Fact *Part) {
             return !Part->has(Fact::Raw) ||
                    P.derivesFrom(Part->Object, "UField");
           });
  }

  bool confirm(const Program &P, Draft D) const override {
    StringRef Node = D->Question[Variable];
    if ((!D->Question[MayBeElsewhere].empty() && !isFirstDeclaration(P, D)) ||
        !isUntracked(P, D) || isScoped(P, Node))
      return false;
    D.strictIf(isScratch(P, Node) ||
               (D->Question[IsTable].empty() && isOnlyCompared(P, Node) &&
                !provenanceOf(P, Node).IsMade) ||
               (!D->Question[MayBeDefault].empty() && staysEmpty(P, Node)) ||
               (!D->Question[IsTable].empty() && isTypeTable(P, Node)));
    D.say(D->Message + "; " + remedyWithoutReflection(P, Node));
    return true;
  }
};

const RegisterCheck<UntrackedGlobal> Entry("uegc-untracked-global");

} // namespace
} // namespace clang::uegc
