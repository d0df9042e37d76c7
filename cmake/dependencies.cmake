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

# Of these only the headers are used, so the host's copies serve any target and standard library.
set(headers fmt/format.h boost/version.hpp utf8/checked.h)
if(PETRI_GPU AND NOT APPLE) # A Mac's own frameworks have these.
  list(APPEND headers CL/cl.h)
endif()

if(PETRI_CLI OR PETRI_TESTS OR EMSCRIPTEN)
  list(APPEND headers nlohmann/json.hpp)
endif()

if(CMAKE_CROSSCOMPILING)
  # So is Highway, with one instruction set. There is no zlib or libpng; in the app, the browser
  # does their work.
  list(APPEND headers hwy/highway.h)
  target_compile_definitions(petri_dependencies INTERFACE
    HWY_COMPILE_ONLY_STATIC BOOST_NO_CXX98_FUNCTION_BASE PETRI_WITHOUT_ZLIB)
else()
  find_package(hwy 1.0.3 REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(PNG REQUIRED)
  set(petri_libraries hwy::hwy ZLIB::ZLIB PNG::PNG)
  # Without it, a zip archive gets an error that says to unpack it.
  list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
  find_package(Minizip)
  if(Minizip_FOUND)
    list(APPEND petri_libraries Minizip::Minizip)
    target_compile_definitions(petri_dependencies INTERFACE PETRI_WITH_MINIZIP)
  endif()
  # Without it, a search gets an error that says what is needed.
  find_package(CaDiCaL)
  if(CaDiCaL_FOUND)
    list(APPEND petri_libraries CaDiCaL::CaDiCaL)
    petri_link_into(${PROJECT_BINARY_DIR}/host-headers ${CaDiCaL_HEADER})
  endif()
endif()

set(folders)
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH name)
  find_path(PETRI_${name}_HEADERS ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/local/include /usr/include /opt/homebrew/include PATH_SUFFIXES utf8cpp)
  list(APPEND folders ${PETRI_${name}_HEADERS}/${name})
endforeach()
petri_link_into(${PROJECT_BINARY_DIR}/host-headers ${folders})
add_library(petri_host_headers INTERFACE)
target_include_directories(petri_host_headers SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/host-headers)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  list(APPEND petri_libraries Threads::Threads ${CMAKE_DL_LIBS})
endif()
target_link_libraries(petri_dependencies INTERFACE petri_host_headers ${petri_libraries})
