// Steadies the lander over the pad below it, then descends on one constant throttle.
#include <cmath>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/descent.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/pilots/steering.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

constexpr double kSteadyingCheck_s = 0.5;  // a check may fly seconds ahead in trial, which is too dear for every tick
constexpr double kReachSpans = 3;          // a pad further to the side than this is not "below"

/// A pad below the lander, or below where it will stop.
std::optional<Aim> aim_below(const Scenario& model, const State& state) {
    const double stop_m = Handling(model, state).stopping_distance_m(state.velocity_mps.x);
    std::vector<Aim> aims = possible_aims(model, state);
    std::erase_if(aims, [&](const Aim& aim) {
        const double reach_m = std::abs(stop_m) / 2 + aim.margin_m + kReachSpans * model.vehicle.foot_span_m;
        return std::abs(model.terrain->offset_m(state.position_m.x + stop_m / 2, aim.x_m)) > reach_m;
    });
    return quickest_hop(model, state, aims);
}

class VerticalPilot final : public NavigatedPilot {
public:
    explicit VerticalPilot(const Scenario& briefing) : NavigatedPilot(briefing) { status_.phase = Phase::Steady; }

    std::string_view name() const override { return "vertical"; }

private:
    Command guide(const Estimate& estimate) override {
        const State& state = estimate.state;
        if (descent_) return descent_->command(model(), state, status_);
        if (!engaged_) {
            engaged_ = true;
            aim_ = aim_below(model(), state);
            if (aim_) status_.target_pad = aim_->pad;
        }
        const bool descends = !can_steer(model()) || has_only_fuel_to_descend(model(), state) ||
                              is_ready_to_descend(model(), state, aim_);
        if (descends || state.time_s >= next_review_s_) note_trouble(state, descends);
        if (!descends) return steer(model(), state, aim_);
        return descent_.emplace(Descent::Style::OneThrottle, aim_).command(model(), state, status_);
    }

    void note_trouble(const State& state, bool descends) {
        next_review_s_ = state.time_s + kSteadyingCheck_s;
        status_.trouble = descends ? flat_ground_trouble(model(), state) : steering_trouble(model(), state, aim_);
        if (!status_.trouble.empty() || aim_) return;
        status_.trouble = possible_aims(model(), state).empty() ? no_aim_trouble(model()) : troubles::kNoPadBelow;
    }

    double next_review_s_ = 0;
    bool engaged_ = false;
    std::optional<Aim> aim_;
    std::optional<Descent> descent_;
};

}  // namespace

std::unique_ptr<Pilot> make_vertical_pilot(const Scenario& briefing) {
    return std::make_unique<VerticalPilot>(briefing);
}

}  // namespace lander
