# Installs the libraries and headers, and describes them to find_package and pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS falcon ${libraries} EXPORT falcon
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
list(TRANSFORM headers PREPEND ${core}/)
install(FILES ${headers} TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/falcon)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/falcon)
install(EXPORT falcon NAMESPACE falcon:: FILE falcon-config.cmake DESTINATION ${package_folder})
# A program written against one release works with every later one.
write_basic_package_version_file(falcon-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/falcon-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the file, so that `cmake --install --prefix` and a moved tree both work.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM switches PREPEND -D OUTPUT_VARIABLE pc_switches)
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE pc_libraries)
list(JOIN pc_switches " " pc_switches)
configure_file(${CMAKE_CURRENT_LIST_DIR}/falcon.pc.in falcon.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/falcon.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
