find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(petri_python NO_EXTRAS core.cpp output.cpp studies.cpp values.cpp)
target_link_libraries(petri_python PRIVATE petri_results)
set_target_properties(petri_python PROPERTIES OUTPUT_NAME _core)
# As one unit, so that pybind11 is compiled once. clang-tidy needs a command for each file.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set_target_properties(petri_python PROPERTIES UNITY_BUILD ON)
endif()

if(SKBUILD)
  install(TARGETS petri_python DESTINATION petri)
else()
  # With build/python on its path, Python imports the package as it is in the checkout.
  set(package ${PROJECT_BINARY_DIR}/python/petri)
  set_target_properties(petri_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS petri/*.py)
  petri_link_into(${package} ${modules})
endif()
