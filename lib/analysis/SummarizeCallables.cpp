//===- SummarizeCallables.cpp - Facts on when and where callables run -----===//

#include "analysis/Guards.h"
#include "analysis/Summary.h"
#include "analysis/Waits.h"

namespace clang::uegc {
namespace {

class CallableSummary {
public:
  CallableSummary(Unit &U, const Function &F) : U(U), F(F) {}

  void add(const Call &C);
  void add(const Store &S);
  void add(const ReturnStmt &Return) {
    for (const Source &S : callablesIn(Return.getRetValue()))
      U.add(Fact::Flow, S.Node, U.Trace.result(F.Key), F.Key,
            Return.getBeginLoc(), Fact::Callable | Fact::Own);
  }

private:
  Sources callablesIn(const Expr *E) {
    QualType Type = U.Read.typeOf(E);
    Sources Found = !Type.isNull() && Type->isArithmeticType()
                        ? Sources()
                        : U.Trace.sources(E);
    llvm::erase_if(Found,
                   [](const Source &S) { return !(S.Flags & Fact::Callable); });
    return isEmptyCopy(E, Found) ? Sources() : Found;
  }
  bool isEmptyCopy(const Expr *E, const Sources &Values) const;
  void invoke(ArrayRef<Source> Callables, const Call &C) {
    for (const Source &S : Callables)
      U.add(Fact::Invoked, S.Node, "", F.Key, C.Loc, guards().at(*C.Whole));
  }
  const Guards &guards() { return Held ? *Held : Held.emplace(U, F); }
  std::optional<uint32_t> deferral(const Call &C);
  void addTask(const Call &C);
  bool diesWithThis(const Expr *Holder);
  void addCancels(const Source &Callable, const Call &C);

  Unit &U;
  const Function &F;
  std::optional<Guards> Held;
};

} // namespace

/// A lambda's copy of the local that it is then put into is still empty.
bool CallableSummary::isEmptyCopy(const Expr *E, const Sources &Values) const {
  const VarDecl *Local = F.Lambda ? localOf(E) : nullptr;
  return Local && !F.declares(*Local) &&
         llvm::any_of(Values,
                      [&](const Source &S) { return S.Node == F.Key; }) &&
         llvm::none_of(F.Lambda->captures(), [&](const LambdaCapture &Written) {
           return Written.getCaptureKind() == LCK_ByRef &&
                  Written.getCapturedVar() == Local;
         });
}

/// Whether \p E creates an object that has `this` as its Outer, and so keeps
/// it.
static bool makesSubobject(Unit &U, const Expr *E) {
  const Call *C = U.Read.call(U.Trace.unwrap(U.Trace.onlyValueOf(E)));
  return C && (U.Is.has(*C, Trait::MakesSubobject) ||
               (U.Is.has(*C, Trait::CreatesObject) && isThis(C->argument(0))));
}

/// Whether this file gives \p Member objects, and only such ones.
static bool takesSubobjects(Unit &U, const NamedDecl &Member) {
  bool TakesAny = false;
  for (const Function &F : U.Functions)
    for (const Store &S : F.Stores)
      if (!isNull(S.Value) && (S.Target ? U.Read.access(S.Target).Decl
                                        : S.Initialized) == &Member) {
        if (!makesSubobject(U, S.Value))
          return false;
        TakesAny = true;
      }
  return TakesAny;
}

/// Whether \p Holder is `this`, or is in what only `this` owns.
bool CallableSummary::diesWithThis(const Expr *Holder) {
  Holder = U.Trace.container(Holder);
  if (isThis(Holder))
    return true;
  const Call *Accessor = U.Read.call(Holder);
  Access A = U.Read.accessOrCallee(Holder);
  if (const VarDecl *Local = localOf(Holder)) {
    if (Local->getType()->isReferenceType() && !isa<ParmVarDecl>(Local) &&
        !U.Trace.localIn(Local->getInit()) &&
        U.Trace.container(Local->getInit()) != strip(Local->getInit()))
      return diesWithThis(Local->getInit());
    if (U.shapeOf(*Local).Kind == Shape::Struct && !isa<ParmVarDecl>(Local) &&
        !Local->getType()->isReferenceType())
      return llvm::any_of(F.Stores, [&](const Store &S) {
        return S.Target && U.Trace.localIn(S.Value) == Local &&
               !U.Trace.holder(S.Target).empty() &&
               isThis(U.Read.access(U.Trace.container(S.Target)).Base);
      });
    return makesSubobject(U, Holder);
  }
  // An unknown name with no qualifier is inherited from the engine.
  if (!A || (A.Base ? !diesWithThis(A.Base)
                    : A.Decl || !A.Qualifier.empty() || isGlobalShaped(A.Name)))
    return false;
  const Shape &S = U.shapeOf(Holder);
  const CXXRecordDecl *Class = U.Read.classBehind(Holder);
  if (S.isLeaf())
    return (U.Types.isA(Class, "UActorComponent") &&
            U.Types.isActorOrComponent(F.Class)) ||
           U.Types.isA(Class, "UWidget") ||
           (A.Decl && takesSubobjects(U, *A.Decl));
  if (S.Kind == Shape::Owning)
    return nameOf(S.Type).contains_insensitive("unique") ||
           U.Types.isA(Class, "SWidget");
  return S.Kind != Shape::Indirect &&
         (!Accessor || !A.Name.starts_with("Get") ||
          A.Name.contains("Component") || A.Name.ends_with("Delegate") ||
          A.Name.ends_with("Event"));
}

/// The flags of a Deferred fact; nothing if \p C is not known to defer.
std::optional<uint32_t> CallableSummary::deferral(const Call &C) {
  if (U.Is.has(C, Trait::RunsInParallel))
    return Fact::Worker | Fact::Parallel | Fact::Awaited;
  if (U.Is.has(C, Trait::RunsOnWorker))
    return Fact::Worker;
  // The Slate content of a user widget keeps that widget.
  if (C.Name.ends_with("_Lambda") && F.name() == "RebuildWidget" &&
      U.Types.isA(F.Class, "UUserWidget"))
    return Fact::Own;
  // A timer manager that is a member ends with its owner.
  if (U.Is.has(C, Trait::RunsLater))
    return C.Base && !C.IsArrow &&
                   isa_and_nonnull<FieldDecl>(U.Read.access(C.Base).Decl) &&
                   diesWithThis(C.Base)
               ? Fact::Own
               : 0U;
  if (!U.Is.has(C, Trait::RunsOnNamedThread))
    return std::nullopt;
  // A thread that is chosen at run time is not known to be a worker.
  const Expr *Choice = C.Name.starts_with("Async")              ? C.argument(0)
                       : C.Name == "CreateAndDispatchWhenReady" ? C.argument(3)
                                                                : nullptr;
  for (const Expr *Argument : C.Arguments) {
    Access Thread = U.Read.access(U.Trace.onlyValueOf(Argument));
    if (namesGameThread(Thread.Name) ||
        (Argument == Choice && Thread.Qualifier.empty()))
      return 0;
  }
  return Fact::Worker;
}

void CallableSummary::addCancels(const Source &Callable, const Call &C) {
  Operation Around = U.Read.operation(U.parentExpr(C.Whole));
  const Call *Insertion = U.Read.call(U.parentExpr(C.Whole));
  const Expr *Handle = U.Is.has(C, Trait::SetsTimer) ? C.argument(0)
                       : Around.Kind == OO_Equal     ? Around.Left
                       : Insertion && U.Is.has(*Insertion, Trait::Inserts)
                           ? Insertion->Base
                           : nullptr;
  if (StringRef Node = Handle ? U.Trace.holder(Handle) : ""; !Node.empty())
    U.add(Fact::Cancels, Callable.Node, Node, F.Key, C.Loc);
}

/// `FAsyncTask<T>` runs `T::DoWork`.
void CallableSummary::addTask(const Call &C) {
  QualType Task = U.Read.typeOf(C.Base);
  if (C.IsArrow)
    Task = pointeeOf(Task);
  for (QualType Work : argumentsOf(Task))
    if (U.Types.isInProject(classOf(Work)) && classOf(Work)->hasDefinition())
      for (const CXXMethodDecl *Method :
           classOf(Work)->getDefinition()->methods())
        if (nameOf(Method) == "DoWork")
          U.add(Fact::Deferred, U.Types.key(Method), C.Name, F.Key, C.Loc,
                Fact::Worker | (isAwaited(U, F, C) ? Fact::Awaited : 0U));
}

void CallableSummary::add(const Call &C) {
  if (C.Base && U.Is.has(C, Trait::StartsWorker))
    addTask(C);
  if (C.Callee && !C.function() && (C.Decl || !C))
    invoke(U.Trace.sources(C.Callee), C);
  else if (C.Base && U.Is.has(C, Trait::RunsDelegate))
    invoke(U.Trace.sources(C.Base), C);
  if (U.Trace.unwrap(C.Whole) != C.Whole || U.Is.has(C, Trait::MakesDelegate) ||
      U.Is.has(C, Trait::BindsDelegate) ||
      (C.Base && U.Is.has(C, Trait::Inserts) && !U.Types.isObject(C.Class)))
    return;
  StringRef Callee = U.Trace.callee(C);
  for (auto [Index, Argument] : llvm::enumerate(C.Arguments)) {
    Sources Callables = callablesIn(Argument);
    if (Callables.empty())
      continue;
    if (U.Is.has(C, Trait::RunsNow) && !U.Is.has(C, Trait::RunsLater)) {
      invoke(Callables, C);
      continue;
    }
    std::optional<uint32_t> Flags = deferral(C);
    uint32_t Awaited = isAwaited(U, F, C) ? Fact::Awaited : 0U;
    // The engine takes a delegate in order to keep it.
    if (!Flags && Callee.empty() && U.Read.call(Callables.front().Origin) &&
        !U.Is.has(C, Trait::KeepsNothing) &&
        U.Is.has(*U.Read.call(Callables.front().Origin), Trait::MakesDelegate))
      Flags = 0;
    for (const Source &S : Callables) {
      if (Flags)
        U.add(Fact::Deferred, S.Node, C.Name, F.Key, C.Loc, *Flags | Awaited);
      else if (!Callee.empty())
        U.add(Fact::Flow, S.Node, U.Trace.parameter(Callee, Index), F.Key,
              C.Loc,
              Fact::Callable | Awaited | guards().at(*C.Whole) |
                  (diesWithThis(C.Base) ? Fact::Own : 0U));
      addCancels(S, C);
    }
  }
  // `Text_Raw(this, &F)` binds as `CreateRaw` does.
  if (U.Is.has(C, Trait::TakesRawObject))
    U.add(Fact::Deferred, U.Trace.site(C), C.Name, F.Key, C.Loc);
}

void CallableSummary::add(const Store &S) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(S.Initialized);
  if (Variable && Variable->hasLocalStorage())
    return;
  Sources Callables = callablesIn(S.Value);
  if (Callables.empty())
    return;
  StringRef To =
      S.Target ? U.Trace.holder(S.Target) : U.Types.key(S.Initialized);
  bool IsOwn = S.Target ? diesWithThis(S.Target)
                        : isa<FieldDecl>(F.Decl) || F.isConstructor();
  const Call *Binding = U.Read.call(S.Value);
  bool IsBound = Binding && U.Is.has(*Binding, Trait::BindsDelegate);
  for (const Source &Callable : Callables) {
    if (!To.empty())
      U.add(Fact::Flow, Callable.Node, To, F.Key, S.Value->getExprLoc(),
            Fact::Callable | Fact::Stored | (IsOwn ? Fact::Own : 0U) |
                (IsBound ? Fact::Bound : 0U));
    if (IsBound)
      addCancels(Callable, *Binding);
  }
}

void summarizeCallables(Unit &U, const Function &F) {
  CallableSummary Summary(U, F);
  for (const Call *C : F.Calls)
    Summary.add(*C);
  for (const Store &S : F.Stores)
    Summary.add(S);
  for (const ReturnStmt *Return : F.Returns)
    Summary.add(*Return);
}

} // namespace clang::uegc
