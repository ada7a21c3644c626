//===- CallGraph.cpp - Who calls whom, across files -----------------------===//

#include "facts/CallGraph.h"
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

NameSet reachedFrom(const Program &P, ArrayRef<StringRef> Starts, bool Bound) {
  return closure(Starts, [&](StringRef Function, NameSet &Found) {
    for (const Fact *Call : P.bySubject(Fact::Call, Function))
      if (Bound || !Call->has(Fact::Bound))
        Found.insert_range(calleesOf(P, *Call));
    for (const Fact *Lambda : P.byOwner(Fact::Function, Function))
      Found.insert(Lambda->Subject);
  });
}

NameSet teardownOf(const Program &P, StringRef Class) {
  NameSet Classes = P.ancestors(Class);
  Classes.insert_range(P.descendants(Class));
  SmallVector<StringRef> Starts;
  for (StringRef Related : Classes)
    for (const Fact *Method : P.byObject(Fact::Function, Related))
      if (Method->has(Fact::Destructor) ||
          llvm::is_contained(llvm::split(enginePatterns(Trait::Teardown), ' '),
                             unqualified(Method->Subject)))
        Starts.push_back(Method->Subject);
  return reachedFrom(P, Starts);
}

StringRef outermost(StringRef Function) {
  return Function.take_front(Function.find('@', Function.rfind('!') + 1));
}

} // namespace clang::uegc
