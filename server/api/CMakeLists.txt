find_package(yaml-cpp REQUIRED)

gridpath_layer(gridpath_api
               PUBLIC gridpath_catalog gridpath_wire
               PRIVATE gridpath_maps gridpath_web)
# The files are short and their headers long, so they compile much faster together.
set_target_properties(gridpath_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(embed_openapi tools/embed_openapi.cpp)
target_link_libraries(embed_openapi PRIVATE yaml-cpp)

set(spec ${PROJECT_SOURCE_DIR}/proto/openapi.yaml)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/openapi_json.inc)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND embed_openapi ${spec} ${embedded}
  DEPENDS embed_openapi ${spec}
  COMMENT "Embedding openapi.yaml"
  VERBATIM)
# A target of its own, or making the file would wait for every library that this layer links.
add_custom_target(gridpath_openapi DEPENDS ${embedded})
add_dependencies(gridpath_api gridpath_openapi)
target_include_directories(gridpath_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
