if(CMAKE_CROSSCOMPILING)
  set(PETRI_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "GoogleTest, to build for the target")
  set(BUILD_GMOCK OFF)
  add_subdirectory(${PETRI_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(petri_tests ${sources})
target_link_libraries(petri_tests PRIVATE petri_view petri_session GTest::gtest_main)
# The tests' own code is not what takes their time to run.
target_compile_options(petri_tests PRIVATE -O1)
add_test(NAME unit COMMAND petri_tests)

if(TARGET petri_cli)
  add_test(NAME cli COMMAND python3 -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli PROPERTIES ENVIRONMENT PETRI=$<TARGET_FILE:petri_cli>)
endif()
