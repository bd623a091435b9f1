# Compiler settings for every target. There is no -march: the binary runs on any x86-64 or arm64.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  find_program(GRIDPATH_CCACHE ccache)
  if(GRIDPATH_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${GRIDPATH_CCACHE})
  endif()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()

if(GRIDPATH_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDPATH_SANITIZE)
  add_compile_options(-fsanitize=${GRIDPATH_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDPATH_SANITIZE})
endif()

find_package(Threads REQUIRED)
