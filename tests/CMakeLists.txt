include(support/Catch.cmake)

set(folders sim pilots io flight analysis learning)
set(tags ${folders} sweep)
if(LANDER_PROGRAM)
  list(APPEND folders render app)
  list(APPEND tags render app picture)
endif()
list(TRANSFORM folders APPEND /*_test.cpp)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${folders})
add_catch_program(lander_tests ${test_sources})
target_link_libraries(lander_tests PRIVATE lander::learning nlohmann_json::nlohmann_json
                      $<$<BOOL:${LANDER_PROGRAM}>:lander::app>)
target_compile_definitions(lander_tests PRIVATE EXAMPLE_PILOT="$<TARGET_FILE:example_pilot>")
add_dependencies(lander_tests example_pilot)
lander_unite(lander_tests)
configure_file(.clang-tidy .clang-tidy COPYONLY)  # for the united sources, which are in the build folder
if(MINGW)
  target_compile_options(lander_tests PRIVATE -O1)  # its linker takes minutes over functions that were not inlined
elseif(NOT MSVC)
  target_compile_options(lander_tests PRIVATE -O0)  # the time goes in the libraries, and this builds twice as fast
endif()

foreach(tag ${tags})
  add_test(NAME ${tag} COMMAND lander_tests --warn NoTests "[${tag}]")
endforeach()
if(NOT LANDER_PROGRAM)
  return()
endif()

# The system's Python is the one that has the system's pandas and matplotlib.
find_program(LANDER_PYTHON python3 HINTS /usr/bin REQUIRED)

add_test(NAME shaders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/render/check_shaders.sh)

add_subdirectory(benchmarks)

# The install test builds this as a project of its own. Here it is only made known to clang-tidy and editors.
add_executable(program_0_1 EXCLUDE_FROM_ALL release/program_0_1/main.cpp release/program_0_1/names.cpp)
target_link_libraries(program_0_1 PRIVATE lander::flight lander::analysis lander_options)

add_library(fake_gamepad MODULE support/fake_gamepad.cpp)
target_include_directories(fake_gamepad SYSTEM PRIVATE $<TARGET_PROPERTY:glfw,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(fake_gamepad PRIVATE lander_options ${CMAKE_DL_LIBS})

# add_program_test(name script [launcher...]): runs the built program from outside, as a user does.
function(add_program_test name script)
  add_test(NAME ${name} COMMAND ${ARGN} ${LANDER_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} -v)
  set_property(TEST ${name} PROPERTY ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR} LANDER=$<TARGET_FILE:lander>
               FAKE_GAMEPAD_LIBRARY=$<TARGET_FILE:fake_gamepad>)
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py app/test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE "^.*/test_(.*)\\.py$" "\\1" name ${script})
  if(script MATCHES "^app/")
    add_program_test(${name} ${script} xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset")
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON LABELS window)
  else()
    add_program_test(${name} ${script})
  endif()
endforeach()
# A user's program would not link with sanitized libraries.
if(LANDER_INSTALL AND NOT LANDER_SANITIZE)
  add_program_test(install release/test_install.py)
endif()
# The longest start first, so that no core is left with one at the end.
set_tests_properties(sweep outputs picture PROPERTIES COST 100)
# Mesa never frees some of its memory.
set_property(TEST picture shot APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
