# Read by find_package(gridpath). Defines gridpath::core.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/gridpath-targets.cmake)
