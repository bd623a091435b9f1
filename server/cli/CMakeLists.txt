find_package(CLI11 REQUIRED)

gridpath_layer(gridpath_cli
               PUBLIC gridpath_http
               PRIVATE gridpath_maps gridpath_text gridpath_wire CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
                            COMPILE_DEFINITIONS GRIDPATH_VERSION="${PROJECT_VERSION}")

add_executable(gridpath main.cpp)
target_link_libraries(gridpath PRIVATE gridpath_cli)
