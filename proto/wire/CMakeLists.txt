find_package(nlohmann_json 3.11 REQUIRED)

gridpath_layer(gridpath_wire PUBLIC gridpath_engine gridpath_text PRIVATE nlohmann_json::nlohmann_json)
