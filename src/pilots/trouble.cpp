#include "lander/pilots/trouble.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lander/pilots/handling.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/target.hpp"
#include "pilots/guidance/improviser.hpp"
#include "pilots/guidance/shared_rules.hpp"
#include "pilots/troubles.hpp"

namespace lander {
namespace {

using namespace troubles;

// clang-format off
constexpr auto kTroubleCodes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {kAfterFault, "fault"},
    {kOverpowered, "attitude"},
    {kLost, "navigation"},
    {kLittleFuel, "fuel"}, {kEmptyTank, "fuel"}, {kRunsDry, "fuel"},
    {kWeakEngine, "weak_engine"},
    {kStrongIdle, "strong_idle"},
    {kThrustersOff, "attitude"}, {kTumbling, "attitude"}, {kBadGains, "attitude"},
    {kFallingFast, "too_fast"},
    {kNearTerrain, "terrain"},
    {kNoWay, "no_path"},
    {kNoPad, "no_pad"}, {kNarrowPad, "no_pad"},
    {kOrbitalSpeed, "wrong_pilot"}, {kNoPadBelow, "wrong_pilot"}, {kHoldDoesNotSteer, "wrong_pilot"},
    {kNoAscent, "wrong_pilot"},
    {kNoTarget, "wrong_pilot"}, {kNoLaunch, "wrong_pilot"},
    {kNoThrottleLands, "throttle"}, {kFixedThrottle, "throttle"}, {kCoarsePulse, "throttle"},
    {kNoTime, "time"},
    {kOtherLander, "traffic"},
    {kStrayed, "strayed"},
});
// clang-format on

/// The PD law has a damping ratio of Kd / (2·√(Kp·I)). The pilots count on one near 1.
bool has_bad_gains(const Scenario& scenario) {
    constexpr double kLeastDampingRatio = 0.3;
    const PdGains& gains = scenario.attitude.gains;
    return scenario.attitude.model == AttitudeModel::Rcs && scenario.attitude.law == AttitudeLaw::Pd &&
           (gains.kp == 0 || gains.kd < kLeastDampingRatio * 2 * std::sqrt(gains.kp * scenario.vehicle.inertia_kgm2.z));
}

/// What was true of the flight, and is beyond what the built-in pilots allow for.
std::string what_was_amiss(const Scenario& scenario) {
    constexpr double kAllowedThrustError = 0.05;
    constexpr double kAssumedPositionNoise_m = 0.5;
    constexpr double kAssumedVelocityNoise_mps = 0.05;
    constexpr double kUsualDeadband_deg = 1;
    const Errors& errors = scenario.errors;
    if (scenario.attitude.law == AttitudeLaw::PhasePlane && scenario.attitude.gains.deadband_deg > kUsualDeadband_deg)
        return ", inside a wide deadband";
    if (!scenario.sensors.is_inertial() &&
        (errors.position_noise_m > kAssumedPositionNoise_m || errors.velocity_noise_mps > kAssumedVelocityNoise_mps))
        return ", on noisier sensors than it assumes";
    const double thrust_error = errors.thrust_scale * errors.exhaust_scale - 1;
    if (std::abs(thrust_error) > kAllowedThrustError) {
        return ", on an engine " + std::to_string(std::llround(100 * std::abs(thrust_error))) +
               (thrust_error < 0 ? "% weaker" : "% stronger") + " than stated";
    }
    return {};
}

/// At full thrust. What is left of a thruster must still be enough to turn with.
bool is_overpowered(const Scenario& scenario) {
    constexpr double kMostShare = 0.8;
    const Errors& errors = scenario.errors;
    const glm::dvec3 torque_nm =
        errors.disturbance_torque_nm + glm::cross(errors.thrust_offset_m, {0, scenario.vehicle.full_thrust_n(), 0});
    const glm::dvec3 share = glm::abs(torque_nm / scenario.vehicle.max_torque_nm());
    return can_steer(scenario) && std::max({share.x, share.y, share.z}) > kMostShare;
}

std::string in_tenths(double value) {
    const long long tenths = std::llround(10 * value);
    return std::to_string(tenths / 10) + (tenths % 10 != 0 ? "." + std::to_string(tenths % 10) : "");
}

/// Empty if the error is too small to have mattered.
std::string navigation_trouble(const Scenario& scenario, const State& end, const State& believed) {
    constexpr double kTellingShare = 0.25;  // of half the feet's span, and of the limit on speed
    const double off_m = glm::length(glm::dvec2(scenario.terrain->offset_m(end.position_m.x, believed.position_m.x),
                                                believed.position_m.y - end.position_m.y));
    const double off_mps = glm::length(believed.velocity_mps - end.velocity_mps);
    const double limit_mps = has_target(scenario) ? kDockingSpeed_mps : scenario.limits.horizontal_mps;
    if (off_m < kTellingShare * scenario.vehicle.foot_span_m / 2 && off_mps < kTellingShare * limit_mps) return {};
    return kLost + in_tenths(off_m) + " m and " + in_tenths(off_mps) + " m/s";
}

}  // namespace

std::string_view trouble_code(std::string_view trouble) {
    if (trouble.empty()) return {};
    for (const auto& [words, code] : kTroubleCodes) {
        if (trouble.find(words) != std::string_view::npos) return code;
    }
    return "other";
}

std::string_view trouble_code(const Summary& summary) {
    return summary.outcome == Outcome::PilotError ? name_of(Outcome::PilotError) : trouble_code(summary.pilot_trouble);
}

std::string unforeseen_trouble(const Scenario& scenario, const State& end, const Summary& summary) {
    const auto is_traffic = [](CrashReason why) {
        return why == CrashReason::Collision || why == CrashReason::PadTaken;
    };
    if (std::ranges::any_of(summary.reasons, is_traffic)) return kOtherLander;
    if (end.gear.has_landed && !end.has_staged && scenario.pilot.name != "apollo") return kNoAscent;
    if (!has_fuel(scenario.vehicle, end)) return kEmptyTank;
    if (summary.outcome == Outcome::Timeout) return std::string(kNoTime) + ": it was still on its way at the limit";
    if (!can_steer(scenario)) return cannot_steer_trouble();
    if (has_bad_gains(scenario)) return kBadGains;
    if (is_tumbling(scenario, end)) return kTumbling;
    return kStrayed + what_was_amiss(scenario);
}

std::string explained_trouble(const Scenario& scenario, const State& end, const State& believed, const Summary& summary,
                              std::string said) {
    std::string cause = is_overpowered(scenario) ? kOverpowered : navigation_trouble(scenario, end, believed);
    if (cause.empty()) {
        cause = said.empty() ? unforeseen_trouble(scenario, end, summary) : std::move(said);
    } else if (!said.empty()) {
        cause += "; " + said;
    }
    std::string faults;
    for (const FaultEvent& fault : fault_events_of(scenario)) {
        if (fault.time_s < end.time_s) faults += kAfterFault + in_tenths(fault.time_s) + " s (" + fault.words + "), ";
    }
    return faults + cause;
}

}  // namespace lander
