//===- StandIns.cpp - Answers for the names that nothing declares ---------===//

#include "frontend/StandIns.h"
#include "frontend/InitCaptures.h"
#include "frontend/Prelude.h"
#include "model/EngineTypes.h"
#include "support/Tokens.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace clang::uegc {
namespace {

class StandIns : public ExternalSemaSource {
public:
  StandIns(Sema &S, const ParsePlan &Plan)
      : S(S), AST(S.Context), Global(AST.getTranslationUnitDecl()), Plan(Plan) {
  }

  /// Clang asks this for every name that it does not find, even one that is
  /// about to be declared or found by its arguments. So it answers only types
  /// and captures.
  bool LookupUnqualified(LookupResult &Result, Scope *Where) override {
    IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    // A base class is looked up as a tag, like the `UFoo` of `class UFoo *`.
    bool IsScope =
        Result.getLookupKind() == Sema::LookupNestedNameSpecifierName ||
        (Result.getLookupKind() == Sema::LookupTagName && Where &&
         Where->isClassInheritanceScope());
    if (!Name || Result.isForRedeclaration() ||
        Result.getNameLoc().isInvalid() ||
        (!IsScope && Result.getLookupKind() != Sema::LookupOrdinaryName))
      return false;
    NamedDecl *Answer = IsScope ? nullptr : restoreCapture(S, Where, *Name);
    if (!Answer)
      Answer = Name->getName() == "UegcReturning" ? leaveResultOpen(*Name)
               : isOneOf(Name->getName(), {"Super", "ThisClass"})
                   ? generatedAlias(*Name, Result.getNameLoc())
                   : type(*Name, Result.getNameLoc(), IsScope);
    if (!Answer)
      return false;
    Result.addDecl(Answer);
    Result.resolveKind();
    return true;
  }

  /// Clang asks this only after a real failure. A variable whose type is
  /// dependent and has errors makes it keep the expression and check nothing.
  TypoCorrection CorrectTypo(const DeclarationNameInfo &Typo, int Kind, Scope *,
                             CXXScopeSpec *Qualifier,
                             CorrectionCandidateCallback &Wanted,
                             DeclContext *MemberOf, bool,
                             const ObjCObjectPointerType *) override {
    IdentifierInfo *Name = Typo.getName().getAsIdentifierInfo();
    if (!Name || MemberOf ||
        (Kind != Sema::LookupOrdinaryName &&
         Kind != Sema::LookupNestedNameSpecifierName))
      return {};
    auto Offer = [&](NamedDecl *Answer) {
      TypoCorrection Correction(Answer);
      Correction.setCorrectionRange(Qualifier, Typo);
      return Wanted.ValidateCandidate(Correction) ? Correction
                                                  : TypoCorrection();
    };
    if (Kind == Sema::LookupOrdinaryName && !declaresNext(Typo.getLoc()))
      if (TypoCorrection Value =
              Offer(needsConstant() ? constant(*Name) : value(*Name)))
        return Value;
    if (Kind == Sema::LookupOrdinaryName && !declaresNext(Typo.getLoc()) &&
        !isTypeShaped(Name->getName()))
      return {};
    return Offer(record(*Name, /*Publish=*/false));
  }

private:
  StringRef textFrom(SourceLocation Loc, int Offset = 0) const {
    const SourceManager &SM = AST.getSourceManager();
    auto [File, At] = SM.getDecomposedSpellingLoc(Loc);
    return SM.getBufferData(File).substr(At + Offset);
  }

  /// Whether another name follows the one at \p Loc, as in `FOwner::FPart X`.
  bool declaresNext(SourceLocation Loc) const {
    if (Loc.isInvalid())
      return false;
    StringRef Rest = textFrom(Loc).drop_while(
        [](char C) { return isAsciiIdentifierContinue(C); });
    bool IsPointer = Rest.starts_with("* ") || Rest.starts_with("& ");
    Rest = Rest.drop_front(IsPointer).ltrim(" \t");
    return !Rest.empty() && isAsciiIdentifierStart(Rest.front());
  }

  NamedDecl *type(IdentifierInfo &Name, SourceLocation Loc, bool IsScope) {
    KnownName Known = Plan.Names.lookup(Name.getName());
    bool Publish = !Known.IsDeclared;
    bool HasArguments = textFrom(Loc, static_cast<int>(Name.getLength()))
                            .ltrim()
                            .starts_with("<");
    // After `.` or `->`, only a class template makes `<` open arguments.
    if (StringRef Before = textFrom(Loc, -1);
        Before.starts_with(".") || Before.starts_with(">"))
      if (HasArguments && Known.As == Role::FunctionTemplate)
        return classTemplate(Name, Known.ValueArguments, /*Publish=*/false);
    if (HasArguments && Known.As == Role::ClassTemplate)
      return classTemplate(Name, Known.ValueArguments, Publish);
    if (IsScope || Known.As == Role::Type ||
        (Known.As == Role::Unknown && isTypeShaped(Name.getName())))
      return record(Name, Publish && Known.As != Role::ClassTemplate);
    return nullptr;
  }

  /// `Super` and `ThisClass`, which generated code would declare.
  NamedDecl *generatedAlias(IdentifierInfo &Name, SourceLocation Loc) {
    DeclContext *Context = S.CurContext;
    auto *Class = dyn_cast<CXXRecordDecl>(Context);
    while (Context && (!Class || Class->isLambda()))
      if ((Context = Context->getParent()))
        Class = dyn_cast<CXXRecordDecl>(Context);
    if (!Class || !Class->hasDefinition())
      return nullptr;
    if (Name.getName() == "ThisClass")
      return Class;
    CXXRecordDecl *Base =
        Class->bases().empty()
            ? nullptr
            : Class->bases_begin()->getType()->getAsCXXRecordDecl();
    QualType Type = Base ? Class->bases_begin()->getType()
                         : QualType(AST.getCanonicalTagType(
                               record(Name, /*Publish=*/false)));
    expectMember(*Type->getAsCXXRecordDecl(), Loc);
    NamedDecl *&Alias = Aliases[Class];
    if (!Alias)
      Alias = TypedefDecl::Create(AST, Global, {}, {}, &Name,
                                  AST.getTrivialTypeSourceInfo(Type));
    return Alias;
  }

  /// A published stand-in is found from then on like any declaration, also in
  /// the parse that follows a preamble.
  void finish(NamedDecl &Made, bool Publish) {
    Made.setImplicit();
    if (!Publish)
      return;
    Global->addDecl(&Made);
    S.PushOnScopeChains(&Made, S.TUScope, /*AddToContext=*/false);
  }

  CXXRecordDecl *record(IdentifierInfo &Name, bool Publish) {
    CXXRecordDecl *&Made = Records[&Name];
    if (Made)
      return Made;
    Made =
        CXXRecordDecl::Create(AST, TagTypeKind::Struct, Global, {}, {}, &Name);
    Made->startDefinition();
    StringRef BaseName = modelledAncestorOf(Name.getName(), Plan);
    auto *Base =
        Global->lookup(&AST.Idents.get(BaseName)).find_first<CXXRecordDecl>();
    if (Base && Base->hasDefinition()) {
      const auto *Specifier = new (AST) CXXBaseSpecifier(
          {}, /*V=*/false, /*BC=*/false, AS_public,
          AST.getTrivialTypeSourceInfo(AST.getCanonicalTagType(Base)), {});
      Made->setBases(&Specifier, 1);
    }
    Made->completeDefinition();
    finish(*Made, Publish);
    return Made;
  }

  NamedDecl *classTemplate(IdentifierInfo &Name, unsigned ValueArguments,
                           bool Publish) {
    NamedDecl *&Made = Templates[&Name];
    if (Made)
      return Made;
    SourceLocation Loc =
        S.getPreprocessor().getSourceManager().getLocForStartOfFile(
            S.getPreprocessor().getPredefinesFileID());
    SmallVector<NamedDecl *, 4> Parameters;
    auto AddType = [&](bool IsPack) {
      Parameters.push_back(TemplateTypeParmDecl::Create(
          AST, Global, Loc, Loc, 0, Parameters.size(), nullptr, true, IsPack));
    };
    QualType Auto = AST.getAutoType({}, AutoTypeKeyword::Auto, true);
    for (; ValueArguments; ValueArguments >>= 1)
      if (ValueArguments & 1)
        Parameters.push_back(NonTypeTemplateParmDecl::Create(
            AST, Global, Loc, Loc, 0, Parameters.size(), nullptr, Auto, false,
            AST.getTrivialTypeSourceInfo(Auto, Loc)));
      else
        AddType(false);
    AddType(true);
    auto *Pattern = CXXRecordDecl::Create(AST, TagTypeKind::Struct, Global, Loc,
                                          Loc, &Name);
    auto *Template = ClassTemplateDecl::Create(
        AST, Global, Loc, &Name,
        TemplateParameterList::Create(AST, Loc, Loc, Parameters, Loc, nullptr),
        Pattern);
    Pattern->setDescribedClassTemplate(Template);
    Pattern->startDefinition();
    Pattern->completeDefinition();
    finish(*Template, Publish);
    return Made = Template;
  }

  NamedDecl *value(IdentifierInfo &Name) {
    NamedDecl *&Made = Values[&Name];
    if (!Made) {
      Made = unknownValue(Name, *Global);
    }
    return Made;
  }

  /// Whether the size of a member's or a global's array is being read, say. In
  /// a function, a made-up value could switch code off.
  bool needsConstant() const {
    return (S.CurContext->isRecord() || S.CurContext->isFileContext()) &&
           S.currentEvaluationContext().isConstantEvaluated();
  }

  NamedDecl *constant(IdentifierInfo &Name) {
    constexpr unsigned AnySize = 8;
    QualType Type = AST.IntTy.withConst();
    auto *Made = VarDecl::Create(AST, Global, {}, {}, &Name, Type,
                                 AST.getTrivialTypeSourceInfo(Type), SC_Static);
    Made->setInit(IntegerLiteral::Create(
        AST, llvm::APInt(AST.getIntWidth(Type), AnySize), AST.IntTy, {}));
    Made->setConstexpr(true);
    SmallVector<PartialDiagnosticAt> Unused;
    Made->checkForConstantInitialization(Unused);
    Made->setImplicit();
    return Made;
  }

  /// Keeps the coming `return` of a lambda out of the deduction of its type.
  NamedDecl *leaveResultOpen(IdentifierInfo &Name) {
    NamedDecl *Answer = value(Name);
    auto *Lambda = dyn_cast<FunctionDecl>(S.CurContext);
    if (!isLambdaCallOperator(S.CurContext) ||
        !Lambda->getDeclaredReturnType()->getContainedAutoType())
      return Answer;
    if (Lambda->getReturnType()->isUndeducedType() &&
        !Lambda->isDependentContext())
      AST.adjustDeducedFunctionResultType(Lambda, Unknown);
    for (auto &Context : llvm::reverse(S.ExprEvalContexts)) {
      Context.InDiscardedStatement = true;
      if (Context.Context ==
          Sema::ExpressionEvaluationContext::PotentiallyEvaluated)
        break;
    }
    return Answer;
  }

  VarDecl *unknownValue(IdentifierInfo &Name, DeclContext &In) {
    if (Unknown.isNull())
      Unknown = AST.getDecltypeType(
          RecoveryExpr::Create(AST, AST.DependentTy, {}, {}, {}),
          AST.DependentTy);
    auto *Made = VarDecl::Create(AST, &In, {}, {}, &Name, Unknown,
                                 AST.getTrivialTypeSourceInfo(Unknown),
                                 In.isRecord() ? SC_Static : SC_Extern);
    Made->setImplicit();
    return Made;
  }

  /// With no `F` in sight, Clang takes `Super::F(X);` for a declaration of `X`.
  void expectMember(CXXRecordDecl &Class, SourceLocation Super) {
    StringRef Rest = textFrom(Super).substr(StringRef("Super").size());
    if (!Rest.consume_front("::") || !Class.hasDefinition() ||
        Class.isDependentContext())
      return;
    StringRef Name = leadingName(Rest);
    if (Name.empty() || !Rest.substr(Name.size()).starts_with("(") ||
        Name == Class.getName())
      return;
    LookupResult Found(S, &AST.Idents.get(Name), Super,
                       Sema::LookupOrdinaryName);
    Found.suppressDiagnostics();
    if (S.LookupQualifiedName(Found, Class.getDefinition()))
      return;
    VarDecl *Made = unknownValue(AST.Idents.get(Name), *Class.getDefinition());
    Made->setAccess(AS_public);
    Class.getDefinition()->makeDeclVisibleInContext(Made);
  }

  QualType Unknown;
  Sema &S;
  ASTContext &AST;
  TranslationUnitDecl *Global;
  const ParsePlan &Plan;
  DenseMap<const IdentifierInfo *, CXXRecordDecl *> Records;
  DenseMap<const IdentifierInfo *, NamedDecl *> Templates, Values;
  DenseMap<const CXXRecordDecl *, NamedDecl *> Aliases;
};

} // namespace

void installStandIns(Sema &S, const ParsePlan &Plan) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<StandIns>(S, Plan));
}

void openEnum(Decl &D, const ParsePlan &Plan) {
  auto *Enum = dyn_cast<EnumDecl>(&D);
  if (!Enum || !Enum->getIdentifier() || !Enum->isFixed() ||
      Enum->getDefinition())
    return;
  const Definition *Defined = Plan.Names.lookup(Enum->getName()).Defined;
  if (!Defined || Defined->Kind == Definition::Opaque)
    Enum->completeDefinition(Enum->getIntegerType(), Enum->getPromotionType(),
                             1, 0);
}

void repairClasses(Decl &D) {
  auto *Class = dyn_cast<CXXRecordDecl>(&D);
  if (Class ? !Class->isCompleteDefinition()
            : !isa<NamespaceDecl, LinkageSpecDecl>(D))
    return;
  for (Decl *Inner : cast<DeclContext>(D).decls())
    repairClasses(*Inner);
  if (!Class)
    return;
  for (FieldDecl *Field : Class->fields()) {
    if (!Field->isInvalidDecl() || Field->isBitField())
      continue;
    QualType Type = D.getASTContext().getBaseElementType(Field->getType());
    const CXXRecordDecl *Held = Type->getAsCXXRecordDecl();
    if (!Type->isPointerType() &&
        (!Held || Held == Class || Held->isInvalidDecl() ||
         !Held->isCompleteDefinition()))
      Field->setType(D.getASTContext().IntTy);
    Field->setInvalidDecl(false);
  }
  if (llvm::none_of(Class->fields(),
                    [](const FieldDecl *F) { return F->isInvalidDecl(); }))
    Class->setInvalidDecl(false);
}

} // namespace clang::uegc
