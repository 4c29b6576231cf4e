// Which pad to land on, and where on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

struct Aim {
    int pad = 0;
    double x_m = 0;
    double margin_m = 0;  ///< How far from x_m the lander may be with both feet still over the pad.
};

/// A point on each pad that the lander fits on and the scenario allows: the centre of an ordinary pad, and on a wide
/// one, as near as is safe to where the lander would stop anyway.
std::vector<Aim> possible_aims(const Scenario& model, const State& state);

/// Why possible_aims is empty.
std::string no_aim_trouble(const Scenario& model);

/// Roughly how long it takes to stop, climb over what is in the way, and hop to the aim.
double hop_time_s(const Scenario& model, const State& state, const Aim& aim);

std::optional<Aim> quickest_hop(const Scenario& model, const State& state, const std::vector<Aim>& aims);

}  // namespace lander
