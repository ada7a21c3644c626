//===- SummarizeExits.cpp - The ways out that skip a release --------------===//
//
// Whether a callee releases an object is not known until all files are read.
// So a way out that passes no certain release is recorded with the functions
// that are given the object on the way.
//
//===----------------------------------------------------------------------===//

#include "analysis/Summary.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {
namespace {

/// One object, from one point of a function on.
class ExitFinder {
public:
  ExitFinder(Unit &U, const Function &F, StringRef Node)
      : U(U), F(F), Node(Node) {}

  void run(const Expr *Start, StringRef Subject);

private:
  bool has(ArrayRef<Source> Found) const {
    return llvm::any_of(Found, [&](const Source &S) { return S.Node == Node; });
  }
  bool isObject(const Expr *E) { return has(U.Trace.sources(E)); }
  bool releases(const Function &Body);
  bool settles(const Stmt &S);
  SmallVector<StringRef, 2> receiversAt(const Call &C);

  Unit &U;
  const Function &F;
  StringRef Node;
};

} // namespace

bool ExitFinder::releases(const Function &Body) {
  return llvm::any_of(
             Body.Calls,
             [&](const Call *C) { return U.Is.has(*C, Trait::Unroots); }) ||
         llvm::any_of(Body.Lambdas,
                      [&](const Function *Inner) { return releases(*Inner); });
}

/// Whether \p S releases the object, or leaves that to other code.
bool ExitFinder::settles(const Stmt &S) {
  if (const auto *Return = dyn_cast<ReturnStmt>(&S))
    return isObject(Return->getRetValue());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return U.functionOf(*Lambda) && releases(*U.functionOf(*Lambda));
  const auto *E = dyn_cast<Expr>(&S);
  const Call *C = U.Read.call(E);
  if (C && U.Is.has(*C, Trait::Unroots))
    return has(receiverOf(U, *C));
  return E && llvm::any_of(F.Stores, [&](const Store &Into) {
           return strip(Into.Value) == E && Into.Target && isObject(E) &&
                  (!U.Trace.holder(Into.Target).empty() ||
                   U.shapeOf(Into.Target).Kind == Shape::Container);
         });
}

/// The functions that \p C gives the object to, at once or as callbacks.
SmallVector<StringRef, 2> ExitFinder::receiversAt(const Call &C) {
  SmallVector<StringRef, 2> Functions;
  bool IsGiven =
      has(receiverOf(U, C)) ||
      llvm::any_of(C.Arguments, [&](const Expr *E) { return isObject(E); });
  if (StringRef Callee = U.Trace.callee(C); IsGiven && !Callee.empty())
    Functions.push_back(Callee);
  for (const Expr *Argument : C.Arguments)
    for (const Source &S : U.Trace.sources(Argument))
      if (S.Flags & Fact::Callable)
        Functions.push_back(S.Node);
  return Functions;
}

void ExitFinder::run(const Expr *Start, StringRef Subject) {
  auto Settles = [&](const Stmt &S) { return settles(S); };
  auto IsAbsent = [&](const Expr &Atom, bool Holds) {
    const Call *Test = U.Read.call(&Atom);
    if (Test &&
        (U.Is.has(*Test, Trait::TestsValidity) || Test->Name == "IsRooted"))
      return Holds == Test->Name.starts_with("IsPendingKill") &&
             (isObject(Test->argument(0)) || has(receiverOf(U, *Test)));
    return !Holds && isObject(&Atom);
  };
  Paths &Graph = U.pathsOf(F);
  Reached Open = Graph.after(Start, {Settles, IsAbsent});
  SmallVector<std::pair<SmallVector<StringRef, 2>, Reached>> Handovers;
  for (const Call *C : F.Calls)
    if (Open.has(C->Whole) && !Open.Exits.empty())
      if (SmallVector<StringRef, 2> Functions = receiversAt(*C);
          !Functions.empty())
        Handovers.emplace_back(Functions,
                               Graph.after(C->Whole, {Settles, IsAbsent}));
  for (const Stmt *Exit : Open.Exits) {
    llvm::SmallSetVector<StringRef, 4> OnTheWay;
    for (const auto &[Functions, Later] : Handovers)
      if (llvm::is_contained(Later.Exits, Exit))
        OnTheWay.insert_range(Functions);
    U.add(Fact::Skips, Subject, U.Out.save(llvm::join(OnTheWay, "\n")), F.Key,
          locationOfExit(*Exit));
  }
}

void summarizeExits(Unit &U, const Function &F) {
  llvm::SmallSetVector<StringRef, 2> Done;
  for (const Call *C : F.Calls) {
    if (Sources Rooted = rootedBy(U, *C);
        Rooted.size() == 1 && Done.insert(Rooted[0].Node))
      ExitFinder(U, F, Rooted[0].Node).run(C->Whole, U.Trace.site(*C));
    if (!U.Is.has(*C, Trait::Unroots))
      continue;
    // An object that another function rooted and returned.
    for (const Source &S : receiverOf(U, *C))
      if (S.Node.ends_with("#return") && U.functionOf(S.Origin) == &F &&
          Done.insert(S.Node))
        ExitFinder(U, F, S.Node).run(S.Origin, S.Node);
  }
  // A method that is given a rooted `this` may bind the callback that frees it.
  bool Binds = !F.Lambda && !F.Returns.empty() && U.Types.isObject(F.Class) &&
               llvm::any_of(F.Calls, [&](const Call *C) {
                 return U.Is.has(*C, Trait::Unroots) ||
                        U.Is.has(*C, Trait::BindsDelegate) ||
                        U.Is.has(*C, Trait::MakesDelegate);
               });
  if (Binds)
    ExitFinder(U, F, U.Trace.self(F.Class)).run(nullptr, F.Key);
}

} // namespace clang::uegc
