//===- EngineMacros.cpp - Macros that depend on a name or a setting -------===//

#include "model/EngineMacros.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::uegc {

llvm::VersionTuple parseEngineVersion(StringRef Text) {
  Text.consume_front("UE_");
  llvm::VersionTuple Version;
  if (Version.tryParse(Text) || !Version.getMinor() || Version.getMajor() < 4)
    return {};
  return llvm::VersionTuple(Version.getMajor(), Version.getMinor().value_or(0));
}

static constexpr std::pair<StringRef, StringRef> Platforms[] = {
    {"Windows", "PLATFORM_WINDOWS PLATFORM_MICROSOFT PLATFORM_DESKTOP"},
    {"Linux", "PLATFORM_LINUX PLATFORM_UNIX PLATFORM_DESKTOP"},
    {"Mac", "PLATFORM_MAC PLATFORM_APPLE PLATFORM_DESKTOP"},
    {"Android", "PLATFORM_ANDROID"},
    {"IOS", "PLATFORM_IOS PLATFORM_APPLE"},
};

std::optional<StringRef> platformMacros(StringRef Platform) {
  for (const auto &[Name, Macros] : Platforms)
    if (Platform.empty() || Platform.equals_insensitive(Name))
      return Macros;
  return std::nullopt;
}

std::string platformNames() {
  return llvm::join(llvm::make_first_range(Platforms), ", ");
}

std::optional<TypeMacro> typeMacro(StringRef Name) {
  if (Name.starts_with("IMPLEMENT_") && Name.contains("_AUTOMATION_TEST"))
    return TypeMacro{0, "FAutomationTestBase"};
  if (Name.starts_with("DEFINE_") && Name.contains("LATENT_AUTOMATION_COMMAND"))
    return TypeMacro{0, "IAutomationLatentCommand"};
  if (!Name.consume_front("DECLARE_"))
    return std::nullopt;
  Name.consume_front("TS_");
  unsigned NameArgument = Name.contains("_RetVal");
  if (Name.starts_with("DYNAMIC_") && Name.contains("DELEGATE"))
    return TypeMacro{NameArgument, "FScriptDelegate"};
  if (Name.starts_with("DELEGATE") || Name.starts_with("MULTICAST_DELEGATE"))
    return TypeMacro{NameArgument, "FDelegateBase"};
  if (Name.starts_with("EVENT"))
    return TypeMacro{1, "FDelegateBase"};
  return std::nullopt;
}

} // namespace clang::uegc
