#include "app/session/playback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "app/view/words.hpp"
#include "io/log/flight_fields.hpp"
#include "lander/flight/replay.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/tick.hpp"

namespace lander {

Phase phase_in(const TelemetryRow& row) {
    return static_cast<Phase>(std::clamp(row.phase, 0.0, kPhaseNames.size() - 1.0));
}

Playback::Playback(StoredFlight flight) : flight_(std::move(flight)), record_(flight_.record.value_or(FlightRecord{})) {
    constexpr double kFurthest_m = 1e11;  // beyond any flight, so only a damaged log is refused
    for (const TelemetryField field : {&TelemetryRow::x_m, &TelemetryRow::y_m}) {
        if (!flight_.telemetry.has(field)) {
            throw InputError(flight_.path.string(), fmt::format("a replay needs the {} column", name_of(field)));
        }
    }
    const std::vector<TelemetryRow>& rows = flight_.telemetry.rows;
    first_staged_row_ = static_cast<std::size_t>(std::ranges::find(rows, 1, &TelemetryRow::staged) - rows.begin());
    if (scenario().ascent.is_fitted()) staged_ = std::make_shared<const Scenario>(staged(scenario()));
    for (std::size_t row = 0; row < flight_.telemetry.rows.size(); ++row) {
        if (std::max(std::abs(flight_.unwrapped_x_m(row)), std::abs(flight_.telemetry.rows[row].y_m)) > kFurthest_m) {
            throw InputError(flight_.path.string(), fmt::format("row {} is too far from the Moon to draw", row + 1));
        }
        trail_.add(scenario(), state_in(row));
    }
}

State Playback::state_in(std::size_t row) const {
    State state = state_of(flight_.telemetry.rows[row], scenario_in(row));
    // The log may not begin where the scenario does.
    state.downrange_m = flight_.unwrapped_x_m(row) - wrap_positive(scenario().start.x_m, scenario().terrain->width_m());
    return state;
}

LabFigures Playback::lab_figures_in(std::size_t row) const {
    constexpr std::string_view kSignalPrefix = "pilot_";
    const Telemetry& log = flight_.telemetry;
    const Moment moment = moment_of(log.rows[row]);
    LabFigures lab{std::nullopt, moment.tally, {}};
    const std::array estimates{&TelemetryRow::nav_x_m, &TelemetryRow::nav_y_m, &TelemetryRow::nav_vx_mps,
                               &TelemetryRow::nav_vy_mps, &TelemetryRow::nav_angle_rad};
    if (has_group(log.column_set, ColumnSet::Inertial) &&
        std::ranges::all_of(estimates, std::bind_front(&Telemetry::has, &log)))
        lab.navigation = moment.navigation;
    for (const ExtraColumn& column : log.extras) {
        if (column.name.starts_with(kSignalPrefix))
            lab.signals.emplace_back(column.name.substr(kSignalPrefix.size()), column.values[row]);
    }
    return lab;
}

PdGains Playback::gains_at(double time_s) const {
    PdGains gains = scenario().attitude.gains;
    for (const TimedCommand& timed : record_.commands) {
        if (static_cast<double>(timed.tick) * scenario().world.step_s > time_s) break;
        if (!is_left_spinning(timed.command))
            gains = sanitized(timed.command).gains.value_or(scenario().attitude.gains);
    }
    return gains;
}

Takeover Playback::takeover_at(double time_s) const {
    const FlightView now = view_at(time_s);
    Takeover takeover{starting_from(*now.scene.scenario, now.scene.state), now.command};
    if (!now.scene.state.has_staged) takeover.scenario.attitude.gains = gains_at(time_s);
    takeover.command.desired = to_angles(now.scene.state.attitude);
    return takeover;
}

FlightView Playback::view_at(double time_s) const {
    const std::vector<TelemetryRow>& rows = flight_.telemetry.rows;
    const std::size_t index = row_at(rows, time_s);
    const TelemetryRow& row = rows[index];
    const bool is_over = index + 1 == rows.size();

    FlightView view;
    Scene& scene = view.scene;
    scene.scenario = &scenario_in(index);
    scene.state = state_in(index);
    if (!is_over && time_s > row.time_s) {
        // A row's thrust acts from its own time on.
        State next = state_in(index + 1);
        next.actuation = scene.state.actuation;
        next.contact = Contact::None;
        scene.state = blend(scene.state, next, (time_s - row.time_s) / (next.time_s - row.time_s));
    }
    const std::span<const TrailPoint> trail = trail_.points();
    scene.trail = {trail.begin(), std::find_if(trail.begin(), trail.end(),
                                               [&](const TrailPoint& point) { return point.time_s > time_s; })};
    const std::optional<int> final_pad = record_.summary ? record_.summary->pad : std::nullopt;
    scene.target_pad = final_pad && *final_pad < std::ssize(scenario().terrain->pads())
                           ? final_pad
                           : likely_pad(*scene.scenario, scene.state);
    if (scene.scenario->ascent.is_flying && first_staged_row_ > 0)
        scene.leave_behind(scenario(), state_in(first_staged_row_ - 1));
    if (is_over) {
        view.summary = record_.summary;
        scene.since_contact_s = time_s - row.time_s;
        scene.state.gear.is_settling = has_legs(*scene.scenario) && has_ended_on_ground(scene.state);
        scene.cutoff_thrust_n = rows[index > 0 ? index - 1 : 0].thrust_n;
    }
    view.pilot = scenario().pilot.name;
    for (const Handover& handover : record_.pilots) {
        if (static_cast<double>(handover.tick) * scenario().world.step_s <= time_s) view.pilot = handover.pilot;
    }
    const bool is_own_phase = row.phase >= kPhaseNames.size() && row.phase < static_cast<double>(record_.phases.size());
    view.phase = is_own_phase ? record_.phases[static_cast<std::size_t>(row.phase)] : phase_words(phase_in(row));
    view.command = command_of(row);
    show_lab(view, state_in(index), lab_figures_in(index));
    if (is_over) ending_.show_in(view, row.status == static_cast<double>(FlightStatus::Crashed));
    return view;
}

}  // namespace lander
