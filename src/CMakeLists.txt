# A layer is a folder, and the public HEADERS that it stands behind. It can include those, and those
# of the layers that it is OVER, and of theirs, but no others.
# Its COLD files, as cmake/build-time.cmake has the word, are a second target.
function(petri_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "OVER;HEADERS;COLD")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(PETRI_GPU)
    list(FILTER sources EXCLUDE REGEX "/engine/gpu/absent.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "/engine/gpu/[^/]*$")
  endif()
  if(CaDiCaL_FOUND)
    list(FILTER sources EXCLUDE REGEX "/search/absent.cpp$")
  elseif(name STREQUAL search)
    set(sources search/absent.cpp)
  endif()
  list(JOIN _COLD "|" cold_names)
  set(cold ${sources})
  list(FILTER cold INCLUDE REGEX "/${name}/(${cold_names})\\.cpp$")
  list(REMOVE_ITEM sources ${cold} "")
  add_library(petri_${name} OBJECT ${sources})
  set_property(DIRECTORY APPEND PROPERTY layers petri_${name})
  petri_compile_as(hot petri_${name})
  if(cold)
    add_library(petri_${name}_cold OBJECT ${cold})
    set_property(DIRECTORY APPEND PROPERTY layers petri_${name}_cold)
    target_link_libraries(petri_${name}_cold PRIVATE petri_${name})
    petri_compile_as(cold petri_${name}_cold)
  endif()
  set(visible ${CMAKE_CURRENT_BINARY_DIR}/visible/${name})
  petri_link_into(${visible} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  list(TRANSFORM _HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/petri/)
  petri_link_into(${visible}/petri ${_HEADERS})
  target_include_directories(petri_${name} PUBLIC ${visible})
  list(TRANSFORM _OVER PREPEND petri_)
  target_link_libraries(petri_${name} PUBLIC ${_OVER})
endfunction()

petri_layer(base OVER dependencies HEADERS bigint.h error.h geometry.h grid.h COLD grid_text)
petri_layer(rule OVER base HEADERS rule.h
  COLD lattice names notation "notation_(3d|alternating|life_like|machines|map|wide)" phases
       rule_file wide_shapes)
petri_layer(pattern OVER rule HEADERS pattern.h)
petri_layer(formats OVER pattern HEADERS files.h
  COLD lists notes npy pastes pattern_file script_words skipped vox zip)
petri_layer(kernel OVER rule)
petri_layer(engine OVER kernel pattern HEADERS cluster.h resources.h COLD "gpu/.*")
petri_layer(universe OVER engine formats HEADERS edit.h library.h universe.h
  COLD groups library measure noise rewind settle setup values)
petri_layer(view OVER universe HEADERS render.h view.h COLD colour_names gltf render sheet svg video)
petri_layer(analysis OVER universe HEADERS analysis.h experiments.h
  COLD batch_scheduler catagolue_codes census experiment_plots explore growth_finder growth_rate haul identifier
       identify on_grid plot saved_census sealed_text sweep sweep_lists sweep_runner words)
petri_layer(search OVER analysis HEADERS search.h
  COLD question symmetries symmetry_breaking template verify)

file(GLOB_RECURSE code CONFIGURE_DEPENDS *.cpp *.h)
add_custom_command(OUTPUT includes-checked DEPENDS ${code}
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}
          -P ${PROJECT_SOURCE_DIR}/cmake/check-includes.cmake
  COMMAND ${CMAKE_COMMAND} -E touch includes-checked)

if(NOT PETRI_GPU)
  target_sources(petri_engine PRIVATE engine/gpu/absent.cpp)
endif()

# These must set macros before any header is read.
set_source_files_properties(base/fmt.cpp kernel/kernel.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

# These stay out of the batches. HashLife is as slow to compile as a whole batch, and the others
# use the same names as their siblings, since they fill in the same interface.
file(GLOB notations CONFIGURE_DEPENDS rule/notation_*.cpp)
set_source_files_properties(engine/hashlife/hashlife_engine.cpp engine/gpu/cuda.cpp ${notations}
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# g++ 16 sees overruns on paths that cannot be taken, within Boost's integers, std::sort and
# std::vector::resize.
set_source_files_properties(base/bigint.cpp rule/file_table.cpp engine/hashlife/hashlife_engine.cpp
  PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overread;-Wno-stringop-overflow>")

# Otherwise g++ keeps copies of the kernel's small structs of vectors on the stack.
target_compile_options(petri_kernel PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)
target_compile_definitions(petri_universe PRIVATE PETRI_VERSION="${PROJECT_VERSION}")

# Gives a layer NAME.inc, which holds the files as a list of strings.
function(petri_embed layer name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(entries)
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND entries "R\"embedded(${text})embedded\",\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(petri_${layer} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

file(GLOB patterns CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/patterns/*.txt)
petri_embed(universe library ${patterns})
petri_embed(analysis names ${PROJECT_SOURCE_DIR}/patterns/names.list)
petri_embed(rule rule_names ${PROJECT_SOURCE_DIR}/patterns/rules.list)
petri_embed(engine kernels engine/gpu/kernels.cl engine/gpu/step.cl)

# What the shells link: everything, but only the public headers.
get_directory_property(layers layers)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(petri STATIC ${objects} ${CMAKE_CURRENT_BINARY_DIR}/includes-checked)
add_library(petri::petri ALIAS petri)
target_include_directories(petri INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(petri INTERFACE cxx_std_20)
target_link_libraries(petri PRIVATE ${petri_libraries})

# The same with every layer's headers, for the tests and for the session.
add_library(petri_internals INTERFACE)
target_link_libraries(petri_internals INTERFACE petri ${layers})

add_subdirectory(session EXCLUDE_FROM_ALL)
if(PETRI_CLI AND NOT EMSCRIPTEN)
  add_subdirectory(server)
endif()
