// Landers that are let go just over a plane.
#pragma once

#include <fmt/core.h>

#include "lander/sim/contact.hpp"
#include "lander/sim/ending.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"
#include "support/support.hpp"

namespace lander::test {

struct Drop {
    double down_mps = 0;
    double right_mps = 0;
    double angle_deg = 0;
    double slope_deg = 0;  ///< The ground rises to the right.
    double friction = 0.4;
    double rate_dps = 0;
};

/// Apollo's lander as it touches down, on legs. The slope goes through (1000, 0).
inline Scenario drop_scenario(const Drop& drop, std::vector<std::string> changes = {}) {
    changes.insert(changes.begin(),
                   {"vehicle.base=apollo", "contact.model=legs", fmt::format("contact.friction={}", drop.friction),
                    "start.fuel_fraction=0.04", "start.x_m=1000", fmt::format("start.angle_deg={}", drop.angle_deg),
                    fmt::format("start.vx_mps={}", drop.right_mps), fmt::format("start.vy_mps={}", -drop.down_mps)});
    Scenario scenario = scenario_of(changes);
    const double rise_m = 900 * std::tan(radians(drop.slope_deg));
    scenario.terrain =
        std::make_shared<const Terrain>(std::vector<TerrainPoint>{{100, -rise_m}, {1900, rise_m}}, 2000.0);
    return scenario;
}

/// With its lower foot on the ground.
inline State first_touch(const Scenario& scenario, const Drop& drop) {
    State state = initial_state(scenario);
    const auto [left, right] = feet_m(scenario.vehicle, pose_of(state));
    state.position_m.y -=
        std::min(left.y - scenario.terrain->height_m(left.x), right.y - scenario.terrain->height_m(right.x));
    state.body_rate_radps.z = radians(drop.rate_dps);
    state.gear.is_settling = true;
    return state;
}

inline State after_drop(const Drop& drop, double duration_s = 60, const std::vector<std::string>& changes = {}) {
    const Scenario scenario = drop_scenario(drop, changes);
    return fly(scenario, first_touch(scenario, drop), {}, duration_s);
}

inline bool stands(const Drop& drop) {
    const State state = after_drop(drop);
    return has_ended(state) && judge(drop_scenario(drop), state).landed();
}

}  // namespace lander::test
