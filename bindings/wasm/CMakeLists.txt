# The session is plain C++, so the native tests can use it too.
add_library(petri_session STATIC
  exhibit.cpp history.cpp session_edits.cpp session_setup.cpp session_time.cpp viewer.cpp)
target_include_directories(petri_session PUBLIC .)
target_link_libraries(petri_session PUBLIC petri_internals)
if(NOT EMSCRIPTEN)
  return()
endif()

add_library(petri_values OBJECT values.cpp)
target_link_libraries(petri_values PUBLIC petri_internals)
target_link_options(petri_values INTERFACE
  --bind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)

add_executable(petri_wasm bindings.cpp reports.cpp)
target_link_libraries(petri_wasm PRIVATE petri_session petri_values)

# The npm package's engine is one file, so that it needs no help from a bundler or a server.
add_executable(petri_package EXCLUDE_FROM_ALL package.cpp)
target_link_libraries(petri_package PRIVATE petri_session petri_values)
target_link_options(petri_package PRIVATE -sSINGLE_FILE -sUSE_ES6_IMPORT_META=0)

if(CMAKE_CXX_FLAGS MATCHES -pthread)
  # A thread beyond the pool would never start, so the page says how large it is to be.
  target_link_options(petri_wasm PRIVATE
    "-sPTHREAD_POOL_SIZE=Module.helpers" -Wno-pthreads-mem-growth)
  set(name threads)
else()
  set(name single)
endif()
set_target_properties(petri_wasm PROPERTIES
  OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/web/public/engine)
