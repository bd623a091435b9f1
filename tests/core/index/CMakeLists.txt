gridpath_test(index_tests CONCURRENT)
add_subdirectory(published)
