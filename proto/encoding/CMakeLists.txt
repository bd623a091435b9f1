find_package(ZLIB REQUIRED)

gridpath_layer(gridpath_encoding PUBLIC gridpath_text PRIVATE ZLIB::ZLIB)
