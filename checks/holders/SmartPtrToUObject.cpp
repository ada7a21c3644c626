//===- SmartPtrToUObject.cpp - uegc-smart-ptr-to-uobject ------------------===//

#include "analysis/Unit.h"
#include "driver/Check.h"

namespace clang::uegc {
namespace {

class SmartPtrToUObject : public Check {
  void examine(Unit &U) const override {
    DenseSet<unsigned> Lines;
    auto Report = [&](SourceLocation Loc, StringRef Scope, StringRef Pointer,
                      const CXXRecordDecl *Class) {
      if (!U.Types.isObject(Class) || !Lines.insert(U.locate(Loc).Line).second)
        return;
      bool IsWeak = wrapperNamed(Pointer).Kind == Wrapper::SmartWeak;
      U.report(Loc, Scope, nameOf(Class))
          .ask(U.isStrict() ? "" : U.Types.key(Class))
          .say("'" + Pointer + "' " +
               (IsWeak ? "needs a shared pointer to own" : "would delete") +
               " the UObject '" + nameOf(Class) +
               "', which belongs to the collector; " +
               (IsWeak ? "use a TWeakObjectPtr"
                       : "hold it in a UPROPERTY or a TStrongObjectPtr, or "
                         "observe it with a TWeakObjectPtr"));
    };
    for (const WrittenType &Written : U.WrittenTypes) {
      Wrapper Kind = wrapperOf(Written.Type).Kind;
      SmallVector<QualType, 2> Held = argumentsOf(Written.Type);
      if ((Kind == Wrapper::Smart || Kind == Wrapper::SmartWeak) &&
          !Held.empty() && !Written.isRepeated())
        Report(Written.Loc, displayName(U.Types.key(Written.In)),
               nameOf(Written.Type), classOf(Held[0]));
    }
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls)
        if (U.Is.has(*C, Trait::MakesSmartPointer))
          Report(C->Loc, displayName(F.Key), C->Name,
                 C->TypeArgument.isNull() ? U.Read.classBehind(C->argument(0))
                                          : classOf(C->TypeArgument));
  }

  bool confirm(const Program &P, Draft D) const override {
    Facts Made = P.bySubject(Fact::Shared, D->Question[0]);
    return Made.empty() || !llvm::all_of(Made, [&](const Fact *F) {
             return P.isFunction(F->Object, Fact::DoesNothing);
           });
  }
};

const RegisterCheck<SmartPtrToUObject> Entry("uegc-smart-ptr-to-uobject");

} // namespace
} // namespace clang::uegc
