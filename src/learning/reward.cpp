// The shaping is the change in a potential, which depends on the state alone (Ng, Harada and Russell, 1999). Over any
// stretch of flight it adds up to the last potential less the first, so no loop or delay can earn from it.
#include "learning/reward.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <utility>

#include "lander/sim/attitude_control.hpp"
#include "lander/sim/math.hpp"

namespace lander::learning {
namespace {

/// About the speed from which gentle braking stops in this distance. Near the end it is in proportion to it.
double closing_speed_mps(double to_go_m) {
    constexpr double kBraking_mps2 = 0.5;
    return std::copysign(std::sqrt(square(kSlow_mps) + 2 * kBraking_mps2 * std::abs(to_go_m)) - kSlow_mps, to_go_m);
}

/// By logarithms, so that halving a gap is worth the same from orbit as over the pad. The two speeds count apart, or a
/// fall would hide the drift. The lean counts only near the ground, or a learner would never dare to steer.
double potential(const Scenario& scenario, const Course& course, const State& state, Outcome leg) {
    constexpr double kWeight = 2;
    constexpr double kUpright = 0.2;
    const auto [to_go_m, now_mps] = course.gap(scenario, state, leg);
    // On legs, what counts is how it touched down.
    const glm::dvec2 velocity_mps = state.gear.is_settling ? state.gear.touch_mps : now_mps;
    const auto off_speed = [](double speed_mps, double gap_m) {
        return 1 + std::abs(speed_mps - closing_speed_mps(gap_m)) * (1 / kSlow_mps);
    };
    const double lean = leg == Outcome::Landed ? glm::length(thrust_axis(state.attitude) - glm::dvec3(0, 1, 0)) : 0;
    return -kWeight * natural_log((1 + glm::length(to_go_m) * (1 / kNear_m) + lean * (1 / kUpright)) *
                                  off_speed(velocity_mps.x, to_go_m.x) * off_speed(velocity_mps.y, to_go_m.y));
}

/// Twice the sine of half the turn that would set it upright: from 0 to 2.
double attitude_error(const State& state) {
    return glm::length(attitude_error_rad(state.attitude, {1, 0, 0, 0}));
}

}  // namespace

Reward::Reward(Skill skill, const Scenario& scenario, const Course& course, const State& start)
    : skill_(skill), leg_(Course::leg_of(scenario, start)), potential_(potential(scenario, course, start, leg_)) {}

double Reward::earned(const Scenario& scenario, const Course& course, const State& state) {
    const Vehicle& vehicle = scenario.vehicle;
    const double burnt_kg = state.fuel_used_kg - std::exchange(fuel_used_kg_, state.fuel_used_kg);
    if (skill_ == Skill::Attitude) {
        constexpr double kFiringCost = 0.05;  // for a second of one thruster at full level
        const double step_s = state.time_s - std::exchange(time_s_, state.time_s);
        return step_s * (1 - attitude_error(state) / 2) -
               kFiringCost * burnt_kg * vehicle.rcs_exhaust_mps / vehicle.rcs_thrust_n;
    }
    const double before = std::exchange(potential_, potential(scenario, course, state, leg_));
    const double shaping = potential_ - before;
    // A new leg has a potential of its own. There is no way back to the old one, so the change earns nothing.
    if (const Outcome leg = Course::leg_of(scenario, state); leg != leg_) {
        leg_ = leg;
        potential_ = potential(scenario, course, state, leg_);
    }
    return shaping -
           burnt_kg * vehicle.exhaust_mps / (vehicle.mass_kg(state.fuel_kg) * scales_of(scenario.world).fast_mps);
}

bool Reward::is_success(const Summary& summary, const State& state) const {
    if (skill_ == Skill::Flying) return summary.succeeded();
    return summary.outcome == Outcome::Timeout && attitude_error(state) < radians(2) &&
           glm::length(state.body_rate_radps) < radians(5);
}

double Reward::for_ending(const Summary& summary) const {
    if (skill_ == Skill::Attitude || summary.outcome == Outcome::Timeout) return 0;
    return summary.succeeded() ? kSuccessReward : kFailureReward;
}

}  // namespace lander::learning
