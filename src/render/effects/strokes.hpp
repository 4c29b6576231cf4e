// Soft dots and lines that face the eye: lights, puffs, dust, sparks and the trail.
#pragma once

#include "render/gl.hpp"
#include "render/stage.hpp"

namespace lander {

/// Sizes on the screen are in dots: pixels of a picture this high. They grow with the window.
inline constexpr double kDotsInPicture = 720;

struct Stroke {
    enum class Shape {
        Capsule,  ///< With round ends; a dot if it has no length.
        Link,     ///< With square ends, to join a longer line.
        Comet,    ///< A capsule that fades in from its start.
    };

    glm::dvec3 from_m{0};
    glm::dvec3 to_m{0};
    double radius_m = 0;
    double least_radius_dots = 1;  ///< However far away it is.
    glm::vec4 color{0};            ///< From `as_light` or `as_paint`.
    Shape shape = Shape::Capsule;
};

using Strokes = std::vector<Stroke>;

/// Adds to what is behind it.
inline glm::vec4 as_light(const glm::vec3& color, double strength) {
    return {color * static_cast<float>(strength), 0};
}

/// Covers what is behind it.
inline glm::vec4 as_paint(const glm::vec3& color, double opacity) {
    return glm::vec4(color, 1) * static_cast<float>(opacity);
}

class StrokeRenderer {
public:
    /// Needs blending on.
    void draw(const Stage& stage, const Strokes& strokes);

private:
    gl::Program program_{"stroke"};
    gl::Mesh mesh_{3, 3, 4};
};

}  // namespace lander
