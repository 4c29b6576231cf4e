#include "learning/course.hpp"

#include <cmath>
#include <limits>

#include "lander/sim/orbit.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander::learning {
namespace {

std::optional<int> pad_to_aim_for(const Scenario& scenario, const State& seen) {
    constexpr double kBrakingShare = 0.25;  // of full thrust: the rest holds it up, and turning takes time
    const Vehicle& vehicle = scenario.vehicle;
    const double braking_mps2 = kBrakingShare * vehicle.full_thrust_n() / vehicle.mass_kg(seen.fuel_kg);
    Summary stop;
    stop.x_m = seen.position_m.x + seen.velocity_mps.x * std::abs(seen.velocity_mps.x) / (2 * braking_mps2);
    return pad_of_ending(*scenario.terrain, stop, scenario.pilot.pad);
}

}  // namespace

Course::Course(const Scenario& scenario, const State& seen)
    : pad_(pad_to_aim_for(scenario, seen)), room_m_(std::numeric_limits<double>::infinity()) {
    if (!pad_) return;
    const Pad& pad = scenario.terrain->pad(*pad_);
    site_m_ = {pad.center_m(), pad.y_m};
    if (!scenario.terrain->is_endless(pad)) room_m_ = (pad.width_m() - scenario.vehicle.foot_span_m) / 2;
}

Outcome Course::leg_of(const Scenario& scenario, const State& state) {
    return can_stage(scenario, state) && !state.gear.has_landed ? Outcome::Landed : goal_of(scenario);
}

Gap Course::gap(const Scenario& scenario, const State& state, Outcome leg) const {
    if (leg == Outcome::Docked) {
        const RelativeMotion target = target_from(scenario, state);
        return {target.position_m, -target.velocity_mps};
    }
    if (leg == Outcome::InOrbit) {
        const double y_m = scenario.goal.periapsis_m.value_or(0);
        return {{0, y_m - state.position_m.y},
                state.velocity_mps - glm::dvec2(circular_speed_mps(scenario.world, y_m), 0)};
    }
    if (std::isinf(room_m_)) return {{0, -altitude_m(scenario, state)}, state.velocity_mps};
    return {{scenario.terrain->offset_m(state.position_m.x, site_m_.x),
             site_m_.y + scenario.vehicle.center_height_m - state.position_m.y},
            state.velocity_mps};
}

}  // namespace lander::learning
