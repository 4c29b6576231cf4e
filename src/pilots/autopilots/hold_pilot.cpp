// Holds a descent rate, upright, and slows just above the ground.
#include <algorithm>
#include <cmath>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

constexpr double kGuidancePeriod_s = 0.1;  // often enough, and keeps the record of an 83-minute flight small
constexpr double kRateResponse_s = 0.4;    // four of those periods, so that the sampling does not make it ring
// The flare is gentle, and takes at most half of the spare thrust, so that the rate loop can keep up with it.
constexpr double kFlareDeceleration_mps2 = 0.5;
constexpr double kFlareThrustShare = 0.5;
// The last stretch is flown at the touchdown speed, so that the loop's lag has died away by the ground.
constexpr double kSettleTime_s = 2;
constexpr double kHighestSettle_m = 1;

class HoldPilot final : public Pilot {
public:
    explicit HoldPilot(const Scenario& briefing)
        : model_(briefing_of(briefing)), period_ticks_(model_.world.ticks_in_period(kGuidancePeriod_s)) {
        status_.phase = Phase::Hold;
    }

    std::string_view name() const override { return "hold"; }

    Command command(const State& seen) override {
        if (seen.tick >= next_tick_) {
            next_tick_ = seen.tick + period_ticks_;
            const Handling handling(model_, seen);
            const double height_m = height_over_ground_m(model_, seen);
            command_.throttle = throttle(seen, handling, height_m);
            note_trouble(seen, handling, height_m);
        }
        return command_;
    }

private:
    /// The flare follows v² = touchdown² + 2·a·height, which is a constant deceleration.
    double throttle(const State& state, const Handling& handling, double height_m) {
        const PilotSettings& settings = model_.pilot;
        const double touchdown_mps = touchdown_goal_mps(model_);
        const double settle_m = std::min(kSettleTime_s * touchdown_mps, kHighestSettle_m);
        const double flare_m = std::max(0.0, height_m - settle_m);
        const double flare_mps2 = std::min(kFlareDeceleration_mps2, kFlareThrustShare * handling.climb_mps2());
        const double flare_mps = std::sqrt(square(touchdown_mps) + 2 * flare_mps2 * flare_m);
        status_.phase = flare_mps < settings.descent_mps ? Phase::Flare : Phase::Hold;
        // A flight ends only by coming down, so from a pad it first goes up.
        const double target_mps = state.on_start_pad ? touchdown_mps : -std::min(flare_mps, settings.descent_mps);
        return rate_hold_throttle(model_, state, target_mps, kRateResponse_s);
    }

    void note_trouble(const State& state, const Handling& handling, double height_m) {
        const double half_span_m = model_.vehicle.foot_span_m / 2;
        const double fall_s = std::max(0.0, height_m) / model_.pilot.descent_mps;
        const double touchdown_x_m = state.position_m.x + state.velocity_mps.x * fall_s;
        status_.target_pad = model_.terrain->pad_under(touchdown_x_m - half_span_m, touchdown_x_m + half_span_m);
        status_.trouble = flat_ground_trouble(model_, state);
        if (!status_.trouble.empty()) return;
        if (std::abs(state.velocity_mps.x) > model_.limits.horizontal_mps) {
            status_.trouble = std::string("drifting too fast to land") + troubles::kHoldDoesNotSteer;
        } else if (!status_.target_pad) {
            status_.trouble = std::string("not coming down on a pad") + troubles::kHoldDoesNotSteer;
        } else if (model_.world.gravity_mps2 * fall_s > handling.delta_v_mps) {
            status_.trouble = std::string(troubles::kLittleFuel) + " to hold this rate to the ground";
        }
    }

    Scenario model_;
    std::int64_t period_ticks_;
    std::int64_t next_tick_ = 0;
    Command command_;
};

}  // namespace

std::unique_ptr<Pilot> make_hold_pilot(const Scenario& briefing) {
    return std::make_unique<HoldPilot>(briefing);
}

}  // namespace lander
