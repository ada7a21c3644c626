# Writes OUTPUT, the C++ source of buildStamp(): a hash of the sources under
# ROOT and of the LLVM version.
file(GLOB_RECURSE files ${ROOT}/lib/* ${ROOT}/checks/*)
set(hashes "${LLVM}")
foreach(file IN LISTS files)
  file(SHA1 "${file}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA1 stamp "${hashes}")
file(WRITE "${OUTPUT}" "#include \"support/Embedded.h\"\n"
  "llvm::StringRef clang::uegc::buildStamp() { return \"${stamp}\"; }\n")
