# What `cmake --install` and CPack lay down. Nothing in it names its own place, so it can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS petri EXPORT petri ARCHIVE DESTINATION lib)
install(DIRECTORY include/petri DESTINATION include)
install(EXPORT petri NAMESPACE petri:: FILE petri-targets.cmake DESTINATION lib/cmake/petri)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/petri-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES cmake/petri-config.cmake ${PROJECT_BINARY_DIR}/petri-config-version.cmake
  DESTINATION lib/cmake/petri)
if(Minizip_FOUND)
  install(FILES cmake/FindMinizip.cmake DESTINATION lib/cmake/petri)
endif()
if(CaDiCaL_FOUND)
  install(FILES cmake/FindCaDiCaL.cmake DESTINATION lib/cmake/petri)
endif()
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION share/doc/petri)
install(DIRECTORY docs DESTINATION share/doc/petri)

if(TARGET petri_cli)
  install(TARGETS petri_cli petri_serve RUNTIME DESTINATION bin)
  # The man page, the completions and the app.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)
  install(CODE "
    if(NOT EXISTS \"${PROJECT_BINARY_DIR}/share/petri/web/index.html\")
      message(STATUS \"The browser app is not built, and so is left out. scripts/package builds it.\")
    endif()")
endif()

if(TARGET petri_mpi)
  install(TARGETS petri_mpi RUNTIME DESTINATION bin COMPONENT mpi)
endif()

set(CPACK_GENERATOR TGZ DEB)
# Without petri-mpi, which must be built with a cluster's own MPI.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};petri;Unspecified;/")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Conway's Game of Life and its relatives, in 2D and 3D")
set(CPACK_PACKAGE_DESCRIPTION "A command line, a browser app and a C++ library.")
set(CPACK_PACKAGE_CONTACT "The Petri project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME petri-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwy-dev, libpng-dev, libminizip-dev, libcadical-dev")
include(CPack)
