// Which parts of the ground a lander's shadow, dust or crater can reach. No OpenGL.
#pragma once

#include "render/ground/ground_tile.hpp"
#include "render/stage.hpp"

namespace lander {

inline constexpr double kShadowReach_radii = 150;  // the Sun's width has blurred the lander's shadow away by then
inline constexpr double kCrashCrater_radii = 1.1;

/// A software renderer pays for every branch of a shader, taken or not, so each of these has a shader of its own.
enum class Mark : std::uint8_t { DustAndShadow, Dust, Crater, Shadow, None };
inline constexpr std::size_t kMarks = 5;

/// For each of a tile's patches.
using TileMarks = std::array<Mark, std::size_t{kTilePatches} * kTilePatches>;

TileMarks marks_on(const GroundTile& tile, const Stage& stage);

}  // namespace lander
