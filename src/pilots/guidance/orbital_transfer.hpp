// Reaching a far target by coasting: one burn on to an orbit that meets it, and another to match its speed there.
#pragma once

#include <optional>

#include "lander/sim/state.hpp"

namespace lander {

struct OrbitalTransfer {
    double arrival_s = 0;
    glm::dvec2 coast_mps{0};    ///< The velocity that the lander needs now.
    glm::dvec2 arrival_mps{0};  ///< The change that then matches the target's.
    double delta_v_mps = 0;     ///< Of both burns.
};

/// The same transfer from a later state. Nothing if no coast near that one arrives on time and clears the ground.
std::optional<OrbitalTransfer> revise_transfer(const Scenario& model, const State& state,
                                               const OrbitalTransfer& earlier);

/// Of those that arrive by `latest_s`, and within a few laps. The cheapest wins, unless one nearly as cheap is quicker.
std::optional<OrbitalTransfer> best_transfer(const Scenario& model, const State& state, double latest_s);

/// The rate at which the target goes round.
double target_rate_radps(const Scenario& model);

}  // namespace lander
