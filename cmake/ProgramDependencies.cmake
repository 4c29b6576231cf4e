# What the window and the command line need.
find_package(CLI11 REQUIRED)
find_package(glfw3 3.3 REQUIRED)

pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(OPENAL REQUIRED IMPORTED_TARGET openal)

# ImGui has no build of its own, so every distribution lays it out differently. It must have the GLFW and OpenGL 3 back
# ends, and so come before GLFW on the link line.
find_path(IMGUI_FOLDER imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(IMGUI_BACKENDS_FOLDER imgui_impl_glfw.h HINTS ${IMGUI_FOLDER} PATH_SUFFIXES backends NO_DEFAULT_PATH REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
add_library(imgui UNKNOWN IMPORTED)
set_target_properties(imgui PROPERTIES IMPORTED_LOCATION ${IMGUI_LIBRARY})
target_include_directories(imgui INTERFACE ${IMGUI_FOLDER})
target_link_libraries(imgui INTERFACE glfw PkgConfig::STB ${CMAKE_DL_LIBS})
if(NOT EXISTS ${IMGUI_FOLDER}/backends)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/imgui)
  file(CREATE_LINK ${IMGUI_BACKENDS_FOLDER} ${PROJECT_BINARY_DIR}/imgui/backends SYMBOLIC)
  target_include_directories(imgui INTERFACE ${PROJECT_BINARY_DIR}/imgui)
endif()

# The OpenGL loader is generated offline, from the specification that comes with glad. Debian's copy is tried first,
# because another Python on the PATH may bring a glad of its own.
find_program(GLAD_PROGRAM glad HINTS /usr/bin REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --api gl:core=3.3 --extensions= --reproducible --out-path ${glad_folder} c
  COMMENT "Generating the OpenGL 3.3 loader"
  VERBATIM)
add_library(lander_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(lander_glad SYSTEM PUBLIC ${glad_folder}/include)
target_compile_definitions(lander_glad PUBLIC GLFW_INCLUDE_NONE)

include(cmake/Font.cmake)
