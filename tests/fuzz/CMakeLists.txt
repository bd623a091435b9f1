find_package(ZLIB REQUIRED)

add_library(gridpath_fuzz_targets STATIC map_targets.cpp request_target.cpp)
target_include_directories(gridpath_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridpath_fuzz_targets PRIVATE gridpath_maps gridpath_wire ZLIB::ZLIB)

gridpath_test(fuzz_corpus_test LIBRARIES gridpath_fuzz_targets)
target_compile_definitions(fuzz_corpus_test
                           PRIVATE GRIDPATH_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus")

# The script `run` turns this on, in a clang build where every layer is instrumented.
option(GRIDPATH_FUZZ "Build the libFuzzer program" OFF)
if(GRIDPATH_FUZZ)
  # Tracing the comparisons of "did you mean" would take much of the request target's time.
  target_compile_options(gridpath_text PRIVATE -fno-sanitize-coverage=trace-cmp)
  add_executable(gridpath_fuzzer fuzzer.cpp)
  target_link_libraries(gridpath_fuzzer PRIVATE gridpath_fuzz_targets)
  target_link_options(gridpath_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
