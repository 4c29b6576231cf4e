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
constexpr double kSteadyThrottle = 1e-6;

}  // namespace

LookAhead::LookAhead(const Scenario& model) : fine_(model), coarse_(model) {
    fine_.world.step_s = std::max(model.world.step_s, kShortestStep_s);
    coarse_.world.step_s = fine_.world.step_s * kStrideTicks;
    // The PD law is unstable over so long a step, and in steady flight it has nothing to do.
    if (model.attitude.model == AttitudeModel::Rcs) {
        coarse_.attitude.model = AttitudeModel::Ideal;
        coarse_.vehicle.turn_fuel_kgprad = 0;
    }
}

bool LookAhead::is_steady(const State& state, const Command& command) const {
    const glm::dvec3& rate = state.body_rate_radps;
    if (std::max({std::abs(rate.x), std::abs(rate.y), std::abs(rate.z)}) > kSteadyRate_radps ||
        std::abs(state.actuation.throttle - settled_throttle(fine_.vehicle, command.throttle)) > kSteadyThrottle) {
        return false;
    }
    if (fine_.attitude.model == AttitudeModel::Free) return true;
    return std::abs(thrust_axis(state.attitude).z) < kSteadyAngle_rad &&
           std::abs(roll_angle_rad(state.attitude) - command.desired.angle_rad) < kSteadyAngle_rad;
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
