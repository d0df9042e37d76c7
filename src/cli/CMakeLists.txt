find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(petri_commands OBJECT census.cpp commands.cpp convert.cpp discover.cpp explore.cpp
  files.cpp identify.cpp info.cpp main.cpp report.cpp run.cpp)
target_link_libraries(petri_commands PUBLIC
  petri CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

# The web server's libraries take longer to load than many runs take, so petri hands `serve` over
# to a second program that has them.
add_executable(petri_serve serve.cpp site.cpp)
target_link_libraries(petri_serve PRIVATE petri_commands PkgConfig::httplib ZLIB::ZLIB)
set_target_properties(petri_serve PROPERTIES OUTPUT_NAME petri-serve)

add_executable(petri_cli serve_handover.cpp)
target_link_libraries(petri_cli PRIVATE petri_commands)
set_target_properties(petri_cli PROPERTIES OUTPUT_NAME petri)
add_dependencies(petri_cli petri_serve)
if(LINUX)
  target_link_options(petri_cli PRIVATE LINKER:--as-needed)
endif()
