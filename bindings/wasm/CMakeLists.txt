# The session is plain C++, so the native tests can use it too.
add_library(petri_session STATIC
  history.cpp session_edits.cpp session_setup.cpp session_time.cpp viewer.cpp)
target_include_directories(petri_session PUBLIC .)
target_link_libraries(petri_session PUBLIC petri)
if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(petri_wasm bindings.cpp reports.cpp)
target_link_libraries(petri_wasm PRIVATE petri_session)
target_link_options(petri_wasm PRIVATE
  --bind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)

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
