// Which pad to land on, and where on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

/// The spot on a pad that a pilot steers for.
struct Aim {
    int pad = 0;
    double x_m = 0;
    double margin_m = 0;  ///< How far from x_m the lander may be with both feet still over the pad.
};

/// An aim on each pad that the lander fits on, or on `only_pad` alone. It is the centre of an ordinary pad. On a wide
/// one it is as near as is safe to where the lander would stop anyway.
std::vector<Aim> aims_on_pads(const Scenario& model, const State& state, std::optional<int> only_pad = {});

/// The same for the pads that `pilot.pad` allows.
std::vector<Aim> possible_aims(const Scenario& model, const State& state);

/// Why possible_aims is empty.
std::string no_aim_trouble(const Scenario& model);

/// Roughly how long it takes to stop, climb over what is in the way, and hop to the aim.
double hop_time_s(const Scenario& model, const State& state, const Aim& aim);

std::optional<Aim> quickest_hop(const Scenario& model, const State& state, const std::vector<Aim>& aims);

}  // namespace lander
