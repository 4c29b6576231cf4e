// OpenGL 3.3, or in a browser WebGL 2. The renderer keeps to what the two share, and here is where they differ.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

namespace lander::gl {

#ifdef __EMSCRIPTEN__
inline constexpr const char* kShaderVersion = "#version 300 es";
inline constexpr GLenum kRendererName = 0x9246;  // of WEBGL_debug_renderer_info; GL_RENDERER is the same everywhere

inline void set_depth_range(float nearest, float furthest) {
    glDepthRangef(nearest, furthest);
}
#else
inline constexpr const char* kShaderVersion = "#version 330 core";
inline constexpr GLenum kRendererName = GL_RENDERER;

inline void set_depth_range(float nearest, float furthest) {
    glDepthRange(nearest, furthest);
}
#endif

}  // namespace lander::gl
