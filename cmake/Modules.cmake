# Compiler settings, and the function that turns src/<name>/ into a library.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")  # builds sooner

# What the project's own targets build with, and what no user of the library gets: src/ holds the internal headers.
add_library(lander_options INTERFACE)
target_include_directories(lander_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# Fused multiply-add rounds differently, and a flight must be the same on every machine. `quick_arithmetic` changes no
# result.
if(MSVC)
  set(exact_arithmetic /fp:precise)
  set(quick_arithmetic "")
  target_compile_options(lander_options INTERFACE /utf-8 /bigobj /W4 $<$<BOOL:${LANDER_WERROR}>:/WX>)
else()
  set(exact_arithmetic -ffp-contract=off)
  set(quick_arithmetic $<$<CONFIG:Release>:-O3 -fno-math-errno -fno-trapping-math>)
  target_compile_options(lander_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         $<$<BOOL:${LANDER_WERROR}>:-Werror>)
endif()
target_compile_options(lander_options INTERFACE ${exact_arithmetic})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # On x86 GCC would copy a State, and clear an Actuation, by string instructions that take a third of a tick to start.
  include(CheckCXXCompilerFlag)
  set(by_vectors vector_loop:512:noalign,libcall:-1:noalign)
  check_cxx_compiler_flag(-mmemcpy-strategy=${by_vectors} LANDER_HAS_COPY_STRATEGY)
  if(LANDER_HAS_COPY_STRATEGY AND NOT LANDER_SANITIZE)
    target_compile_options(lander_options INTERFACE -mmemcpy-strategy=${by_vectors} -mmemset-strategy=${by_vectors})
  endif()
  if(MINGW)
    target_compile_options(lander_options INTERFACE -Wa,-mbig-obj)  # for the united sources
  endif()
endif()
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  # Above -O1 the link runs wasm-opt, and conda-forge's is too old for its own compiler's code.
  add_link_options(-fwasm-exceptions -O1 -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
endif()
if(LANDER_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(lander_options INTERFACE ${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  # Under the sanitizers, GCC 12 takes every empty std::optional for an uninitialised read.
  target_compile_options(lander_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_options(lander_options INTERFACE ${sanitizers})
endif()
if(LANDER_FUZZ)
  target_compile_options(lander_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Unity.cmake)

# A folder with one of these names is for one system, or one platform, alone. The browser's is a target of its own.
if(WIN32)
  set(foreign_folders "posix|web")
elseif(EMSCRIPTEN)
  set(foreign_folders "windows|desktop|web")
else()
  set(foreign_folders "windows|web")
endif()

# lander_module(name <arguments of target_link_libraries>)
function(lander_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(${foreign_folders})/")
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  add_library(lander_${name} STATIC ${sources})
  add_library(lander::${name} ALIAS lander_${name})
  target_include_directories(lander_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(lander_${name} PUBLIC cxx_std_20)
  target_link_libraries(lander_${name} ${ARGN} PRIVATE $<BUILD_INTERFACE:lander_options>)
  set_target_properties(lander_${name} PROPERTIES EXPORT_NAME ${name})
  lander_unite(lander_${name})
endfunction()
