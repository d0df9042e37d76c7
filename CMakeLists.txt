cmake_minimum_required(VERSION 3.25)
project(petri VERSION 0.2.0 LANGUAGES CXX)

if(WIN32)
  message(FATAL_ERROR "On Windows, Petri needs WSL: run `wsl --install`, and build it in there.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(PETRI_CLI "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(PETRI_GPU "Build the GPU engine, which loads its drivers at run time" ON)
option(PETRI_MPI "Build --mpi, if there is an MPI" ON)
option(PETRI_PYTHON "Build the Python module" OFF)
option(PETRI_TESTS "Build the tests" OFF)
option(PETRI_FUZZ "Build the fuzzer, with Clang" OFF)
option(PETRI_BENCH "Build the benchmarks" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It sees overlapping and overflowing copies in ordinary uses of std::string.
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow)
endif()

# A project that fetches Petri and names no build type still gets a fast one.
add_compile_options($<$<CONFIG:>:-O3>)

if(EMSCRIPTEN)
  # Code that is compiled for threads links with or without them, so one compile serves both.
  add_compile_options(-msimd128 -fexceptions -pthread)
  add_link_options(-msimd128 -fexceptions)
  # Emscripten 3.1.6 miscompiles Orientation with it. The kernel's vectors do not depend on it.
  add_compile_options(-fno-slp-vectorize)
  # The release that renamed this setting also cut its default from 5 MB to 64 KB.
  if(EMSCRIPTEN_VERSION VERSION_LESS 3.1.27)
    set(petri_stack_setting TOTAL_STACK)
  else()
    set(petri_stack_setting STACK_SIZE)
  endif()
else()
  # So that the library can go into a shared one, such as Python's module, at no cost in speed.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
endif()

if(CMAKE_CROSSCOMPILING)
  set(PETRI_GPU OFF)
endif()

include(cmake/dependencies.cmake)
include(cmake/build-time.cmake)
add_subdirectory(src)

if(EMSCRIPTEN)
  add_subdirectory(bindings/wasm)
endif()
if(PETRI_CLI AND NOT EMSCRIPTEN)
  add_subdirectory(src/cli)
endif()
if(PETRI_PYTHON)
  add_subdirectory(bindings/python)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT SKBUILD)
  include(cmake/install.cmake)
endif()
if(PETRI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PETRI_FUZZ)
  add_executable(petri_fuzz tests/fuzz/fuzz.cpp)
  # Only the layers that read, since the kernel takes many minutes to compile for a fuzzer.
  target_link_libraries(petri_fuzz PRIVATE petri_base petri_base_cold petri_rule petri_rule_cold
                        petri_pattern petri_formats petri_formats_cold)
  target_link_options(petri_fuzz PRIVATE -fsanitize=fuzzer)
endif()
if(PETRI_BENCH)
  add_subdirectory(bench)
endif()
