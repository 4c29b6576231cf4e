// A fan of range-finders under the lander.
#pragma once

#include <glm/vec2.hpp>

#include <array>

#include "lander/sim/scenario.hpp"

namespace lander::learning {

inline constexpr std::size_t kRays = 9;
inline constexpr double kRayReach_m = 200;

/// From left to right, 20° apart, with the middle one straight down. They do not turn with the lander.
const std::array<glm::dvec2, kRays>& ray_directions();
/// From the lander's centre to the ground, and at most kRayReach_m.
std::array<double, kRays> ray_ranges_m(const Scenario& scenario, const glm::dvec2& from_m);

}  // namespace lander::learning
