gridpath_layer(gridpath_web)

# The playground is served as it is written, so building the server needs no Node.
file(GLOB files CONFIGURE_DEPENDS playground/*.html playground/*.css playground/*.js
     playground/*.svg)
set(table ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.inc)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${table} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${files} embed.cmake
  COMMENT "Embedding the playground"
  VERBATIM)
target_sources(gridpath_web PRIVATE ${table})
target_include_directories(gridpath_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
