# What the library needs, each used by its headers alone. So a wheel needs no other library, and the system's copies serve
# for another target, or another standard library. One that the system lacks, or has too old, is fetched.
include(CheckCXXSourceCompiles)
include(FetchContent)
option(LANDER_FETCH_ALL "Fetch every dependency, even one that the system has" OFF)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# find_headers(result header): the folder to include, or a false value. Another target must not see the
# system's own headers, so it gets a folder that links to this library's alone.
function(find_headers result header)
  string(REGEX MATCH "^[^/]*" top ${header})
  find_path(${top}_HEADERS ${header} HINTS ENV CONDA_PREFIX PATHS /usr /usr/local /opt/homebrew PATH_SUFFIXES include
            NO_CMAKE_FIND_ROOT_PATH)
  set(folder ${${top}_HEADERS})
  if(folder AND CMAKE_CROSSCOMPILING)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers/${top})
    file(CREATE_LINK ${folder}/${top} ${PROJECT_BINARY_DIR}/headers/${top}/${top} SYMBOLIC)
    set(folder ${PROJECT_BINARY_DIR}/headers/${top})
  endif()
  set(${result} ${folder} PARENT_SCOPE)
endfunction()

function(header_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "HEADER;IS_NEW_ENOUGH;URL;SHA256;FOLDER" "")
  find_headers(headers ${_HEADER})
  if(headers AND NOT LANDER_FETCH_ALL)
    set(CMAKE_REQUIRED_INCLUDES ${headers})
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_cxx_source_compiles("#include <${_HEADER}>\nstatic_assert(${_IS_NEW_ENOUGH});" ${name}_WILL_DO)
  endif()
  if(LANDER_FETCH_ALL OR NOT ${name}_WILL_DO)
    message(STATUS "Fetching ${name} from ${_URL}")
    # There is no such subfolder, so its own build is left out.
    FetchContent_Declare(${name} URL ${_URL} URL_HASH SHA256=${_SHA256} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(headers ${${name}_SOURCE_DIR}/${_FOLDER})
  endif()
  set(${name}_INCLUDE_FOLDER ${headers} PARENT_SCOPE)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_include_directories(${name}::${name} INTERFACE ${headers})
endfunction()

header_dependency(fmt HEADER fmt/core.h IS_NEW_ENOUGH "FMT_VERSION >= 90100" FOLDER include
  URL https://github.com/fmtlib/fmt/archive/12.2.0.tar.gz
  SHA256 8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)
header_dependency(glm HEADER glm/vec2.hpp IS_NEW_ENOUGH "GLM_VERSION >= 998" FOLDER .
  URL https://github.com/g-truc/glm/archive/refs/tags/1.0.3.tar.gz
  SHA256 6775e47231a446fd086d660ecc18bcd076531cfedd912fbd66e576b118607001)
header_dependency(nlohmann_json HEADER nlohmann/json_fwd.hpp IS_NEW_ENOUGH "NLOHMANN_JSON_VERSION_MINOR >= 11" FOLDER include
  URL https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
  SHA256 4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
header_dependency(tomlplusplus HEADER toml++/toml.h IS_NEW_ENOUGH "TOML_LIB_MAJOR == 3 && TOML_LIB_MINOR >= 3" FOLDER include
  URL https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
  SHA256 fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)

# From fmt 12.2, core.h has no fmt::format without the second.
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_DEPRECATED_HEAVY_CORE)
if(EMSCRIPTEN)
  add_library(Threads::Threads INTERFACE IMPORTED)  # they need headers that a static host does not send
else()
  find_package(Threads REQUIRED)
endif()
