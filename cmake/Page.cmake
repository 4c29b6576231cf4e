# lander.html: the game for a browser, built by Emscripten. cmake/build_page.sh finds what this needs.
set(LANDER_IMGUI_SOURCE "" CACHE PATH "The folder of Dear ImGui's sources")
if(NOT EXISTS ${LANDER_IMGUI_SOURCE}/imgui.cpp)
  message(FATAL_ERROR "LANDER_IMGUI_SOURCE must name the folder that has imgui.cpp")
endif()
set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp)
list(TRANSFORM imgui_sources PREPEND ${LANDER_IMGUI_SOURCE}/)
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${LANDER_IMGUI_SOURCE})
target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
target_compile_options(imgui PRIVATE -w)

find_headers(stb_headers stb/stb_image_write.h)
if(NOT stb_headers)
  message(FATAL_ERROR "stb/stb_image_write.h is missing; on Debian it is in libstb-dev")
endif()
file(CONFIGURE OUTPUT stb_image_write.c CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb_image_write.c)
target_include_directories(stb SYSTEM PUBLIC ${stb_headers}/stb)

lander_module(render PUBLIC lander::sim PRIVATE lander::io)
lander_module(app PUBLIC lander::flight lander::analysis lander::render imgui PRIVATE stb)
target_compile_options(lander_render PRIVATE ${quick_arithmetic})
target_compile_definitions(lander_app PRIVATE LANDER_FONT_FOLDER="/fonts")

add_executable(lander_page ${web_sources})
foreach(source options window_setup commands/commands)
  target_sources(lander_page PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/${source}.cpp)
endforeach()
target_link_libraries(lander_page PRIVATE lander::app nlohmann_json::nlohmann_json lander_options)
lander_unite(lander_page)
target_link_options(lander_page PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=createProgram -sENVIRONMENT=web
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sDYNAMIC_EXECUTION=0 -sINITIAL_MEMORY=64MB
  -sEXPORTED_FUNCTIONS=_lander_answer,_lander_sound,_free
  -sEXPORTED_RUNTIME_METHODS=ENV,FS,GL,HEAPF32,UTF8ToString,stringToNewUTF8)

# embed(path place): puts a file, or a folder, into the program's own file system.
function(embed path place)
  target_link_options(lander_page PRIVATE "SHELL:--embed-file \"${path}@${place}\"")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${path} ${path}/*)
  set_property(TARGET lander_page APPEND PROPERTY LINK_DEPENDS ${files})
endfunction()
foreach(path assets/report assets/report_head.html assets/scenarios assets/vehicles shaders terrains)
  embed(${PROJECT_SOURCE_DIR}/${path} /lander/${path})
endforeach()
include(cmake/Font.cmake)
if(LANDER_FONT_FOLDER)
  foreach(font B612-Regular.otf B612-Bold.otf)
    embed(${LANDER_FONT_FOLDER}/${font} /fonts/${font})
  endforeach()
endif()

# The page is a copy of all these, so it carries their licences.
set(licences "Lunar Lander=${PROJECT_SOURCE_DIR}/LICENSE" "Dear ImGui=${LANDER_IMGUI_SOURCE}/LICENSE.txt"
             "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE" "musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
foreach(package libfmt-dev libglm-dev nlohmann-json3-dev libtomlplusplus-dev libstb-dev fonts-b612)
  list(APPEND licences "${package}=/usr/share/doc/${package}/copyright")
endforeach()

find_program(LANDER_PYTHON python3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(page_folder ${PROJECT_SOURCE_DIR}/src/app/platform/web/page)
file(GLOB page_files CONFIGURE_DEPENDS ${page_folder}/*)
add_custom_command(
  OUTPUT lander.html
  COMMAND ${LANDER_PYTHON} ${PROJECT_SOURCE_DIR}/cmake/pack_page.py ${page_folder} $<TARGET_FILE:lander_page>
          ${PROJECT_SOURCE_DIR}/assets/desktop/lunar-lander.svg lander.html ${licences}
  DEPENDS lander_page ${page_files} cmake/pack_page.py
  COMMENT "Packing lander.html"
  VERBATIM)
add_custom_target(page ALL DEPENDS lander.html)

if(LANDER_TESTS)
  add_subdirectory(tests/web EXCLUDE_FROM_ALL)
endif()
