# Large maps are too slow under the sanitizers, which run the same code on small ones.
gridpath_test(index_scenario_tests)
set_tests_properties(index_scenario_tests PROPERTIES LABELS release)

# The benchmarks' reader of the published maps and scenarios.
target_sources(index_scenario_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/bench/rig/maps.cpp)
target_include_directories(index_scenario_tests PRIVATE ${PROJECT_SOURCE_DIR})
