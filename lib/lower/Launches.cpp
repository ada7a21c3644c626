//===- Launches.cpp - When and where the engine runs a callable -----------===//

#include "lower/Lowering.h"

namespace clang::uegc {

/// The argument by which \p C is told which thread to use, if that has a fixed
/// place.
static const Expr *choiceOf(const Call &C) {
  return C.Name.starts_with("Async")              ? C.argument(0)
         : C.Name == "CreateAndDispatchWhenReady" ? C.argument(3)
                                                  : nullptr;
}

/// Whether \p C, which is told which thread to use, may use a worker.
static bool isWorker(Unit &U, const Call &C) {
  const Expr *Choice = choiceOf(C);
  if (!Choice)
    return llvm::none_of(C.Arguments, [&](const Expr *Argument) {
      return namesGameThread(U.Read.access(U.Trace.onlyValueOf(Argument)).Name);
    });
  SmallVector<const Expr *> Values{Choice};
  if (const VarDecl *Local = localOf(Choice))
    Values.assign(U.Trace.valuesOf(*Local));
  if (const auto *Either = dyn_cast_or_null<ConditionalOperator>(
          strip(U.Trace.onlyValueOf(Choice))))
    Values = {Either->getTrueExpr(), Either->getFalseExpr()};
  // A thread that the caller chooses is not known to be one.
  return llvm::any_of(Values, [&](const Expr *Value) {
    Access Thread = U.Read.access(Value);
    return Thread ? !Thread.Qualifier.empty() && !namesGameThread(Thread.Name)
                  : !localOf(Value) && !U.Read.call(Value);
  });
}

/// Whether the timer \p C loops, or waits a second or more or a time that is
/// not known.
static bool isDistant(Unit &U, const Call &C) {
  auto Rate = llvm::find_if(C.Arguments, [&](const Expr *Argument) {
    return isa<FloatingLiteral, IntegerLiteral>(strip(Argument));
  });
  const auto *Loops = dyn_cast_or_null<CXXBoolLiteralExpr>(
      Rate != C.Arguments.end() && Rate + 1 != C.Arguments.end()
          ? strip(Rate[1])
          : nullptr);
  double Seconds = 0;
  return Rate == C.Arguments.end() || (Loops && Loops->getValue()) ||
         StringRef(U.text(*Rate)).rtrim("fF").getAsDouble(Seconds) ||
         Seconds >= 1;
}

/// Whether the ticker \p C has no delay, and its lambda never asks to go on.
static bool ticksOnce(Lowering &L, const Call &C) {
  if (C.Name != "AddTicker" || C.Arguments.size() != 1)
    return false;
  Sources Given = L.U.Trace.sources(C.argument(0));
  auto Lambda = llvm::find_if(L.F.Lambdas, [&](const Function *F) {
    return llvm::is_contained(nodesOf(Given), function(F->Key));
  });
  return Lambda != L.F.Lambdas.end() &&
         llvm::all_of((*Lambda)->Returns, [](const ReturnStmt *Return) {
           const auto *Truth = dyn_cast_or_null<CXXBoolLiteralExpr>(
               strip(Return->getRetValue()));
           return Truth && !Truth->getValue();
         });
}

/// Whether \p C adds a continuation to a future that a worker completes.
static bool continuesWorker(Lowering &L, const Call &C) {
  Unit &U = L.U;
  const Expr *Future = nullptr;
  for (const Call *Link = &C; Link && U.Is.has(*Link, Trait::Continues);
       Link = U.Read.call(Future))
    Future = Link->Base;
  return llvm::any_of(U.Trace.sources(Future), [&](const Source &From) {
    const Call *Start = U.Read.call(From.Origin);
    std::optional<op::Launch> Before =
        Start && !U.Is.has(*Start, Trait::Continues) ? launchOf(L, *Start)
                                                     : std::nullopt;
    return Before && Before->Where == op::Launch::Worker;
  });
}

void addThreadChoice(Lowering &L, const Expr *Value, Node Into) {
  if (Access Thread = L.U.Read.access(Value);
      !Thread.Qualifier.empty() &&
      isListed(Thread.Qualifier, Trait::NamesThreads))
    L.add(Value, op::Flow{{Node::Site, Thread.Name}, Into, op::Flow::Passed});
}

std::optional<op::Launch> launchOf(Lowering &L, const Call &C) {
  Unit &U = L.U;
  const Function &F = L.F;
  op::Launch Made{{}, C.Name};
  if (U.Is.has(C, Trait::RunsInParallel)) {
    Made.Where = op::Launch::Parallel;
    Made.IsAwaited = true;
  } else if (U.Is.has(C, Trait::RunsOnWorker) || continuesWorker(L, C)) {
    Made.Where = op::Launch::Worker;
  } else if (U.Is.has(C, Trait::RunsLater)) {
    // The Slate content of a user widget keeps that widget, and a timer manager
    // that is a member ends with its owner.
    Made.IsOwn = (C.Name.ends_with("_Lambda") && F.name() == "RebuildWidget" &&
                  U.Types.isA(F.Class, "UUserWidget")) ||
                 (C.Base && !C.IsArrow &&
                  isa_and_nonnull<FieldDecl>(U.Read.access(C.Base).Decl) &&
                  diesWithThis(L, C.Base));
    Made.IsDistant =
        U.Is.has(C, Trait::SetsTimer)
            ? isDistant(U, C)
            : U.Is.has(C, Trait::RunsMuchLater) && !ticksOnce(L, C);
  } else if (!U.Is.has(C, Trait::RunsOnNamedThread)) {
    return std::nullopt;
  } else if (isWorker(U, C)) {
    Made.Where = op::Launch::Worker;
  } else if (Sources Choices = U.Trace.sources(choiceOf(C));
             Choices.size() == 1 &&
             U.Read.access(Choices[0].Origin).Qualifier.empty()) {
    Made.Chooser = Choices[0].From;
  }
  return Made;
}

} // namespace clang::uegc
