//===- Loader.cpp - What clang-tidy's --load opens ------------------------===//
//
// A module that is loaded into another major version of LLVM either lacks a
// symbol or lists its checks and never runs them; both times clang-tidy exits
// with 0. So this library, which uses nothing that differs between versions,
// asks the host for its version before it opens the real module.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/Version.inc"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

// Declared here, since its header would bring in data of this version.
namespace clang {
[[gnu::weak]] std::string getClangFullVersion();
} // namespace clang

[[noreturn]] static void refuse(const std::string &Why) {
  std::fprintf(stderr, "uegc-tidy.so: error: %s\n", Why.c_str());
  std::_Exit(2);
}

static std::string ownFolder() {
  Dl_info Self{};
  dladdr(reinterpret_cast<void *>(&ownFolder), &Self);
  char *Real = realpath(Self.dli_fname, nullptr);
  std::string Path = Real ? Real : Self.dli_fname;
  std::free(Real);
  return Path.substr(0, Path.rfind('/'));
}

[[gnu::constructor]] static void load() {
  std::string Host = &clang::getClangFullVersion ? clang::getClangFullVersion()
                                                 : "of no known version";
  if (Host.find("version " CLANG_VERSION_MAJOR_STRING ".") == std::string::npos)
    refuse("it needs clang-tidy " CLANG_VERSION_MAJOR_STRING ", but this is " +
           Host);
  std::string Folder = ownFolder();
  void *Module = dlopen((Folder + "/uegc/tidy-module.so").c_str(), RTLD_NOW);
  void *Entry = Module ? dlsym(Module, "uegcSetProgramFolder") : nullptr;
  if (!Entry)
    refuse(dlerror());
  reinterpret_cast<void (*)(const char *)>(Entry)((Folder + "/../bin").c_str());
}
