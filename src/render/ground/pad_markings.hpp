// Where the pads are painted and lit, and in what colour. No OpenGL.
#pragma once

#include "render/scene.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

/// A pad, or one stretch of a long pad.
struct PadMarking {
    int number = 0;
    glm::dvec3 center_m{0};
    glm::dvec2 half_size_m{0};  ///< Along x and z.
    bool has_left_end = true;
    bool has_right_end = true;
    glm::vec3 color{1};
};

/// Those in view, in every repeat of the world, nearest to the lander first.
std::vector<PadMarking> pad_markings(const Scene& scene, const Viewpoint& view);

/// Red for a pad that is taken or is approached too fast, green for the target, and otherwise amber.
glm::vec3 pad_color(const Scene& scene, int pad);

}  // namespace lander
