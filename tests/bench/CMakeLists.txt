# One program for each *_bench.cpp (a suite) and *_tool.cpp (a helper that a suite starts). A line
# "// Links: a b" in the file names more libraries. None is built by default.
add_library(gridpath_bench_rig OBJECT EXCLUDE_FROM_ALL rig/bench.cpp rig/maps.cpp)
target_include_directories(gridpath_bench_rig PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridpath_bench_rig PUBLIC gridpath_engine)

add_custom_target(benchmarks)
file(GLOB programs CONFIGURE_DEPENDS *_bench.cpp *_tool.cpp)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  file(STRINGS ${source} links REGEX "^// Links: ")
  string(REPLACE "// Links: " "" links "${links}")
  separate_arguments(links)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE Threads::Threads ${links})
  if(name MATCHES "_bench$")
    target_link_libraries(${name} PRIVATE gridpath_bench_rig)
  endif()
  add_dependencies(benchmarks ${name})
endforeach()

add_test(NAME bench_rig COMMAND ${GRIDPATH_PYTHON} -B -m pytest -q -p no:cacheprovider
                                ${CMAKE_CURRENT_SOURCE_DIR}/test_rig.py)
set_tests_properties(bench_rig PROPERTIES LABELS release)
