#include "lander/sim/verdict.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kTouching_m = 1e-3;  // a foot further above the pad than this has struck something else

// The classic game's score: fuel earns or loses points either side of half a tank, and each speed earns more the
// further it is under its limit.
constexpr double kFuelPoints = 40000;
constexpr double kEvenFuelFraction = 0.5;
constexpr double kSpeedPoints = 30000;

}  // namespace

std::string_view name_of(CrashReason reason) {
    switch (reason) {
        case CrashReason::VerticalSpeed: return "vertical_speed";
        case CrashReason::HorizontalSpeed: return "horizontal_speed";
        case CrashReason::Tilt: return "tilt";
        case CrashReason::OffPad: return "off_pad";
        case CrashReason::Hull: return "hull";
        case CrashReason::Collision: return "collision";
        case CrashReason::PadTaken: return "pad_taken";
        case CrashReason::DockingSpeed: return "docking_speed";
    }
    return {};
}

Verdict judge(const Scenario& scenario, const State& state) {
    Verdict verdict;
    if (has_met_target(state)) {
        if (!(target_from(scenario, state).speed_mps() < kDockingSpeed_mps))
            verdict.reasons = {CrashReason::DockingSpeed};
        return verdict;
    }
    const auto [left, right] = feet_m(scenario.vehicle, pose_of(state));
    verdict.pad = scenario.terrain->pad_under(left.x, right.x);
    // A foot can strike the cliff beside a pad while both are still over it.
    if (verdict.pad && state.contact == Contact::Foot &&
        std::min(left.y, right.y) > scenario.terrain->pad(*verdict.pad).y_m + kTouching_m) {
        verdict.pad.reset();
    }
    const auto note = [&](bool applies, CrashReason reason) {
        if (applies) verdict.reasons.push_back(reason);
    };
    note(std::abs(state.velocity_mps.y) > scenario.limits.vertical_mps, CrashReason::VerticalSpeed);
    note(std::abs(state.velocity_mps.x) > scenario.limits.horizontal_mps, CrashReason::HorizontalSpeed);
    note(degrees(tilt_rad(state.attitude)) > scenario.limits.tilt_deg, CrashReason::Tilt);
    note(!verdict.pad, CrashReason::OffPad);
    note(state.contact == Contact::Hull, CrashReason::Hull);
    return verdict;
}

std::int64_t ScoreParts::total(int multiplier) const {
    return std::max<std::int64_t>(1, std::llround(multiplier * (fuel + vertical + horizontal)));
}

ScoreParts score_parts(const Limits& limits, const glm::dvec2& touchdown_mps, double fuel_fraction) {
    return {kFuelPoints * (fuel_fraction - kEvenFuelFraction),
            kSpeedPoints * square(1 - std::abs(touchdown_mps.y) / limits.vertical_mps),
            kSpeedPoints * square(1 - std::abs(touchdown_mps.x) / limits.horizontal_mps)};
}

ScoreParts docking_score_parts(const Scenario& scenario, double speed_mps, double fuel_fraction) {
    const double share = scenario.start.fuel_fraction > 0 ? fuel_fraction / scenario.start.fuel_fraction : 1;
    return score_parts({kDockingSpeed_mps, kDockingSpeed_mps}, glm::dvec2(speed_mps), share);
}

}  // namespace lander
