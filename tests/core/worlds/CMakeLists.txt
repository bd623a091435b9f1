gridpath_test(world_tests)
