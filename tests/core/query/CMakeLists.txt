gridpath_test(query_tests CONCURRENT)
