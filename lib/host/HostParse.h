//===- HostParse.h - One parse in clang-tidy or clangd ----------*- C++ -*-===//

#ifndef UEGC_HOST_HOSTPARSE_H
#define UEGC_HOST_HOSTPARSE_H

#include "host/Session.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::uegc {

/// What a preamble's parse is for. It cannot tell by itself, since it is given
/// only the first lines of the file.
extern thread_local std::shared_ptr<const LiveFile> PreambleOwner;

/// The consumer that our frontend plugin adds to each of a host's parses.
class HostParse : public ParseHooks {
public:
  explicit HostParse(CompilerInstance &CI);
  ~HostParse() override;

  /// The parse that made \p AST; null if the plugin had no part in it.
  static HostParse *of(const ASTContext &AST);

  /// The findings in the main file, worked out at the first call.
  const Verdict &verdict();
  /// Null if there are no findings.
  const LiveFile *live() const { return Live.get(); }
  /// True for the first caller, who is to report the verdict's problem.
  bool claimProblem() { return !std::exchange(IsProblemClaimed, true); }

  void Initialize(ASTContext &Context) override;
  void InitializeSema(Sema &S) override;
  void HandleInterestingDecl(DeclGroupRef) override {}
  bool shouldSkipFunctionBody(Decl *D) override;

private:
  void open();
  void readFromSnapshot();

  ASTContext *AST = nullptr;
  std::shared_ptr<const LiveFile> Live;
  std::string Problem;
  std::optional<Verdict> Judged;
  bool IsProblemClaimed = false;
};

} // namespace clang::uegc

#endif
