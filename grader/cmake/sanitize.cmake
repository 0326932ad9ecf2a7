# The build that scripts/sanitize and scripts/fuzz share; see docs/dev/testing.md.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "GRADER_SANITIZE needs libFuzzer: add -DCMAKE_CXX_COMPILER=clang++")
endif()
set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
# What guides libFuzzer. The depth of the stack varies between runs, so it is left out.
set(fuzzer_coverage inline-8bit-counters,pc-table)
# A call at each comparison slows every test, and only a long run of the fuzzer uses what it learns.
if(GRADER_LONG_FUZZING)
  string(APPEND fuzzer_coverage ,trace-cmp)
endif()
add_compile_options(${sanitizers} -fno-sanitize-recover=all -gline-tables-only
  -fsanitize-coverage=${fuzzer_coverage}
  # Clang 14's runtime can collide with a program that a recent kernel loads at a random address.
  -fno-pie)
add_link_options(${sanitizers} -no-pie)
# AddressSanitizer cannot see a bad index that stays inside a string's or a vector's memory.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
