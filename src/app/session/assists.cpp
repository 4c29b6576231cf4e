#include "app/session/assists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/view/callouts.hpp"
#include "app/view/flight_view.hpp"
#include "app/view/lab_view.hpp"
#include "app/view/number_text.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/staging.hpp"

namespace lander {
namespace {

constexpr double kLowFuelHover_s = 30;  // enough to finish a landing that has begun, and no more
constexpr double kOpenPath_s = 20;      // how much is drawn of a path that meets no ground
constexpr double kLongestCue_s = 20;    // a longer countdown would only distract
constexpr double kUrgentCue_s = 3;      // from here it is amber
constexpr double kLeastClimb_mps = 0.1;
constexpr glm::vec4 kLandingPathColor(0.4F, 0.9F, 0.57F, 1);
constexpr glm::vec4 kOpenPathColor(0.43F, 0.78F, 1, 1);
constexpr glm::vec4 kGoldPlayerPathColor(1, 0.78F, 0.33F, 1);

void show_lights(FlightView& view) {
    const Scenario& scenario = *view.scene.scenario;
    const State& state = view.scene.state;
    const Handling handling(briefing_of(scenario), state);
    const bool low =
        !state.has_staged && !state.gear.has_landed && handling.delta_v_mps <= kLowFuelHover_s * handling.gravity_mps2;
    const double hover_s = handling.delta_v_mps > 0 && low ? handling.delta_v_mps / handling.gravity_mps2 : 0;
    if (low) view.lamps.push_back({fmt::format("LOW FUEL  {:.0f} s", hover_s), Tone::Caution});
    if (!view.scene.crashed && is_contact_lit(scenario, state)) {
        view.lamps.push_back({"CONTACT", Tone::Accent});
    }
    if (low && !view.summary) view.warning = Warning::LowFuel;
}

/// What would be wrong with this touchdown, worst first; empty for a landing.
std::string impact_faults(const Scenario& scenario, const State& impact) {
    std::vector<CrashReason> reasons = judge(scenario, impact).reasons;
    if (has_legs(scenario)) std::erase(reasons, CrashReason::OffPad);
    const auto has = [&](CrashReason reason) { return std::ranges::count(reasons, reason) > 0; };
    if (has(CrashReason::OffPad) || has(CrashReason::Hull)) return ", off pad";
    if (has(CrashReason::VerticalSpeed)) return ", too fast";
    if (has(CrashReason::HorizontalSpeed)) return ", drifting";
    return has(CrashReason::Tilt) ? ", tilted" : "";
}

/// Up to where a burn stops the descent, if it does. What comes after that is no help in landing.
std::span<const State> part_to_draw(const Forecast& ahead) {
    const std::vector<State>& states = ahead.states;
    auto last = std::adjacent_find(states.begin(), states.end(), [](const State& before, const State& after) {
        return before.velocity_mps.y < 0 && after.velocity_mps.y >= 0 && !has_ended(after);
    });
    if (last != states.end()) return {states.begin(), last + 2};
    // A distant impact that comes only because the tank runs dry is not worth drawing.
    const bool runs_dry = states.front().fuel_kg > 0 && states.back().fuel_kg <= 0;
    if (ahead.hits_ground() && (ahead.duration_s() < kOpenPath_s || !runs_dry)) return states;
    last = std::find_if(states.begin(), states.end(),
                        [&](const State& state) { return state.time_s > states.front().time_s + kOpenPath_s; });
    return {states.begin(), last};
}

void show_path(FlightView& view, const Forecast& ahead) {
    const Scenario& scenario = *view.scene.scenario;
    const std::span<const State> states = part_to_draw(ahead);
    const State& end = states.back();
    const bool hits = has_ended(end);
    const std::string faults = hits ? impact_faults(scenario, end) : "";
    const bool lands = hits && faults.empty();
    ScenePath path{{}, lands ? kLandingPathColor : kOpenPathColor, 2.4, true};
    if (!lands && !view.player.empty() && view.scene.livery == Livery::Gold) path.color = kGoldPlayerPathColor;
    for (const State& state : states) path.points_m.push_back(scene_position_m(scenario, state));
    const glm::dvec2 feet_m = path.points_m.back() - glm::dvec2(0, scenario.vehicle.center_height_m);
    if (hits) {
        view.marks.push_back({feet_m, fmt::format("{:.1f} m/s{}", std::abs(end.velocity_mps.y), faults),
                              lands ? Tone::Good : Tone::Caution, WorldMark::Shape::Cross});
    } else if (states.front().velocity_mps.y < 0 && end.velocity_mps.y >= 0) {
        view.marks.push_back({feet_m, fmt::format("stops {:.0f} m up", altitude_m(scenario, end)), Tone::Accent});
    } else if (states.front().velocity_mps.y > kLeastClimb_mps) {
        view.cue = {"CLIMBING", Tone::Accent};
    }
    view.scene.paths.push_back(std::move(path));
}

void show_burn_cue(FlightView& view, const Scenario& known, const Forecast& ahead) {
    const std::optional<State> last = last_chance_to_burn(known, ahead);
    if (!last || !has_fuel(view.scene.scenario->vehicle, view.scene.state)) return;
    const double wait_s = last->time_s - view.scene.state.time_s;
    if (wait_s > kLongestCue_s) return;
    if (wait_s <= 0) {
        view.cue = {"BURN NOW", Tone::Danger};
        view.warning = Warning::BurnNow;
        return;
    }
    const Tone tone = wait_s < kUrgentCue_s ? Tone::Caution : Tone::Plain;
    view.cue = {fmt::format("{} WITHIN {:.1f} s", view.command.throttle > 0 ? "BRAKE" : "BURN", wait_s), tone};
    view.marks.push_back({scene_position_m(*view.scene.scenario, *last), "", tone, WorldMark::Shape::Bar});
}

}  // namespace

Controls Assists::applied_to(Controls controls) const {
    controls.holds_rate = rate_hold;
    controls.levels_out = level_out;
    return controls;
}

void HelpUsed::note(const Assists& assists) {
    for (const AssistInfo& assist : kAssists) {
        if (assists.*assist.flag && assist.flag != &Assists::lights) note(lower_case(assist.label));
    }
}

void HelpUsed::note(const std::string& what) {
    if (std::ranges::count(assists_, what) == 0) assists_.push_back(what);
}

Aid HelpUsed::aid() const {
    if (had_autopilot_) return Aid::Autopilot;
    return assists_.empty() ? Aid::Unaided : Aid::Assisted;
}

std::string HelpUsed::explanation() const {
    if (had_autopilot_) return "An autopilot flew some of it, so it counts as the autopilot's.";
    return assists_.empty() ? "" : "Assisted by: " + joined(assists_, ", ") + ".";
}

void show_assists(FlightView& view, const Assists& assists) {
    if (assists.lights) show_lights(view);
    if (view.summary || !is_person(view.pilot)) return;
    if (assists.rate_hold || view.held_rate_mps) {
        const double rate_mps = view.held_rate_mps.value_or(view.known_state().velocity_mps.y);
        view.lamps.push_back({fmt::format("HOLD  {} m/s", signed_text(rate_mps, 1)), Tone::Good});
    }
    if (is_left_spinning(view.command)) {
        view.cue = {view.scene.state.body_rate_radps.z > 0 ? "SPINNING: TURN RIGHT" : "SPINNING: TURN LEFT",
                    Tone::Caution};
        return;
    }
    if (assists.level_out) view.lamps.push_back({"LEVEL OUT", Tone::Good});
    if (view.scene.state.on_start_pad || view.scene.state.gear.is_settling || view.scene.state.has_staged ||
        !(assists.path || assists.burn_cue))
        return;
    // The next seconds of an orbit tell nothing; the map and the readouts show all of it.
    if (is_near_orbital_speed(*view.scene.scenario, view.scene.state)) return;
    const Scenario known = with_announced_faults(*view.scene.scenario, view.scene.state.time_s);
    const Forecast ahead = forecast(known, view.known_state(), view.command, view.held_rate_mps);
    if (assists.path) show_path(view, ahead);
    if (assists.burn_cue) show_burn_cue(view, known, ahead);
}

}  // namespace lander
