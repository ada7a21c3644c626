//===- Prelude.cpp - Stand-ins that must exist before the parse -----------===//

#include "frontend/Prelude.h"
#include "frontend/Model.h"
#include "model/EngineMacros.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace clang::uegc {
namespace {

constexpr StringRef OpenBase = "UegcOpen";

/// A name with the members that the files expect of it.
struct Scope {
  Role As = Role::Type;
  uint8_t ValueArguments = 0;
  std::map<StringRef, Scope> Members;
};

class PreludeWriter {
public:
  PreludeWriter(const ParsePlan &Plan, raw_ostream &OS) : Plan(Plan), OS(OS) {}

  void write() {
    writeSettings();
    Scope Global;
    DenseSet<StringRef> Macros;
    for (const SourceFile *File : Plan.Files)
      for (const NameUse &Use : File->Lexical.Uses) {
        if (Use.As >= Role::DecorationMacro) {
          if (Macros.insert(Use.Path.back()).second)
            writeMacro(Use.Path.back());
        } else if (Use.Path.size() > 1 || Use.IsForwardDeclared) {
          add(Use, Global);
        }
      }
    for (const auto &[Name, Member] : Global.Members)
      if (!isOneOf(Name, {"Super", "ThisClass"}) && !Macros.contains(Name))
        writeInNamespace(Name, Member, /*IsGlobal=*/true);
    for (const SourceFile *Header : Plan.Forced)
      OS << "#include \"" << Header->Path << "\"\n";
  }

private:
  void define(StringRef Definition) {
    auto [Name, Value] = Definition.split('=');
    OS << "#undef " << Name.split('(').first << "\n#define " << Name << ' '
       << (Definition.contains('=') ? Value : "1") << '\n';
  }

  void writeSettings() {
    const SourceFile &Main = *Plan.Main;
    llvm::VersionTuple Version = Plan.Sources->statedEngineVersion(Main);
    if (Version.empty())
      Version = NewestEngine;
    OS << "#define ENGINE_MAJOR_VERSION " << Version.getMajor()
       << "\n#define ENGINE_MINOR_VERSION " << Version.getMinor().value_or(0)
       << '\n';
    for (StringRef Macro : llvm::split(
             platformMacros(Main.Config->get("Platform")).value_or(""), ' '))
      define(Macro);
    for (StringRef Definition : Plan.Sources->moduleDefinitions())
      if (!isDeclaredByModel(Definition.split('=').first))
        define(Definition);
    for (StringRef Definition : Main.Config->list("Defines"))
      define(Definition);
  }

  void writeMacro(StringRef Name) {
    KnownName Known = Plan.Names.lookup(Name);
    if (Known.IsDeclared)
      return;
    OS << "#ifndef " << Name << "\n#define " << Name;
    if (std::optional<TypeMacro> Macro = typeMacro(Name))
      OS << (Macro->NameArgument ? "(First, " : "(")
         << "Name, ...) struct Name : " << Macro->Base << " {};";
    else if (Known.As == Role::FunctionMacro)
      OS << "(...) static void ANONYMOUS_VARIABLE(Function)()";
    else if (Known.As == Role::StatementMacro)
      OS << "(...)";
    OS << "\n#endif\n";
  }

  static void add(const NameUse &Use, Scope &Global) {
    Scope *Here = &Global;
    for (StringRef Name : Use.Path)
      Here = &Here->Members[Name];
    if (Use.As == Role::ClassTemplate || Use.As == Role::FunctionTemplate ||
        (Use.As == Role::Callee && Here->As == Role::Type &&
         Here->Members.empty())) {
      Here->As = Use.As;
      Here->ValueArguments = Use.ValueArguments;
    }
  }

  void writeInNamespace(StringRef Name, const Scope &Here, bool IsGlobal) {
    KnownName Known = Plan.Names.lookup(Name);
    if (IsGlobal ? Known.IsGlobalNamespace : Known.IsNamespace) {
      OS << "namespace " << Name << " {\n";
      for (const auto &[Inner, Member] : Here.Members)
        writeInNamespace(Inner, Member, /*IsGlobal=*/false);
      OS << "}\n";
    } else if (!Known.IsDeclared && Here.As != Role::Callee &&
               !(IsGlobal && Known.As == Role::ClassTemplate)) {
      writeStandIn(Name, Here,
                   IsGlobal ? modelledAncestorOf(Name, Plan) : OpenBase);
    }
  }

  void writeStandIn(StringRef Name, const Scope &Here, StringRef Base) {
    if (Here.As != Role::Type) {
      OS << "template <";
      for (unsigned Bits = Here.ValueArguments; Bits; Bits >>= 1)
        OS << (Bits & 1 ? "auto, " : "class, ");
      OS << "class...> ";
    }
    // No call matches this, so each is kept with a result of unknown type.
    if (Here.As <= Role::FunctionTemplate) {
      OS << "static auto " << Name << "(UegcScopeExit);\n";
      return;
    }
    OS << "struct " << Name << " : " << Base << " {";
    for (const auto &[Inner, Member] : Here.Members)
      if (Inner != Name && Inner != "StaticClass")
        writeStandIn(Inner, Member, OpenBase);
    OS << "};\n";
  }

  const ParsePlan &Plan;
  raw_ostream &OS;
};

} // namespace

StringRef modelledAncestorOf(StringRef Name, const ParsePlan &Plan) {
  constexpr unsigned DeepestHierarchy = 32; // Broken code may have a cycle.
  for (unsigned Depth = 0; Depth < DeepestHierarchy; ++Depth) {
    SmallVector<StringRef, 2> Bases = Plan.basesOf(Name);
    if (Bases.empty())
      break;
    Name = Bases.front();
    if (isDeclaredByModel(Name))
      return Name.starts_with("T") || Name.ends_with("AsyncTask") ? OpenBase
                                                                  : Name;
  }
  return OpenBase;
}

std::string preludeFor(const ParsePlan &Plan) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  PreludeWriter(Plan, OS).write();
  return Text;
}

} // namespace clang::uegc
