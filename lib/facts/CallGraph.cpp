//===- CallGraph.cpp - Who calls whom, across files -----------------------===//

#include "facts/CallGraph.h"
#include "facts/Callbacks.h"
#include "model/EngineCalls.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

NameSet calleesOf(const Program &P, const Fact &Call) {
  NameSet Found;
  Found.insert(Call.Object);
  if (Call.has(Fact::Dispatched) && !scopeOf(Call.Object).empty())
    for (StringRef Class :
         P.descendants(Call.Owner.empty() ? scopeOf(Call.Object) : Call.Owner))
      if (const Fact *Override = P.first(
              Fact::Function, (Class + "::" + unqualified(Call.Object)).str()))
        Found.insert(Override->Subject);
  return Found;
}

Facts callsTo(const Program &P, StringRef Function) {
  Facts Found = P.byObject(Fact::Call, Function);
  NameSet Classes = P.ancestors(scopeOf(Function));
  for (StringRef Base : llvm::drop_begin(Classes))
    for (const Fact *Call :
         P.byObject(Fact::Call, (Base + "::" + unqualified(Function)).str()))
      if (Call->has(Fact::Dispatched))
        Found.push_back(Call);
  return Found;
}

static void addCallees(const Program &P, StringRef Function, bool Bound,
                       NameSet &Found) {
  for (const Fact *Call : P.bySubject(Fact::Call, Function))
    if (Bound || !Call->has(Fact::Bound))
      Found.insert_range(calleesOf(P, *Call));
}

NameSet reachedFrom(const Program &P, ArrayRef<StringRef> Starts, bool Bound) {
  return closure(Starts, [&](StringRef Function, NameSet &Found) {
    addCallees(P, Function, Bound, Found);
    for (const Fact *Lambda : P.byOwner(Fact::Function, Function))
      Found.insert(Lambda->Subject);
  });
}

static SmallVector<StringRef> teardownStarts(const Program &P,
                                             StringRef Class) {
  NameSet Classes = P.ancestors(Class);
  Classes.insert_range(P.descendants(Class));
  SmallVector<StringRef> Starts;
  for (StringRef Related : Classes)
    for (const Fact *Method : P.byObject(Fact::Function, Related))
      if (Method->has(Fact::Destructor) ||
          isListed(unqualified(Method->Subject), Trait::Teardown))
        Starts.push_back(Method->Subject);
  return Starts;
}

NameSet teardownOf(const Program &P, StringRef Class) {
  return reachedFrom(P, teardownStarts(P, Class));
}

NameSet promptTeardownOf(const Program &P, StringRef Class) {
  return closure(
      teardownStarts(P, Class), [&](StringRef Function, NameSet &Found) {
        addCallees(P, Function, /*Bound=*/false, Found);
        for (const Fact *Lambda : P.byOwner(Fact::Function, Function))
          if (!deferralOf(P, Lambda->Subject).By)
            Found.insert(Lambda->Subject);
      });
}

static bool everyCallerGuards(const Program &P, StringRef Function,
                              StringRef Node, NameSet &Seen) {
  if (!Seen.insert(Function))
    return true;
  if (isLambda(Function) && !Node.starts_with(Function))
    return !deferralOf(P, Function).By &&
           everyCallerGuards(P, Function.rsplit('@').first, Node, Seen);
  Facts Calls = callsTo(P, Function);
  return !Calls.empty() && llvm::all_of(Calls, [&](const Fact *Call) {
    // The caller of an override knows the parameter by the base's name.
    std::string Known =
        Node.rsplit('#').first == Function
            ? (Call->Object + Node.substr(Function.size())).str()
            : Node.str();
    for (const Fact *Guard : P.bySubject(Fact::Guarded, Call->Object))
      if (Guard->Object == Known && Guard->Loc.File == Call->Loc.File &&
          Guard->Loc.Line == Call->Loc.Line)
        return !Guard->has(Fact::Indirect) ||
               everyCallerGuards(P, Call->Subject, Guard->Owner, Seen);
    return !Call->has(Fact::Bound) && !Node.contains('#') &&
           everyCallerGuards(P, Call->Subject, Node, Seen);
  });
}

bool everyCallerGuards(const Program &P, StringRef Function, StringRef Node) {
  NameSet Seen;
  return everyCallerGuards(P, Function, Node, Seen);
}

StringRef outermost(StringRef Function) {
  return Function.take_front(Function.find('@', Function.rfind('!') + 1));
}

} // namespace clang::uegc
