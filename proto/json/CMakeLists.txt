find_package(nlohmann_json 3.11 REQUIRED)

gridpath_layer(gridpath_json PUBLIC gridpath_text PRIVATE nlohmann_json::nlohmann_json)
