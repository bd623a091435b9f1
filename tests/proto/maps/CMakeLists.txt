find_package(PNG REQUIRED)
gridpath_test(maps_test LIBRARIES gridpath_maps gridpath_encoding PNG::PNG)
