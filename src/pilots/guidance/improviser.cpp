#include "pilots/guidance/improviser.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/soft_impact.hpp"
#include "lander/pilots/steering.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/orbit.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

// A search that fails is the dearest, so each wait is longer than the last.
constexpr double kRetry_s = 1;
constexpr double kLongestRetry_s = 4;
constexpr double kDoomedRetry_s = 5;
constexpr double kTumblingRetry_s = 0.3;
constexpr double kParkedRetry_rad = 0.2;  // of the orbit, since it is the way round that brings a pad within reach

constexpr double kEscapePeriod_s = 0.5;
constexpr double kImpactPeriod_s = 0.05;  // a burn that starts this late adds little to the impact

// An escape is given up only if it would fail by more than the lander's size. An engine that has not been measured is
// first given the benefit of the doubt.
constexpr double kHopedThrustFactor = 1.05;

}  // namespace

bool is_tumbling(const Scenario& model, const State& state) {
    constexpr double kMostThrustOutOfPlane = 0.5;
    constexpr double kMostTurnRateFactor = 1.5;
    return !(std::abs(thrust_axis(state.attitude).z) < kMostThrustOutOfPlane &&
             glm::length(state.body_rate_radps) < kMostTurnRateFactor * model.vehicle.turn_rate_radps);
}

void Improviser::choose(const Scenario& model, const Estimate& estimate, const Planning& failure,
                        std::optional<int> wanted_pad, PilotStatus& status) {
    ++failures_;
    if (mode_ == Mode::Doomed) return;  // it keeps its first cause, which the later ones follow from
    status.target_pad.reset();
    status.trouble = failure.trouble;
    mode_ = mode_after(model, estimate, failure, wanted_pad, status);
}

Improviser::Mode Improviser::mode_after(const Scenario& model, const Estimate& estimate, const Planning& failure,
                                        std::optional<int> wanted_pad, PilotStatus& status) {
    const State& state = estimate.state;
    if (model.world.is_round() && !coast_impact(model, state)) return Mode::Parked;
    if (!can_steer(model) || !has_fuel(model.vehicle, state)) return Mode::Doomed;
    if (failure.lacks_fuel && !failure.is_blocked) return Mode::Doomed;
    const std::vector<Aim> wanted_aims = aims_on_pads(model, state, wanted_pad);
    aim_ = quickest_hop(model, state, wanted_aims.empty() ? aims_on_pads(model, state) : wanted_aims);

    // An escape is at full thrust, which is too rough for a tight place that steering can get out of.
    if (mode_ != Mode::Escaping) escape_.reset();
    const Mode escaping = review_escape(model, estimate, status);
    const double spare_radii = escape_->spare_m / outline_radius_m(model.vehicle);
    const bool steers_out = spare_radii < 1 && aim_ && try_steering(model, state, *aim_) == SteeringTrial::Arrives;
    if (spare_radii < kAmpleSpareRadii && !steers_out) return escaping;

    if (!aim_) return Mode::Doomed;
    status.target_pad = aim_->pad;
    if (has_only_fuel_to_descend(model, state)) return Mode::Doomed;
    if (!failure.lacks_fuel) status.trouble = steering_trouble(model, state, aim_);
    return Mode::Steering;
}

Improviser::Mode Improviser::review_escape(const Scenario& model, const Estimate& estimate, PilotStatus& status) {
    const State& state = estimate.state;
    next_escape_s_ = state.time_s + kEscapePeriod_s;
    escape_ = best_escape(model, state, escape_);
    if (escape_->spare_m >= 0) return Mode::Escaping;
    status.trouble = physical_trouble(model, state);
    if (status.trouble.empty())
        status.trouble = escape_->runs_dry ? std::string(troubles::kLittleFuel) + " to stop" : troubles::kNearTerrain;

    const double hopeless_m = -outline_radius_m(model.vehicle);
    if (escape_->spare_m >= hopeless_m) return Mode::Escaping;
    if (estimate.engine.is_measured) return Mode::Doomed;
    Scenario hoped = model;
    hoped.errors.exhaust_scale *= kHopedThrustFactor;
    return best_escape(hoped, state, escape_).spare_m < hopeless_m ? Mode::Doomed : Mode::Escaping;
}

double Improviser::retry_s(const Scenario& model, const State& state) const {
    if (mode_ == Mode::Doomed) return kDoomedRetry_s * failures_;
    if (is_tumbling(model, state)) return kTumblingRetry_s;
    if (mode_ != Mode::Parked) return std::clamp(kRetry_s * failures_, kRetry_s, kLongestRetry_s);
    constexpr double kLeastSpeed_mps = 1;  // so that it can divide
    return kParkedRetry_rad * (model.world.radius_m + state.position_m.y) /
           (glm::length(state.velocity_mps) + kLeastSpeed_mps);
}

Command Improviser::command(const Scenario& model, const Estimate& estimate, PilotStatus& status) {
    const State& state = estimate.state;
    if (mode_ == Mode::Escaping && state.time_s >= next_escape_s_) mode_ = review_escape(model, estimate, status);
    switch (mode_) {
        case Mode::Parked: status.phase = Phase::Coast; return {};
        case Mode::Escaping: status.phase = Phase::Brake; return escape_->command(model, state);
        case Mode::Steering: return steer_to_pad(model, state, status);
        case Mode::Doomed: return soften(model, state, status);
    }
    return {};
}

Command Improviser::steer_to_pad(const Scenario& model, const State& state, PilotStatus& status) {
    if (!descent_ && aim_ && is_ready_to_descend(model, state, aim_))
        descent_.emplace(Descent::Style::LateAndChecked, aim_);
    if (descent_) return descent_->command(model, state, status);
    status.phase = aim_ ? Phase::Hop : Phase::Steady;
    return steer(model, state, aim_);
}

Command Improviser::soften(const Scenario& model, const State& state, PilotStatus& status) {
    if (state.time_s >= next_impact_s_) {
        next_impact_s_ = state.time_s + kImpactPeriod_s - kClockRounding_s;
        impact_command_ = soften_impact(model, state, kImpactPeriod_s);
        status.phase = impact_command_.throttle > 0 ? Phase::Brake : Phase::Fall;
    }
    return impact_command_;
}

}  // namespace lander
