find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

gridpath_layer(gridpath_service
               PUBLIC gridpath_engine $<TARGET_NAME_IF_EXISTS:gridpath_store>
               PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)
