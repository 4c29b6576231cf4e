#include "lander/sim/ending.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

void score_docking(const Scenario& scenario, const State& state, Summary& summary) {
    const double speed_mps = target_from(scenario, state).speed_mps();
    summary.target_speed_mps = speed_mps;
    if (!summary.reasons.empty()) return;
    summary.outcome = Outcome::Docked;
    summary.multiplier = 1;
    summary.score = docking_score_parts(scenario, speed_mps, summary.fuel_fraction).total(1);
}

void score_landing(const Scenario& scenario, Summary& summary) {
    if (summary.pad) summary.multiplier = scenario.terrain->pad(*summary.pad).multiplier;
    if (!summary.reasons.empty()) return;
    summary.outcome = Outcome::Landed;
    summary.multiplier = std::max(summary.multiplier, 1);  // legs need no pad
    summary.score =
        score_parts(scenario.limits, {summary.vx_mps, summary.vy_mps}, summary.fuel_fraction).total(summary.multiplier);
}

void score_orbit(const Scenario& scenario, const State& state, Summary& summary) {
    const OrbitHeights orbit = orbit_heights(scenario.world, state);
    summary.periapsis_m = orbit.periapsis_m;
    summary.apoapsis_m = orbit.apoapsis_m;
    if (!summary.reasons.empty()) return;
    summary.outcome = Outcome::InOrbit;
    if (!scenario.goal.periapsis_m) return;
    summary.multiplier = 1;
    summary.score =
        orbit_score_parts(scenario.goal, orbit.periapsis_m, orbit.apoapsis_m.value_or(0), summary.fuel_fraction)
            .total(1);
}

}  // namespace

std::optional<int> pad_of_ending(const Terrain& terrain, const Summary& summary, std::optional<int> aimed_for) {
    const std::vector<Pad>& pads = terrain.pads();
    for (const std::optional<int>& known : {summary.pad, aimed_for}) {
        if (known && *known >= 0 && *known < std::ssize(pads)) return known;
    }
    if (pads.empty()) return std::nullopt;
    const auto nearest = std::ranges::min_element(
        pads, {}, [&](const Pad& pad) { return std::abs(terrain.offset_m(summary.x_m, pad.center_m())); });
    return static_cast<int>(nearest - pads.begin());
}

Summary judge_flight(const Scenario& scenario, const State& state, Outcome otherwise, const Interference& other) {
    if (needs_staged(scenario, state)) return judge_flight(staged(scenario), state, otherwise, other);
    const Verdict verdict = has_ended(state) ? judge(scenario, state) : Verdict{};
    Summary summary;
    summary.reasons = verdict.reasons;
    if (other.has_collided) summary.reasons.push_back(CrashReason::Collision);
    if (verdict.pad && verdict.pad == other.taken_pad) summary.reasons.push_back(CrashReason::PadTaken);
    summary.outcome = summary.reasons.empty() ? otherwise : Outcome::Crashed;
    summary.time_s = state.time_s;
    summary.x_m = state.position_m.x;
    const Gear& gear = state.gear;
    summary.vx_mps = gear.is_settling ? gear.touch_mps.x : state.velocity_mps.x;
    summary.vy_mps = gear.is_settling ? gear.touch_mps.y : state.velocity_mps.y;
    if (gear.is_settling) summary.stroke_m = std::max(gear.stroke_m[0], gear.stroke_m[1]);
    summary.tilt_deg = degrees(tilt_rad(state.attitude));
    summary.pad = verdict.pad;
    summary.fuel_used_kg = state.fuel_used_kg;
    summary.fuel_fraction = state.fuel_kg / scenario.vehicle.fuel_kg;
    if (has_met_target(state)) {
        score_docking(scenario, state, summary);
    } else if (state.contact == Contact::Orbit) {
        score_orbit(scenario, state, summary);
    } else if (has_ended(state)) {
        score_landing(scenario, summary);
    }
    const bool has_skipped_landing = state.has_staged && !gear.has_landed && summary.outcome != Outcome::Landed;
    if (has_skipped_landing) summary.score = 0;
    compare_with_goal(scenario, summary);
    return summary;
}

Summary summarize(const Scenario& scenario, const State& state, Outcome otherwise) {
    return judge_flight(scenario, state, otherwise, {});
}

}  // namespace lander
