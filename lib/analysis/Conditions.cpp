//===- Conditions.cpp - What a condition says -----------------------------===//

#include "analysis/Unit.h"

namespace clang::uegc {

bool isFromMacro(Unit &U, const Call &C, StringRef Macro) {
  if (C.Name == "__builtin_expect" || C.IsConstruction)
    return false;
  for (SourceLocation Loc = C.Whole->getEndLoc(); Loc.isMacroID();
       Loc = U.SM.getImmediateMacroCallerLoc(Loc))
    if (!U.SM.isMacroArgExpansion(Loc) &&
        Lexer::getImmediateMacroName(Loc, U.SM, U.AST.getLangOpts())
            .starts_with(Macro))
      return !U.Types.fileOf(U.SM.getSpellingLoc(Loc));
  return false;
}

static bool implies(Unit &U, const Expr *E, bool Holds, AtomTest Test,
                    unsigned Depth) {
  constexpr unsigned DeepestVariable = 3;
  if (!(E = strip(E)))
    return false;
  auto Part = [&](const Expr *Inner, bool Is) {
    return implies(U, Inner, Is, Test, Depth);
  };
  Operation Op = U.Read.operation(E);
  switch (Op.Kind) {
  case OO_Exclaim:
    return Part(Op.Left, !Holds);
  case OO_AmpAmp:
  case OO_PipePipe:
    return Holds == (Op.Kind == OO_AmpAmp)
               ? Part(Op.Left, Holds) || Part(Op.Right, Holds)
               : Part(Op.Left, Holds) && Part(Op.Right, Holds);
  case OO_Equal:
    return Part(Op.Left, Holds) || Part(Op.Right, Holds);
  case OO_EqualEqual:
  case OO_ExclaimEqual:
    for (auto [Value, Constant] :
         {std::pair(Op.Left, Op.Right), std::pair(Op.Right, Op.Left)}) {
      const auto *Truth = dyn_cast_or_null<CXXBoolLiteralExpr>(strip(Constant));
      if (Truth || isNull(Constant))
        return Part(Value, (Holds == (Op.Kind == OO_EqualEqual)) ==
                               (Truth && Truth->getValue()));
    }
    break;
  default:
    break;
  }
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
      Cast && Cast->getType()->isBooleanType())
    return Part(Cast->getSubExpr(), Holds);
  const Call *C = U.Read.call(E);
  if (C && C->Name == "__builtin_expect")
    return Part(C->argument(0), Holds);
  // A failed `ensure` is never true, and what cannot be implies anything.
  if ((C && Holds && isFromMacro(U, *C, "ensure")) || Test(*E, Holds))
    return true;
  // A flag stands for the one condition that it is given.
  const VarDecl *Flag = localOf(E);
  if (!Flag || isa<ParmVarDecl>(Flag) || Depth == DeepestVariable ||
      !(Flag->getType()->isBooleanType() || U.Read.typeOf(*Flag).isNull()))
    return false;
  ArrayRef<const Expr *> Values = U.Trace.valuesOf(*Flag);
  return Values.size() == 1 && implies(U, Values[0], Holds, Test, Depth + 1);
}

bool implies(Unit &U, const Expr *Condition, bool Holds, AtomTest Test) {
  return implies(U, Condition, Holds, Test, 0);
}

static bool mentions(StringRef Place, StringRef Part) {
  for (size_t At = Place.find(Part); !Part.empty() && At != StringRef::npos;
       At = Place.find(Part, At + 1)) {
    size_t End = At + Part.size();
    if ((At == 0 || StringRef("([*&").contains(Place[At - 1])) &&
        (End == Place.size() || !isAsciiIdentifierContinue(Place[End])))
      return true;
  }
  return false;
}

bool reassigns(Unit &U, const Stmt &S, StringRef Place) {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Declaration->decls(), [&](const Decl *D) {
      const auto *Parts = dyn_cast<DecompositionDecl>(D);
      auto IsMentioned = [&](const Decl *Named) {
        return mentions(Place, nameOf(dyn_cast<NamedDecl>(Named)));
      };
      return Parts ? llvm::any_of(Parts->bindings(), IsMentioned)
                   : IsMentioned(D);
    });
  const auto *E = dyn_cast<Expr>(&S);
  if (!E || strip(E) != E)
    return false;
  Operation Op = U.Read.operation(E);
  return Op.writesLeft() && mentions(Place, U.text(Op.Left));
}

} // namespace clang::uegc
