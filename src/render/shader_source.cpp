#include "render/shader_source.hpp"

#include <fmt/core.h>

#include <sstream>

#include "lander/io/files.hpp"

namespace lander {

ShaderSources read_shaders(const std::string& vertex_name, const std::vector<std::string>& fragment_names) {
    const auto text_of = [](const std::string& file) {
        constexpr std::size_t kLargestShader_mib = 1;
        return "#line 1\n" + read_text_file(data_folder() / "shaders" / file, kLargestShader_mib);
    };
    const std::string common = text_of("common.glsl");
    ShaderSources sources{common + text_of(vertex_name + ".vert"), common};
    for (const std::string& name : fragment_names) sources.fragment += text_of(name + ".frag");
    return sources;
}

ShaderSources with_uniforms_as_inputs(const ShaderSources& sources) {
    ShaderSources changed{"#define main shade_vertex\n" + sources.vertex + "\n#undef main\n", ""};
    std::string copies;
    std::istringstream lines(sources.fragment);
    for (std::string line; std::getline(lines, line);) {
        std::string qualifier;
        std::string type;
        std::string name;
        std::istringstream(line.substr(0, line.find(';'))) >> qualifier >> type >> name;
        if (qualifier != "uniform" || type.starts_with("sampler")) {
            changed.fragment += line + '\n';
            continue;
        }
        const std::string declaration = fmt::format("uniform {} {};", type, name);
        if (sources.vertex.find(declaration) == std::string::npos) changed.vertex += declaration;
        changed.vertex += fmt::format("flat out {} handed_{};\n", type, name);
        copies += fmt::format("handed_{0} = {0};\n", name);
        changed.fragment += fmt::format("flat in {0} handed_{1};\n#define {1} handed_{1}\n", type, name);
    }
    changed.vertex += "void main() {\nshade_vertex();\n" + copies + "}\n";
    return changed;
}

}  // namespace lander
