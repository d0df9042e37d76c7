# The session is not part of the installed library. It comes in three parts, so that a shell
# compiles only what it uses: Python the results, and the command line their JSON too.
petri_link_into(${CMAKE_CURRENT_BINARY_DIR}/visible ${CMAKE_CURRENT_SOURCE_DIR})
add_library(petri_results STATIC arguments.cpp links.cpp results.cpp tables.cpp value.cpp)
target_include_directories(petri_results PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/visible)
target_link_libraries(petri_results PUBLIC petri PRIVATE petri_internals)

add_library(petri_json STATIC json.cpp)
target_link_libraries(petri_json PUBLIC petri_results petri_host_headers)

add_library(petri_session STATIC
  dispatcher.cpp messages.cpp requests.cpp framer.cpp lens.cpp pacer.cpp pictures.cpp player.cpp
  program.cpp ray.cpp strip.cpp chart.cpp embedded_view.cpp history.cpp insight.cpp recipe.cpp
  replay.cpp session_edits.cpp session_exports.cpp session_keeping.cpp session_setup.cpp
  session_time.cpp session_undo.cpp timeline.cpp viewer.cpp script.cpp performer.cpp post.cpp)
target_link_libraries(petri_session PUBLIC petri_json petri_internals)

add_executable(petri_write_types write_types.cpp)
target_link_libraries(petri_write_types PRIVATE petri_session)
petri_compile_as(cold petri_results petri_json petri_session petri_write_types)

# petri_check_types fails if the declarations in the checkout are not what the descriptions make,
# and update_types rewrites them.
set(declarations ${PROJECT_SOURCE_DIR}/web/src/protocol.ts
  ${PROJECT_SOURCE_DIR}/bindings/python/petri/_results.py)
foreach(path IN LISTS declarations)
  cmake_path(GET path FILENAME name)
  list(APPEND updates COMMAND ${CMAKE_COMMAND} -E copy_if_different ${name} ${path})
  list(APPEND checks COMMAND sh -c "diff -u \"$0\" ${name} || ! echo \"$1\"" ${path}
    "${name} is out of date: cmake --build ${PROJECT_BINARY_DIR} --target update_types")
endforeach()
add_custom_target(update_types COMMAND petri_write_types ${updates})
add_custom_command(OUTPUT types-checked DEPENDS petri_write_types ${declarations} VERBATIM
  COMMAND petri_write_types ${checks} COMMAND ${CMAKE_COMMAND} -E touch types-checked)
add_custom_target(petri_check_types DEPENDS types-checked)
