// The built-in pilots by name, and the wall between them and the truth.
#pragma once

#include "lander/pilots/pilot.hpp"

namespace lander {

inline constexpr std::array<std::string_view, 7> kPilotNames{"manual", "none",    "vertical",  "simplex",
                                                             "hold",   "optimal", "rendezvous"};

/// Why the scenario's pilot is the wrong one for its start; otherwise empty.
std::string unsuited_because(const Scenario& scenario);

/// The pilot is given the scenario without its errors. `manual` gets one with nobody at the controls. Throws
/// std::invalid_argument for a name that is not in kPilotNames.
std::unique_ptr<Pilot> make_pilot(std::string_view name, const Scenario& scenario);

/// What a pilot sees: the state with the scenario's sensor noise, and without the true thrust and flow. The noise
/// depends only on the seed and the tick.
State observe(const Scenario& scenario, const State& truth);

}  // namespace lander
