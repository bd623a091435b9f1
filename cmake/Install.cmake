# What `cmake --install` puts in place, and the Debian package that CPack makes of the same files.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridpath)
install(TARGETS gridpath_core EXPORT gridpath-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/gridpath TYPE INCLUDE)
install(EXPORT gridpath-targets NAMESPACE gridpath:: DESTINATION ${config_folder})
write_basic_package_version_file(gridpath-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/gridpath-config.cmake ${PROJECT_BINARY_DIR}/gridpath-config-version.cmake
        DESTINATION ${config_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT TARGET gridpath)
  return()
endif()

install(TARGETS gridpath)
install(FILES cmake/debian/gridpath.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gridpath authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A pathfinding server for games, its command line, and the C++ library gridpath::core.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The store uses RETURNING, which no symbol of the library shows.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/debian/postinst
                                       ${PROJECT_SOURCE_DIR}/cmake/debian/prerm)
include(CPack)
