// An engine of constant thrust gives the acceleration c/(τ − t), where τ is the mass over the flow. If the net upward
// acceleration is (A + B·t)/(τ − t), the vertical speed and the height at cutoff are linear in A and B. So those two
// follow from the wanted ones, and the rest of the thrust goes forward.
#include "pilots/apollo/ascent_guidance.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/staging.hpp"

namespace lander {
namespace {

// Apollo 11's, in radii of the Moon: 17.6 by 87.6 km, and 27 km under its target.
constexpr double kUsualPeriapsis_radii = 0.01013;
constexpr double kUsualApoapsis_radii = 0.0504;
constexpr double kUnderTarget_radii = 0.0155;
constexpr double kInsertionShare = 0.01;  // of the way up from the periapsis to the apoapsis

constexpr double kRise_mps = 12.2;
constexpr double kHighestRise_m = 7620;  // an abort from higher up steers at once
constexpr double kSteeringPeriod_s = 0.5;
constexpr double kMostTiltRate_ps = 0.0305;

double burn_time_s(double tau_s, double change_mps, double exhaust_mps) {
    return tau_s * (1 - exponential(-change_mps / exhaust_mps));
}

}  // namespace

Insertion::Insertion(const Scenario& scenario) {
    const World& world = scenario.world;
    const double radius_m = world.radius_m;
    const double peak_m = std::max(scenario.terrain->peak_m(), 0.0);
    periapsis_m = scenario.goal.periapsis_m.value_or(std::max(kUsualPeriapsis_radii * radius_m, 2 * peak_m));
    const double usual_m =
        scenario.target.y_m ? *scenario.target.y_m - kUnderTarget_radii * radius_m : kUsualApoapsis_radii * radius_m;
    apoapsis_m = std::max(periapsis_m, scenario.goal.apoapsis_m.value_or(scenario.goal.periapsis_m.value_or(usual_m)));
    y_m = periapsis_m + kInsertionShare * (apoapsis_m - periapsis_m);
    const double mu = world.gravity_mps2 * square(radius_m);
    const double low_m = radius_m + periapsis_m;
    const double high_m = radius_m + apoapsis_m;
    const double forward_mps = std::sqrt(2 * mu * low_m * high_m / (low_m + high_m)) / (radius_m + y_m);
    const double speed2 = 2 * mu * (1 / (radius_m + y_m) - 1 / (low_m + high_m));
    velocity_mps = {forward_mps, std::sqrt(std::max(0.0, speed2 - square(forward_mps)))};
}

/// The transfer is to begin at the first apoapsis, with the target 26.6° above the horizon.
double lift_off_lead_rad(const Scenario& scenario, const Vehicle& ascent_stage) {
    constexpr double kLossFactor = 1.09;      // on the orbit's speed, for gravity
    constexpr double kMeanSpeedShare = 0.42;  // of it, over the burn
    constexpr double kAheadPerHeight = 2;
    const World& world = scenario.world;
    const Insertion insertion(scenario);
    const double speed_mps = insertion.velocity_mps.x;
    const double burn_s = burn_time_s(ascent_stage.mass_kg(ascent_stage.fuel_kg) / ascent_stage.burn_rate_kgps,
                                      kLossFactor * speed_mps, ascent_stage.exhaust_mps);
    const Orbit orbit(world, {0, insertion.y_m}, insertion.velocity_mps);
    const double lap = orbit.anomaly_per_lap().value_or(0);
    const Orbit::Point top = orbit.at(wrap_positive(orbit.periapsis_anomaly() + lap / 2, lap));
    const double target_y_m = scenario.target.y_m.value_or(0);
    const double target_radps = circular_speed_mps(world, target_y_m) / (world.radius_m + target_y_m);
    const double flown_rad = kMeanSpeedShare * speed_mps * burn_s / world.radius_m +
                             wrap_positive(arctan2(top.position_m.x, top.position_m.y), 2 * kPi);
    return flown_rad + kAheadPerHeight * (target_y_m - insertion.apoapsis_m) / (world.radius_m + target_y_m) -
           target_radps * (burn_s + top.time_s);
}

std::optional<Command> AscentGuidance::command(const Scenario& model, const State& state) {
    constexpr double kTimedCutoff_s = 4;
    if (steered_s_ < 0 || state.time_s >= steered_s_ + kSteeringPeriod_s) steer(model, state);
    if (to_go_s_ < kTimedCutoff_s) {
        const Handling handling(model, state);
        State soon = state;  // with half a tick more, and what a lagging engine has yet to give
        soon.velocity_mps += glm::dvec2(thrust_axis(state.attitude)) *
                             (handling.thrust_mps2 * (model.world.step_s / 2 + handling.engine_lag_s));
        const OrbitHeights orbit = orbit_heights(model.world, soon);
        // The sum of the two heights is a measure of the energy, which grows steadily even in a round orbit.
        if (!orbit.apoapsis_m ||
            orbit.periapsis_m + *orbit.apoapsis_m >= insertion_.periapsis_m + insertion_.apoapsis_m)
            return std::nullopt;
    }
    has_risen_ = has_risen_ || state.velocity_mps.y > kRise_mps || altitude_m(model, state) > kHighestRise_m;
    return Command{1, {has_risen_ ? angle_rad_ : 0}, false, {}};
}

void AscentGuidance::steer(const Scenario& model, const State& state) {
    constexpr int kRounds = 4;
    constexpr double kHeightGivenUp_s = 10;
    constexpr double kFrozen_s = 2;
    constexpr double kLead_s = 1;
    const double elapsed_s = state.time_s - steered_s_;
    steered_s_ = state.time_s;
    const Handling handling(model, state);
    const double tau_s = model.vehicle.mass_kg(state.fuel_kg) / model.vehicle.burn_rate_kgps;
    const glm::dvec2& velocity_mps = state.velocity_mps;
    const double lift_mps2 =
        square(velocity_mps.x) / (model.world.radius_m + state.position_m.y) - handling.gravity_mps2;
    const glm::dvec2 wanted_mps = insertion_.velocity_mps - velocity_mps;
    for (int i = 0; i < kRounds; ++i)
        to_go_s_ = burn_time_s(tau_s, glm::length(wanted_mps - glm::dvec2(0, lift_mps2 * to_go_s_)),
                               handling.thrust_mps2 * tau_s);
    const double t = to_go_s_;
    if (t > kFrozen_s) {
        const double log_left = natural_log(std::max(1 - t / tau_s, 1e-9));
        const double middle_s = tau_s + t / log_left;
        const double short_m = insertion_.y_m - state.position_m.y - velocity_mps.y * t;
        b_mps2_ = t < kHeightGivenUp_s
                      ? 0
                      : std::clamp(((t - middle_s) * wanted_mps.y - short_m) / (t * (middle_s - t / 2)),
                                   -kMostTiltRate_ps * tau_s, 0.0);
        a_mps_ = -wanted_mps.y / log_left - middle_s * b_mps2_;
    } else {
        a_mps_ += b_mps2_ * elapsed_s;
    }
    const double up = std::clamp(((a_mps_ + b_mps2_ * kLead_s) / tau_s - lift_mps2) / handling.thrust_mps2, -1.0, 1.0);
    angle_rad_ = arctan2(-std::sqrt(1 - square(up)), up);
}

}  // namespace lander
