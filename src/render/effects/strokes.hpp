// Soft dots and lines that face the eye: lights, puffs, dust, sparks and the trail.
#pragma once

#include "render/gl.hpp"
#include "render/stage.hpp"

namespace lander {

struct Stroke {
    glm::dvec3 from_m{0};
    glm::dvec3 to_m{0};
    double radius_m = 0;
    double least_radius = 1;                    ///< In 720ths of the picture's height, however far away it is.
    glm::vec4 color{0};                         ///< Premultiplied: with no alpha it only adds light.
    enum class Shape { Capsule, Link, Comet };  ///< A link has square ends, to join a longer line; a comet fades in.
    Shape shape = Shape::Capsule;
};

class StrokeRenderer {
public:
    /// Needs blending on.
    void draw(const Stage& stage, const std::vector<Stroke>& strokes);

private:
    gl::Program program_{"stroke"};
    gl::Mesh mesh_{3, 3, 4};
};

}  // namespace lander
