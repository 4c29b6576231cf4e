// Pixels read back from OpenGL.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

#include "lander/io/files.hpp"

namespace lander {

struct Picture {
    glm::ivec2 size_px{0};
    std::vector<std::uint8_t> rgb;  ///< From the top row down.
};

/// From the bound framebuffer.
Picture read_picture(const glm::ivec2& size_px);

/// Throws std::system_error.
void write_png(const Path& path, const Picture& picture);

}  // namespace lander
