# What keeps the first build short. Most files spend more time on the standard headers and their
# templates than on their own code. So the headers are precompiled, and files are compiled in unity
# batches, which are small enough that a change to one file rebuilds in seconds. Names in anonymous
# namespaces must therefore differ within a layer.
# CMAKE_DISABLE_PRECOMPILE_HEADERS turns all of this off, for the linter.

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")

# Cold code is that in which no run spends its time. At -O1 it compiles in half the time of -O3.
# A browser must download it, so there it is made small instead.
set(petri_cold_options $<$<NOT:$<CONFIG:Debug>>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>>)

# A compiler refuses headers that were precompiled at another level, so there are two sets.
foreach(heat hot cold)
  add_library(petri_precompiled_${heat} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(petri_precompiled_${heat} PRIVATE petri_host_headers)
  target_compile_options(petri_precompiled_${heat} PRIVATE ${petri_${heat}_options})
  target_precompile_headers(petri_precompiled_${heat} PRIVATE
    <algorithm> <array> <atomic> <bit> <bitset> <charconv> <chrono> <cmath> <condition_variable>
    <cstring> <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <span>
    <sstream> <string> <thread> <unordered_map> <vector> <fmt/format.h>)
endforeach()

# petri_compile_as(hot|cold TARGET...)
function(petri_compile_as heat)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE ${petri_${heat}_options})
    if(CMAKE_POSITION_INDEPENDENT_CODE)
      # A program would otherwise get -fPIE, for which Clang refuses a library's headers.
      target_compile_options(${target} PRIVATE -fPIC)
    endif()
    target_precompile_headers(${target} REUSE_FROM petri_precompiled_${heat})
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
    endif()
  endforeach()
endfunction()
