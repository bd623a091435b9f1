gridpath_layer(gridpath_grid OBJECT)
