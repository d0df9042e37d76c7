add_executable(petri_wasm bindings.cpp session.cpp)
target_link_libraries(petri_wasm PRIVATE petri)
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
