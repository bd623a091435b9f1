gridpath_layer(gridpath_query OBJECT PUBLIC gridpath_grid gridpath_search gridpath_index)
target_include_directories(gridpath_query PRIVATE ../include)
