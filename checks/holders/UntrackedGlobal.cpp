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
          .strictIf(isFallback(U, *Global))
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

  /// Whether \p Global is only there for a function to return a reference when
  /// it has no other.
  static bool isFallback(Unit &U, const VarDecl &Global) {
    const Function *F =
        U.ByDecl.lookup(dyn_cast<Decl>(Global.getDeclContext()));
    if (!F || F->Returns.size() < 2 ||
        (Global.hasInit() && !Global.isDirectInit()))
      return false;
    auto Names = [&](const Expr *E) { return variableOf(E) == &Global; };
    return llvm::count_if(F->Exprs, Names) == 1 &&
           llvm::any_of(F->Returns, [&](const ReturnStmt *Return) {
             return Names(Return->getRetValue());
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
               (!D->Question[IsTable].empty() &&
                (holdsNativeTypes(P, Node) || isKeptUpIndex(P, Node) ||
                 (holdsTypes(P, Node) && isOnlyCompared(P, Node)))));
    D.say(D->Message + "; " + remedyWithoutReflection(P, Node));
    return true;
  }
};

const RegisterCheck<UntrackedGlobal> Entry("uegc-untracked-global");

} // namespace
} // namespace clang::uegc
