#include "lander/sim/verdict.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/contact.hpp"
#include "lander/sim/legs.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kTouching_m = 1e-3;  // a foot further above the pad than this has struck something else

// The classic game's score: fuel earns or loses points either side of half a tank, and each speed earns more the
// further it is under its limit.
constexpr double kFuelPoints = 40000;
constexpr double kEvenFuelFraction = 0.5;
constexpr double kSpeedPoints = 30000;

double closeness_points(double error, double limit) {
    return kSpeedPoints * square(std::max(1 - std::abs(error) / limit, 0.0));
}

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
        case CrashReason::Stroke: return "stroke";
        case CrashReason::DockingAngle: return "docking_angle";
    }
    return {};
}

Verdict judge(const Scenario& scenario, const State& state) {
    if (needs_staged(scenario, state)) return judge(staged(scenario), state);
    Verdict verdict;
    const auto note = [&](bool applies, CrashReason reason) {
        if (applies) verdict.reasons.push_back(reason);
    };
    if (state.contact == Contact::Orbit) return verdict;
    if (has_met_target(state)) {
        note(!(target_from(scenario, state).speed_mps() < kDockingSpeed_mps), CrashReason::DockingSpeed);
        note(scenario.target.port && hatch_error_rad(scenario, state) > radians(kDockingAngle_deg),
             CrashReason::DockingAngle);
        return verdict;
    }
    const auto [left, right] = feet_m(scenario.vehicle, pose_of(state));
    verdict.pad = scenario.terrain->pad_under(left.x, right.x);
    if (state.gear.is_settling) {
        note(has_bottomed(scenario, state), CrashReason::Stroke);
        note(topples_out_of_plane(scenario.vehicle, state) ||
                 tilt_rad(state.attitude) > tipping_angle_rad(scenario.vehicle),
             CrashReason::Tilt);
        note(state.contact == Contact::Hull, CrashReason::Hull);
        return verdict;
    }
    // A foot can strike the cliff beside a pad while both are still over it.
    if (verdict.pad && state.contact == Contact::Foot &&
        std::min(left.y, right.y) > scenario.terrain->pad(*verdict.pad).y_m + kTouching_m) {
        verdict.pad.reset();
    }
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
    return {kFuelPoints * (fuel_fraction - kEvenFuelFraction), closeness_points(touchdown_mps.y, limits.vertical_mps),
            closeness_points(touchdown_mps.x, limits.horizontal_mps)};
}

ScoreParts orbit_score_parts(const OrbitGoal& goal, double periapsis_m, double apoapsis_m, double fuel_fraction) {
    const double low_m = goal.periapsis_m.value_or(periapsis_m);
    const double high_m = goal.apoapsis_m.value_or(low_m);
    return {kFuelPoints * fuel_fraction, closeness_points(periapsis_m - low_m, low_m),
            closeness_points(apoapsis_m - high_m, high_m)};
}

ScoreParts docking_score_parts(const Scenario& scenario, double speed_mps, double fuel_fraction) {
    constexpr double kLeftAfterAscent = 0.1;
    const double given = scenario.ascent.is_fitted() ? kLeftAfterAscent : scenario.start.fuel_fraction;
    const double share = given > 0 ? fuel_fraction / given : 1;
    return score_parts({kDockingSpeed_mps, kDockingSpeed_mps}, glm::dvec2(speed_mps), share);
}

}  // namespace lander
