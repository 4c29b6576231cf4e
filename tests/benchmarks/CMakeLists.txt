# Google Benchmark and MuJoCo are both optional.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR LANDER_SANITIZE)
  return()
endif()

add_executable(lander_benchmarks benchmarks.cpp ../support/support.cpp)
set_target_properties(lander_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(lander_benchmarks PRIVATE ..)
target_link_libraries(lander_benchmarks PRIVATE lander::flight benchmark::benchmark lander_options)

find_path(MUJOCO_INCLUDE_FOLDER mujoco/mujoco.h)
find_library(MUJOCO_LIBRARY mujoco)
set(has_mujoco 0)
if(MUJOCO_INCLUDE_FOLDER AND MUJOCO_LIBRARY)
  set(has_mujoco 1)
  target_include_directories(lander_benchmarks SYSTEM PRIVATE ${MUJOCO_INCLUDE_FOLDER})
  target_link_libraries(lander_benchmarks PRIVATE ${MUJOCO_LIBRARY})

  add_executable(mujoco_drops mujoco_drops.cpp ../support/support.cpp)
  target_include_directories(mujoco_drops PRIVATE ..)
  target_include_directories(mujoco_drops SYSTEM PRIVATE ${MUJOCO_INCLUDE_FOLDER})
  target_link_libraries(mujoco_drops PRIVATE lander::flight lander_options ${MUJOCO_LIBRARY})
  target_compile_definitions(mujoco_drops PRIVATE LANDER_SANITIZED=0)
  add_test(NAME mujoco_drops COMMAND mujoco_drops)
endif()
target_compile_definitions(lander_benchmarks PRIVATE LANDER_SANITIZED=0 LANDER_HAS_MUJOCO=${has_mujoco})

# Only that each one runs, and does what it is there to time.
add_test(NAME benchmarks COMMAND lander_benchmarks --benchmark_min_time=0.001)
