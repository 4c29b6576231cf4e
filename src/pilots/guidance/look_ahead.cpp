#include "lander/pilots/look_ahead.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/nelder_mead.hpp"

namespace lander {
namespace {

constexpr double kShortestStep_s = 0.01;  // a finer tick would spend the budget and predict no better
// A stride holds the attitude and throttle still, so they must be this near to rest for it to be true.
constexpr double kSteadyAngle_rad = 2e-4;
constexpr double kSteadyRate_radps = 4e-4;
// A lagging engine is flown at its mean throttle, which is near enough if it changes by less than this in a stride.
constexpr double kSteadyThrottle = 0.02;

}  // namespace

LookAhead::LookAhead(const Scenario& model) : fine_(model), coarse_(model) {
    fine_.world.step_s = std::max(model.world.step_s, kShortestStep_s);
    coarse_.world.step_s = fine_.world.step_s * kStrideTicks;
    // The PD law is unstable over so long a step, and in steady flight it has nothing to do.
    if (model.attitude.model == AttitudeModel::Rcs) {
        coarse_.attitude.model = AttitudeModel::Ideal;
        coarse_.vehicle.turn_fuel_kgprad = 0;
    }
    coarse_.vehicle.throttle_lag_s = coarse_.errors.throttle_lag_s = 0;
    coarse_.vehicle.min_throttle = 0;
    const double lag_s = model.vehicle.throttle_lag_s + model.errors.throttle_lag_s;
    for (int tick = 0; tick < kStrideTicks; ++tick) {
        gap_left_ *= lag_s / (lag_s + fine_.world.step_s);
        mean_gap_ += gap_left_ / kStrideTicks;
    }
}

bool LookAhead::is_steady(const State& state, const Command& command) const {
    const double gap = state.actuation.throttle - settled_throttle(fine_.vehicle, command.throttle);
    if (std::abs(gap) * (1 - gap_left_) > kSteadyThrottle) return false;
    // On a round world the body turns with the vertical, and the PD law trails its command by Kd/Kp of that rate.
    const AttitudeSettings& attitude = fine_.attitude;
    const bool frame_turns = fine_.world.is_round() && attitude.model != AttitudeModel::Ideal;
    const double frame_radps = frame_turns ? state.velocity_mps.x / (fine_.world.radius_m + state.position_m.y) : 0;
    const glm::dvec3 rate = state.body_rate_radps + glm::dvec3(0, 0, frame_radps);
    if (std::max({std::abs(rate.x), std::abs(rate.y), std::abs(rate.z)}) > kSteadyRate_radps) return false;
    if (attitude.model == AttitudeModel::Free) return true;
    const double trail_rad = attitude.gains.kp > 0 ? frame_radps * attitude.gains.kd / attitude.gains.kp : 0;
    return std::abs(thrust_axis(state.attitude).z) < kSteadyAngle_rad &&
           std::abs(roll_angle_rad(state.attitude) - trail_rad - command.desired.angle_rad) < kSteadyAngle_rad;
}

bool LookAhead::is_same_course(const Command& before, const Command& after) {
    return before.throttle == after.throttle &&
           std::abs(before.desired.angle_rad - after.desired.angle_rad) < kSteadyAngle_rad;
}

State LookAhead::flown(const Scenario& scenario, const State& state, const Command& command) {
    ++ticks_;
    State next = step(scenario, state, command);
    if (!has_ended(next)) next.time_s = state.time_s + scenario.world.step_s;
    return next;
}

State LookAhead::strode(const State& state, Command command) {
    const double goal = settled_throttle(fine_.vehicle, command.throttle);
    const double gap = state.actuation.throttle - goal;
    command.throttle = goal + gap * mean_gap_;
    State next = flown(coarse_, state, command);
    next.actuation.throttle = goal + gap * gap_left_;
    if (fine_.attitude.model != AttitudeModel::Rcs || !fine_.world.is_round()) return next;
    const double frame_radps = next.velocity_mps.x / (fine_.world.radius_m + next.position_m.y);
    next.body_rate_radps.z = -frame_radps;
    const PdGains& gains = fine_.attitude.gains;
    if (gains.kp > 0) next.attitude = to_quaternion({command.desired.angle_rad + frame_radps * gains.kd / gains.kp});
    return next;
}

ThrottleSearch LookAhead::search(const Miss& miss, double guess, double tolerance) {
    const double least = fine_.vehicle.min_throttle;
    ThrottleSearch search;
    const auto cost = [&](const SearchPoint& point) {
        const double throttle = std::clamp(point[0], least, 1.0);
        const ThrottleSearch::Trial trial{throttle, std::abs(miss(*this, throttle))};
        if (search.trials.empty() || trial.miss < search.best.miss) search.best = trial;
        search.trials.push_back(trial);
        return trial.miss + std::abs(point[0] - throttle);  // slopes back towards the engine's range
    };
    const double start = std::clamp(guess, least, 1.0);
    // Guesses are good to a few percent, and too high if anything, since they leave out the falling mass.
    constexpr double kFirstStepShare = 0.02;
    constexpr double kLeastFirstStep = 1e-4;
    // A burn of minutes is so touchy that its throttle needs ten digits, and each halving takes two trials.
    constexpr double kThrottleTolerance = 1e-10;
    constexpr int kMostTrials = 90;
    nelder_mead(cost, {start}, {-kFirstStepShare * start - kLeastFirstStep},
                {kThrottleTolerance, tolerance, kMostTrials, [this] { return out_of_budget(); }});
    search.miss_at = [miss, model = fine_](double throttle) {
        LookAhead fresh(model);
        return std::abs(miss(fresh, throttle));
    };
    return search;
}

}  // namespace lander
