cmake_minimum_required(VERSION 3.21)
project(LunarLander VERSION 0.1.0 DESCRIPTION "Lunar landing game and guidance lab" LANGUAGES C CXX)

option(LANDER_PROGRAM "Build the program; without it, only the library, which needs no graphics" ${PROJECT_IS_TOP_LEVEL})
option(LANDER_PYTHON_MODULE "Build the Python package's extension; pip sets this" OFF)
option(LANDER_TESTS "Build the program's tests" ON)
option(LANDER_LIBRARY_TESTS "Without the program, build the library's own tests; needs Catch2" OFF)
option(LANDER_HEADERS_ONLY "Use the library's dependencies by their headers alone, and fetch any that is missing" OFF)
option(LANDER_INSTALL "Add the rules for cmake --install and cpack" ${PROJECT_IS_TOP_LEVEL})
option(LANDER_UNITY "Compile several sources at a time, which makes a full build much quicker" ON)
option(LANDER_WERROR "Treat warnings as errors" OFF)
option(LANDER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(LANDER_FUZZ "Build the libFuzzer targets; needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Modules.cmake)
if(LANDER_PYTHON_MODULE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)  # which also lets the compiler inline as it does in the program
endif()
if(LANDER_HEADERS_ONLY OR LANDER_PYTHON_MODULE OR EMSCRIPTEN)
  include(cmake/HeaderDependencies.cmake)
else()
  include(cmake/LibraryDependencies.cmake)
endif()

# So that a refusal names the member at fault.
set_property(SOURCE src/io/log/record_reader.cpp PROPERTY COMPILE_DEFINITIONS JSON_DIAGNOSTICS=1)

set(data_destination ${CMAKE_INSTALL_DATADIR}/lunar-lander)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/lunar-lander)
set_property(SOURCE src/io/base/folders.cpp PROPERTY COMPILE_DEFINITIONS LANDER_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
             LANDER_DATA_FROM_PROGRAM="${data_from_program}"
             LANDER_INSTALLED_DATA="${CMAKE_INSTALL_FULL_DATADIR}/lunar-lander")

# Each module may depend only on those above it. These five are the library.
lander_module(sim PUBLIC glm::glm)
lander_module(pilots PUBLIC lander::sim)
lander_module(io PUBLIC lander::pilots fmt::fmt
              PRIVATE tomlplusplus::tomlplusplus $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
lander_module(flight PUBLIC lander::io PRIVATE Threads::Threads)
lander_module(analysis PUBLIC lander::io PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# A campaign spends its time in these two.
foreach(module sim pilots)
  target_compile_options(lander_${module} PRIVATE ${quick_arithmetic})
endforeach()

# Whatever includes the headers compiles their inline arithmetic, which must round as the library's does.
target_compile_options(lander_sim INTERFACE ${exact_arithmetic})

file(GLOB web_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/app/platform/web/*.cpp ${PROJECT_SOURCE_DIR}/src/cli/web/*.cpp)
if(EMSCRIPTEN)
  if(LANDER_PROGRAM)
    include(cmake/Page.cmake)
  endif()
  return()
endif()

set(has_tests OFF)
if(LANDER_LIBRARY_TESTS OR (LANDER_PROGRAM AND LANDER_TESTS))
  set(has_tests ON)
endif()
if(LANDER_PYTHON_MODULE OR has_tests)
  lander_module(learning PUBLIC lander::flight lander::analysis PRIVATE Threads::Threads)
  target_compile_options(lander_learning PRIVATE ${quick_arithmetic})
endif()
if(LANDER_PYTHON_MODULE)
  include(cmake/PythonModule.cmake)
endif()

if(LANDER_PROGRAM OR LANDER_FUZZ)
  find_package(TIFF 4.5 REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
  pkg_check_modules(PROJ REQUIRED IMPORTED_TARGET proj)
  find_path(GEOTIFF_INCLUDE_DIR geo_normalize.h PATH_SUFFIXES geotiff libgeotiff REQUIRED)
  find_library(GEOTIFF_LIBRARY geotiff REQUIRED)
  lander_module(height_maps PUBLIC lander::analysis PRIVATE TIFF::TIFF ${GEOTIFF_LIBRARY} PkgConfig::PROJ PkgConfig::STB)
  target_include_directories(lander_height_maps SYSTEM PRIVATE ${GEOTIFF_INCLUDE_DIR})
  add_subdirectory(tests/fuzz)
endif()

if(LANDER_PROGRAM)
  include(cmake/ProgramDependencies.cmake)
  lander_module(render PUBLIC lander::sim lander_glad PRIVATE lander::io Threads::Threads)
  lander_module(app PUBLIC lander::flight lander::analysis lander::render imgui PkgConfig::OPENAL
                PRIVATE PkgConfig::EGL PkgConfig::STB)
  lander_module(cli PUBLIC lander::app PRIVATE lander::height_maps CLI11::CLI11 nlohmann_json::nlohmann_json)

  # Ground tiles are made between frames, in loops that only vectorise with these.
  target_compile_options(lander_render PRIVATE ${quick_arithmetic})
  target_compile_definitions(lander_app PRIVATE LANDER_FONT_FOLDER="${LANDER_FONT_FOLDER}")
  target_compile_definitions(lander_cli PRIVATE LANDER_VERSION="${PROJECT_VERSION}")

  add_executable(lander src/main.cpp)
  target_link_libraries(lander PRIVATE lander::cli lander_options)

  # The browser's platform is plain C++, so here it is made known to clang-tidy and editors.
  add_library(lander_web OBJECT EXCLUDE_FROM_ALL ${web_sources})
  target_link_libraries(lander_web PRIVATE lander::app nlohmann_json::nlohmann_json lander_options)
  lander_unite(lander_web)
endif()

if(LANDER_PROGRAM OR has_tests)
  add_executable(example_pilot assets/pilots/example_pilot.cpp)
  target_link_libraries(example_pilot PRIVATE lander::flight lander_options)
endif()
if(has_tests)
  enable_testing()
  add_subdirectory(tests)
endif()

if(LANDER_INSTALL)
  include(cmake/Install.cmake)
endif()
