gridpath_test(search_tests)
