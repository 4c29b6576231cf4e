// Drifting in to dock when the least pulse of the engine is about as great as the docking speed, or greater.
#pragma once

#include <optional>

#include "lander/sim/target.hpp"

namespace lander {

/// The next change of velocity to make, which is a whole number of pulses. Nothing if the drift will dock as it is.
/// `nose` is the way that the engine pushes now.
std::optional<glm::dvec2> next_coarse_change_mps(const RelativeMotion& target, double pulse_mps,
                                                 const glm::dvec2& nose);

}  // namespace lander
