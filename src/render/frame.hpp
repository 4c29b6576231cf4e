// Where a picture is to go.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vector>

namespace lander {

/// A plain rectangle in front of everything, such as the back of a panel. The scene behind it costs nothing to shade.
struct Cover {
    glm::vec2 min_px;  ///< From the top left.
    glm::vec2 max_px;
    glm::vec3 color;
};

struct Frame {
    unsigned framebuffer = 0;
    glm::ivec2 size_px{0};
    std::vector<Cover> covers;
    glm::ivec2 origin_px{0};  ///< Of the part of the framebuffer to fill, from the bottom left.
    /// The framebuffer holds floats, so a colour that is not finite must reach it as it is.
    bool is_floating = false;
};

}  // namespace lander
