# For a program that is linked without threads.
add_library(petri_without_threads INTERFACE)
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  enable_language(C)
  add_library(petri_exception_flag OBJECT exception_flag.c)
  target_include_directories(petri_exception_flag PRIVATE
    ${EMSCRIPTEN_ROOT_PATH}/system/lib/compiler-rt)
  target_sources(petri_without_threads INTERFACE $<TARGET_OBJECTS:petri_exception_flag>)
endif()

add_library(petri_bindings OBJECT bindings.cpp)
target_link_libraries(petri_bindings PUBLIC petri_session)
petri_compile_as(cold petri_bindings)
# Linking at -O3 takes twice as long as -O2, for a module that is 2% smaller. Both need Binaryen's
# optimiser, and conda-forge pairs Emscripten 4 with one that is too old. -O1 does without it.
include(CheckLinkerFlag)
check_linker_flag(CXX -O2 PETRI_BINARYEN_WORKS)
if(PETRI_BINARYEN_WORKS)
  target_link_options(petri_bindings INTERFACE $<$<CONFIG:Release>:-O2>)
else()
  message(WARNING "This Emscripten's Binaryen does not work, so the engine will be a tenth larger.")
  target_link_options(petri_bindings INTERFACE $<$<CONFIG:Release>:-O1> -Wno-version-check)
endif()
# The page makes the memory, since it must be able to ask for less. See web/src/worker/loader.ts.
target_link_options(petri_bindings INTERFACE
  --bind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB
  -s${petri_stack_setting}=5MB)

add_executable(petri_threads $<TARGET_OBJECTS:petri_bindings>)
# A thread beyond the pool would never start, so the page says how large it is to be.
target_link_options(petri_threads PRIVATE -pthread -Wno-pthreads-mem-growth
  "-sPTHREAD_POOL_SIZE=Module.helpers" -sDEFAULT_PTHREAD_STACK_SIZE=2MB)

# This one is also the engine of the npm package and of petri-view.js.
add_executable(petri_single $<TARGET_OBJECTS:petri_bindings>)
target_link_libraries(petri_single PRIVATE petri_without_threads)

foreach(name threads single)
  target_link_libraries(petri_${name} PRIVATE petri_bindings)
  set_target_properties(petri_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/engine)
endforeach()
