find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

gridpath_layer(gridpath_runtime
               PUBLIC gridpath_engine gridpath_text
               PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)
