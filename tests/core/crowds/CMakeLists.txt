gridpath_test(crowd_tests)
