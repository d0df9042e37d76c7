find_package(CLI11 REQUIRED)

# The files that use CLI11 are listed together, so that one unity batch compiles it.
add_library(petri_commands OBJECT
  completions.cpp grammar.cpp manual.cpp commands.cpp convert.cpp handover.cpp main.cpp terminal.cpp
  census.cpp explore.cpp identify.cpp info.cpp report.cpp input.cpp output.cpp
  checkpoint.cpp glyphs.cpp render.cpp run.cpp saver.cpp signals.cpp site.cpp watch.cpp
  edit.cpp objects.cpp sweep.cpp census_report.cpp rare_finds.cpp search.cpp)
target_link_libraries(petri_commands PUBLIC
  petri_json CLI11::CLI11)

add_executable(petri_cli serve_handover.cpp mpi_handover.cpp)
target_link_libraries(petri_cli PRIVATE petri_commands)
set_target_properties(petri_cli PROPERTIES OUTPUT_NAME petri)
petri_compile_as(cold petri_commands petri_cli)

# The web server and the session take long to compile, and no other command needs them. So petri
# hands `serve` over to a second program that has them.
add_executable(petri_serve serve.cpp mpi_handover.cpp)
target_link_libraries(petri_serve PRIVATE petri_commands petri_server)
set_target_properties(petri_serve PROPERTIES OUTPUT_NAME petri-serve)
petri_compile_as(cold petri_serve)
add_dependencies(petri_serve petri_check_types)

# In the same way, only a third program needs MPI, and is built where there is one.
set(MPI_CXX_SKIP_MPICXX ON)
if(PETRI_MPI)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(PETRI_MPI AND MPI_FOUND)
  add_executable(petri_mpi serve_handover.cpp mpi.cpp)
  target_link_libraries(petri_mpi PRIVATE petri_commands MPI::MPI_CXX)
  target_compile_options(petri_mpi PRIVATE ${petri_cold_options})
  set_target_properties(petri_mpi PROPERTIES OUTPUT_NAME petri-mpi INSTALL_RPATH_USE_LINK_PATH ON)
endif()

set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(TARGET petri_cli POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory ${share}/man/man1 ${share}/bash-completion/completions
          ${share}/zsh/site-functions ${share}/fish/vendor_completions.d
  COMMAND petri_cli manual > ${share}/man/man1/petri.1
  COMMAND petri_cli completions bash > ${share}/bash-completion/completions/petri
  COMMAND petri_cli completions zsh > ${share}/zsh/site-functions/_petri
  COMMAND petri_cli completions fish > ${share}/fish/vendor_completions.d/petri.fish)
if(LINUX)
  target_link_options(petri_cli PRIVATE LINKER:--as-needed)
endif()
