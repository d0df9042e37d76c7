find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(petri_cli ${sources})
set_target_properties(petri_cli PROPERTIES OUTPUT_NAME petri)
target_link_libraries(petri_cli PRIVATE
  petri CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::httplib)
