# The library's dependencies: the target petri_dependencies to compile it, and the list
# petri_libraries to link it.
add_library(petri_dependencies INTERFACE)

# Makes a folder of links to chosen folders, so that a compiler sees those and not their siblings.
function(petri_link_into destination)
  file(MAKE_DIRECTORY ${destination})
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${destination}/${name} SYMBOLIC)
  endforeach()
endfunction()

if(CMAKE_CROSSCOMPILING)
  # With one instruction set these three are header-only, so the host's copies serve. There is no
  # zlib or libpng; in the app, the browser does their work.
  set(folders)
  foreach(header hwy/highway.h fmt/core.h boost/version.hpp)
    cmake_path(GET header PARENT_PATH name)
    find_path(PETRI_${name}_HEADERS ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
              PATHS /usr/local/include /usr/include /opt/homebrew/include)
    list(APPEND folders ${PETRI_${name}_HEADERS}/${name})
  endforeach()
  petri_link_into(${PROJECT_BINARY_DIR}/host-headers ${folders})
  target_include_directories(petri_dependencies SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/host-headers)
  target_compile_definitions(petri_dependencies INTERFACE
    FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC BOOST_NO_CXX98_FUNCTION_BASE PETRI_WITHOUT_ZLIB)
else()
  find_package(hwy 1.0.3 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(Boost REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(PNG REQUIRED)
  set(petri_libraries hwy::hwy fmt::fmt ZLIB::ZLIB PNG::PNG)
  target_link_libraries(petri_dependencies INTERFACE Boost::headers)
endif()

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  list(APPEND petri_libraries Threads::Threads ${CMAKE_DL_LIBS})
endif()
target_link_libraries(petri_dependencies INTERFACE ${petri_libraries})
