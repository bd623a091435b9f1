gridpath_test(grid_tests CONCURRENT)
