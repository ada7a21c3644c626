# Defines uegc-fuzz. Without UEGC_SANITIZE it is compiled, but not linked.
uegc_objects(uegcFuzzTargets tools/uegc-fuzz/Fuzz.cpp)
if(UEGC_SANITIZE)
  add_executable(uegc-fuzz)
  target_link_libraries(uegc-fuzz PRIVATE uegcFuzzTargets uegcLLVM)
  target_link_options(uegc-fuzz PRIVATE -fsanitize=fuzzer)
endif()
