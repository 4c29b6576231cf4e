// An episode seen from the side, drawn with no GPU.
#pragma once

#include <cstdint>
#include <vector>

#include "learning/episode.hpp"

namespace lander::learning {

inline constexpr int kPictureWidth_px = 600;
inline constexpr int kPictureHeight_px = 400;

/// Red, green and blue for each pixel, from the top left.
std::vector<std::uint8_t> side_picture(const Episode& episode, Skill skill);

}  // namespace lander::learning
