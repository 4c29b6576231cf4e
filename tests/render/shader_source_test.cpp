#include "render/shader_source.hpp"

#include "support/catch.hpp"

using namespace lander;

TEST_CASE("a fragment shader's uniforms can come by way of the vertex shader, but for its samplers", "[render]") {
    const ShaderSources changed =
        with_uniforms_as_inputs({"uniform vec3 sun;\nvoid main() {}",
                                 "uniform vec3 sun;  // towards it\nuniform float fill;\nuniform sampler2D baked;\n"});
    CHECK(changed.fragment ==
          "flat in vec3 handed_sun;\n#define sun handed_sun\nflat in float handed_fill;\n#define fill handed_fill\n"
          "uniform sampler2D baked;\n");
    CHECK(changed.vertex.find("uniform vec3 sun;") == changed.vertex.rfind("uniform vec3 sun;"));
    CHECK(changed.vertex.find("uniform float fill;") != std::string::npos);
    CHECK(changed.vertex.ends_with("handed_sun = sun;\nhanded_fill = fill;\n}\n"));
}
