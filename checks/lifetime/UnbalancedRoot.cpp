//===- UnbalancedRoot.cpp - uegc-unbalanced-root --------------------------===//

#include "analysis/Singletons.h"
#include "analysis/Summary.h"
#include "driver/Check.h"
#include "facts/Roots.h"

namespace clang::uegc {
namespace {

class UnbalancedRoot : public Check {
  void examine(Unit &U) const override {
    for (const Function &F : U.Functions)
      for (const Call *C : F.Calls) {
        Sources Rooted = rootedBy(U, *C);
        llvm::erase_if(Rooted,
                       [](const Source &S) { return S.Node == Immortal; });
        if (Rooted.empty() || isSingleton(U, F, *C, Rooted))
          continue;
        bool IsFlag = C->Name != "AddToRoot";
        const CXXRecordDecl *Class =
            IsFlag ? U.Read.classBehind(C->Whole) : U.receiverClass(*C);
        std::string Name = IsFlag ? nameOf(Class).str() : U.text(C->Base);
        Draft D = U.report(C->Loc, F, Name).refutedBy("RemoveFromRoot");
        D.ask(U.Trace.site(*C))
            .ask(F.Key)
            .ask(U.Types.isObject(Class) ? U.Types.key(Class) : "UObject");
        for (const Source &S : Rooted)
          D.ask(S.Node);
      }
  }

  bool confirm(const Program &P, Draft D) const override {
    ArrayRef<StringRef> Nodes = ArrayRef(D->Question).drop_front(3);
    Facts Releases = releasesOf(P, Nodes, D->Question[2]);
    if (Releases.empty()) {
      D.strictIf(buildsPartOfModule(P, D->Question[1]));
      D.say("'" + D->Subject +
            "' is rooted and never released, so it and all that it refers to "
            "leak; call RemoveFromRoot() when it is done with, or hold it in a "
            "UPROPERTY or a TStrongObjectPtr");
      return true;
    }
    const Fact *Exit =
        skippedRelease(P, D->Question[0], D->Question[1], Nodes, Releases);
    if (Exit)
      D.say("'" + D->Subject + "' stays rooted on one way out of '" +
            displayName(Exit->Owner) +
            "', and leaks; release it there too, or hold it in a "
            "TStrongObjectPtr")
          .note(Exit->Loc, "this way out skips the release");
    return Exit != nullptr;
  }
};

const RegisterCheck<UnbalancedRoot> Entry("uegc-unbalanced-root");

} // namespace
} // namespace clang::uegc
