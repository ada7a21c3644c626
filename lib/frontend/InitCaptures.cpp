//===- InitCaptures.cpp - The captures that Clang drops -------------------===//

#include "frontend/InitCaptures.h"
#include "model/EngineCalls.h"
#include "model/EngineTypes.h"
#include "support/Tokens.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/ScopeInfo.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::uegc {
namespace {

class Introducer {
public:
  Introducer(Sema &S, Scope *Where, FileID File, size_t Begin, size_t End)
      : S(S), AST(S.Context), Where(Where), File(File),
        Tokens(S.SourceMgr.getBufferData(File), Begin, End) {}

  VarDecl *restore(IdentifierInfo &Name, DeclContext &Around) {
    for (size_t I = 1; I < Tokens.size(); I = endOfCapture(I) + 1) {
      I += Tokens[I].is(tok::amp);
      if (Tokens[I].Text != Name.getName() || !Tokens[I + 1].is(tok::equal))
        continue;
      for (Decl *Known : Around.decls())
        if (isa<VarDecl>(Known) && Known->getLocation() == locationOf(I))
          return cast<VarDecl>(Known);
      Value Read = read(I + 2, endOfCapture(I));
      if (!Read.From)
        return nullptr;
      auto *Made = VarDecl::Create(
          AST, &Around, locationOf(I), locationOf(I), &Name, Read.Type,
          AST.getTrivialTypeSourceInfo(Read.Type), SC_None);
      Made->setInit(Read.From);
      Around.addHiddenDecl(Made);
      return Made;
    }
    return nullptr;
  }

private:
  /// Casts and wrappers only change the type.
  struct Value {
    QualType Type;
    Expr *From = nullptr;
  };

  SourceLocation locationOf(size_t I) const {
    return S.SourceMgr.getComposedLoc(File, Tokens.offset(I));
  }

  size_t endOfCapture(size_t I) const {
    while (I < Tokens.size() && !Tokens[I].is(tok::comma))
      I = Tokens[I].isOneOf(tok::l_paren, tok::l_square, tok::l_brace)
              ? Tokens.afterBrackets(I)
              : std::max(I + 1,
                         Tokens[I].is(tok::less) ? Tokens.afterAngles(I) : 0);
    return I;
  }

  /// What \p Inner comes from, or else an object that nothing tells of.
  Expr *originOf(Value Inner, size_t I) const {
    return Inner.From ? Inner.From
                      : RecoveryExpr::Create(AST, AST.DependentTy,
                                             locationOf(I), locationOf(I), {});
  }

  template <typename T> T *lookUp(StringRef Name) const {
    return dyn_cast_or_null<T>(S.LookupSingleName(
        Where, &AST.Idents.get(Name), {}, Sema::LookupOrdinaryName));
  }

  Value read(size_t Begin, size_t End) {
    if (End == Begin + 1)
      return readLocal(Begin);
    if (End > Begin + 2 && Tokens[End - 2].isOneOf(tok::period, tok::arrow))
      return readField(read(Begin, End - 2), End - 1);
    if (Tokens[Begin].Text == "std")
      Begin += 2;
    size_t Open = Tokens[Begin + 1].is(tok::less)
                      ? Tokens.afterAngles(Begin + 1)
                      : Begin + 1;
    if (!Tokens[Open].isOneOf(tok::l_paren, tok::l_brace) ||
        Tokens.afterBrackets(Open) != End)
      return {};
    return wrap(Tokens[Begin].Text, typeArgument(Begin + 1, Open),
                read(Open + 1, End - 1), Open + 1);
  }

  Value readLocal(size_t I) const {
    auto *Local = lookUp<VarDecl>(Tokens[I].Text);
    if (!Local || !Local->hasLocalStorage())
      return {};
    QualType Type = Local->getType().getNonReferenceType();
    if (Local->isInvalidDecl() || Type->isUndeducedType())
      Type = AST.DependentTy;
    return {Type, DeclRefExpr::Create(AST, {}, {}, Local, false, locationOf(I),
                                      Type, VK_LValue)};
  }

  Value readField(Value Base, size_t I) const {
    bool IsArrow = Tokens[I - 1].is(tok::arrow);
    if (!Base.From || Base.Type != Base.From->getType())
      return {};
    const CXXRecordDecl *Class = IsArrow ? Base.Type->getPointeeCXXRecordDecl()
                                         : Base.Type->getAsCXXRecordDecl();
    LookupResult Found(S, &AST.Idents.get(Tokens[I].Text), locationOf(I),
                       Sema::LookupMemberName);
    Found.suppressDiagnostics();
    if (Class && Class->hasDefinition())
      S.LookupQualifiedName(Found, Class->getDefinition());
    auto *Field = Found.getAsSingle<FieldDecl>();
    if (!Field)
      return {};
    QualType Type = Field->getType().getNonReferenceType();
    return {Type, MemberExpr::Create(AST, Base.From, IsArrow, locationOf(I - 1),
                                     {}, {}, Field,
                                     DeclAccessPair::make(Field, AS_public),
                                     Found.getLookupNameInfo(), nullptr, Type,
                                     VK_LValue, OK_Ordinary, NOUR_None)};
  }

  /// The class in `<T>`, `<const T>` or `<T *>`; null if none is written.
  QualType typeArgument(size_t Less, size_t End) const {
    size_t Name = Less + 1 + Tokens[Less + 1].is(tok::kw_const);
    if (End != Name + 2 + Tokens[Name + 1].is(tok::star))
      return {};
    return Sema::GetTypeFromParser(S.getTypeName(
        AST.Idents.get(Tokens[Name].Text), locationOf(Name), Where));
  }

  Value wrap(StringRef Name, QualType Class, Value Inner, size_t At) const {
    if (Name == "MakeWeakObjectPtr")
      Name = "TWeakObjectPtr";
    Wrapper Kind = wrapperNamed(Name).Kind;
    if (Kind != Wrapper::Weak && Kind != Wrapper::Strong) {
      if (Name == "move" || isListed(Name, Trait::ReturnsArgument))
        return Class.isNull()
                   ? Inner
                   : Value{AST.getPointerType(Class), originOf(Inner, At)};
      return {};
    }
    if (Class.isNull() && Inner.From)
      Class = Inner.Type->getPointeeType();
    auto *Template = lookUp<ClassTemplateDecl>(Name);
    if (!Template)
      return {};
    TemplateArgumentListInfo Arguments;
    if (!Class.isNull())
      Arguments.addArgument({Class, AST.getTrivialTypeSourceInfo(Class)});
    QualType Type = S.CheckTemplateIdType(
        ElaboratedTypeKeyword::None, TemplateName(Template), locationOf(At),
        Arguments, Where, /*ForNestedNameSpecifier=*/false);
    if (Type.isNull())
      return {};
    return {Type, originOf(Inner, At)};
  }

  Sema &S;
  ASTContext &AST;
  Scope *Where;
  FileID File;
  RawTokens Tokens;
};

} // namespace

VarDecl *restoreCapture(Sema &S, Scope *Where, IdentifierInfo &Name) {
  // Reading a capture looks up names, which may fail in turn.
  static thread_local bool IsBusy = false;
  if (IsBusy || !Where || S.inTemplateInstantiation())
    return nullptr;
  llvm::SaveAndRestore Busy(IsBusy, true);
  for (sema::FunctionScopeInfo *Function : llvm::reverse(S.FunctionScopes)) {
    const auto *Lambda = dyn_cast<sema::LambdaScopeInfo>(Function);
    if (!Lambda || !Lambda->Lambda || Lambda->IntroducerRange.isInvalid() ||
        !Lambda->Lambda->getDeclContext()->isFunctionOrMethod())
      continue;
    auto [File, Begin] = S.SourceMgr.getDecomposedSpellingLoc(
        Lambda->IntroducerRange.getBegin());
    auto [LastFile, End] =
        S.SourceMgr.getDecomposedSpellingLoc(Lambda->IntroducerRange.getEnd());
    if (File != LastFile || !S.SourceMgr.getBufferData(File)
                                 .slice(Begin, End)
                                 .contains(Name.getName()))
      continue;
    if (VarDecl *Found = Introducer(S, Where, File, Begin, End)
                             .restore(Name, *Lambda->Lambda->getDeclContext()))
      return Found;
  }
  return nullptr;
}

} // namespace clang::uegc
