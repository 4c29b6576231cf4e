cmake_minimum_required(VERSION 3.20)
project(LunarLander VERSION 0.1.0 LANGUAGES C CXX)

option(LANDER_TESTS "Build the tests" ON)
option(LANDER_WERROR "Treat warnings as errors" OFF)
option(LANDER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Modules.cmake)
include(cmake/Dependencies.cmake)

# Each module may depend only on those above it.
lander_module(sim PUBLIC glm::glm)
lander_module(pilots PUBLIC lander::sim)
lander_module(io PUBLIC lander::pilots fmt::fmt PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
lander_module(flight PUBLIC lander::io PRIVATE Threads::Threads)
lander_module(analysis PUBLIC lander::io)
lander_module(render PUBLIC lander::sim lander_glad PRIVATE lander::io Threads::Threads)
lander_module(app PUBLIC lander::flight lander::analysis lander::render imgui PkgConfig::OPENAL
              PRIVATE PkgConfig::EGL PkgConfig::STB nlohmann_json::nlohmann_json)
lander_module(cli PUBLIC lander::app PRIVATE CLI11::CLI11)

lander_build_as_one_unit(sim)  # so that the compiler can inline a whole tick
# Ground tiles are made between frames, in loops that only vectorise with these.
target_compile_options(lander_render PRIVATE $<$<CONFIG:Release>:-O3 -fno-math-errno -fno-trapping-math>)
set_source_files_properties(src/io/files.cpp PROPERTIES COMPILE_DEFINITIONS LANDER_DATA_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_definitions(lander_app PRIVATE LANDER_FONT_FOLDER="${LANDER_FONT_FOLDER}")
target_compile_definitions(lander_cli PRIVATE LANDER_VERSION="${PROJECT_VERSION}")

add_executable(lander src/main.cpp)
target_link_libraries(lander PRIVATE lander::cli lander_options)

add_executable(example_pilot assets/pilots/example_pilot.cpp)
target_link_libraries(example_pilot PRIVATE lander::flight lander_options)

if(LANDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
