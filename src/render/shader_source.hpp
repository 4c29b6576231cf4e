// The text of a program's two shaders. No OpenGL.
#pragma once

#include <string>
#include <vector>

namespace lander {

struct ShaderSources {
    std::string vertex;
    std::string fragment;
};

/// Each is shaders/common.glsl and then the named files, with no #version. Throws InputError.
ShaderSources read_shaders(const std::string& vertex_name, const std::vector<std::string>& fragment_names);

/// The same program, with the fragment shader's uniforms handed to it by the vertex shader. Mesa's llvmpipe fetches a
/// uniform afresh for every pixel, one number at a time, which was a third of its work; a flat input costs it nothing.
/// A uniform must be declared alone, at the start of a line.
ShaderSources with_uniforms_as_inputs(const ShaderSources& sources);

}  // namespace lander
