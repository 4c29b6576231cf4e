# lander._native, and the shipped files beside it. pyproject.toml builds and installs these.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.5 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/python/*.cpp)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${sources})
target_link_libraries(_native PRIVATE lander::learning lander_options)
target_compile_definitions(_native PRIVATE LANDER_VERSION="${PROJECT_VERSION}")
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # glibc ends a thread through GCC's unwinder, and libc++ would crash if it asked LLVM's about those frames.
  target_link_options(_native PRIVATE LINKER:--push-state,--no-as-needed,-lgcc_s,--pop-state)
endif()
lander_unite(_native)

install(TARGETS _native DESTINATION lander)
install(DIRECTORY assets terrains DESTINATION lander/data PATTERN desktop EXCLUDE PATTERN __pycache__ EXCLUDE)
