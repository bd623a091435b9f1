gridpath_layer(gridpath_test_support PUBLIC gridpath_engine GTest::gmock)
target_compile_options(gridpath_test_support PRIVATE -O1)
