#include "lander/analysis/report_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/flight_plots/flight_events.hpp"
#include "analysis/flight_report/flight_tables.hpp"
#include "analysis/logged_axes.hpp"
#include "analysis/pages/cells.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

using Row = TelemetryRow;

const Summary* summary_of(const StoredFlight& flight) {
    return flight.record && flight.record->summary ? &*flight.record->summary : nullptr;
}

std::optional<double> last_value(const StoredFlight& flight, TelemetryField field) {
    const Telemetry& log = flight.telemetry;
    return log.has_cell(field, log.rows.size() - 1) ? std::optional(log.rows.back().*field) : std::nullopt;
}

std::optional<double> last_tilt_deg(const StoredFlight& flight) {
    const Row& last = flight.telemetry.rows.back();
    if (!last_value(flight, &Row::angle_rad) || !last_value(flight, &Row::pitch_rad)) return std::nullopt;
    return degrees(std::acos(std::cos(last.angle_rad) * std::cos(last.pitch_rad)));
}

std::optional<double> fuel_used_kg(const StoredFlight& flight) {
    if (const Summary* summary = summary_of(flight)) return summary->fuel_used_kg;
    if (!flight.telemetry.has_cell(&Row::fuel_kg, 0) || !last_value(flight, &Row::fuel_kg) ||
        (flight.record && flight.record->scenario.vehicle.unlimited_fuel)) {
        return std::nullopt;
    }
    return flight.telemetry.rows.front().fuel_kg - flight.telemetry.rows.back().fuel_kg;
}

/// Only a flight on on/off thrusters has these counts.
std::optional<double> final_tally(const StoredFlight& flight, TelemetryField field) {
    const bool is_counted = has_group(flight.telemetry.column_set, ColumnSet::OnOff) && !flight.ends_early();
    return is_counted ? last_value(flight, field) : std::nullopt;
}

/// Summed over the six thrusters, each row's level held until the next. Pulses fall between rows, so they go by their
/// fuel.
std::optional<double> thruster_time_s(const StoredFlight& flight) {
    if (const std::optional<double> fuel_kg = final_tally(flight, &Row::rcs_fuel_kg); fuel_kg && flight.record) {
        const Vehicle& vehicle = flight.record->scenario.vehicle;
        return *fuel_kg * vehicle.rcs_exhaust_mps / vehicle.rcs_thrust_n;
    }
    if (flight.ends_early() || !rows_after_gaps(flight).empty()) return std::nullopt;
    const std::vector<Row>& rows = flight.telemetry.rows;
    double sum_s = 0;
    for (const TelemetryField field :
         {&Row::rcs_left, &Row::rcs_right, &Row::rcs_front, &Row::rcs_back, &Row::rcs_yaw_left, &Row::rcs_yaw_right}) {
        if (!flight.telemetry.has(field)) return std::nullopt;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            sum_s += rows[i - 1].*field * (rows[i].time_s - rows[i - 1].time_s);
        }
    }
    return sum_s;
}

/// Two rows, unless no flight has a plan to compare with.
void add_plan_rows(TextTable& table, std::span<const StoredFlight> flights) {
    std::vector<std::string> planned{"Optimal plan, same start (kg)"};
    std::vector<std::string> excess{"Fuel over that plan (%)"};
    bool has_plan = false;
    for (const StoredFlight& flight : flights) {
        const Summary* summary = summary_of(flight);
        const std::optional<FuelComparison> plan =
            summary != nullptr && flight.record ? compare_with_plan(flight.record->scenario, *summary) : std::nullopt;
        has_plan = has_plan || plan;
        planned.push_back(plan ? fmt::format("{:.1f}, to pad {}", plan->planned_kg, plan->pad) : kUnknownCell);
        excess.push_back(plan && plan->excess ? fixed_text(100 * *plan->excess, 1) : kUnknownCell);
    }
    if (has_plan) table.insert(table.end(), {planned, excess});
}

}  // namespace

std::string verdict_text(const StoredFlight& flight) {
    if (flight.record && flight.record->summary) {
        const Summary& summary = *flight.record->summary;
        const std::vector<std::string> reasons = reason_phrases(summary, flight.record->scenario.limits);
        return headline(summary) + (reasons.empty() ? "" : ": " + joined(reasons, "; "));
    }
    const std::optional<double> status = last_value(flight, &Row::status);
    if (status == static_cast<double>(FlightStatus::Landed)) return "Landed";
    if (status == static_cast<double>(FlightStatus::Crashed)) return "Crashed";
    if (status == static_cast<double>(FlightStatus::Docked)) return "Docked";
    if (status == static_cast<double>(FlightStatus::InOrbit)) return "In orbit";
    return status ? "The log ends in flight" : "The log does not say how the flight ended";
}

TextTable results_table(std::span<const StoredFlight> flights, std::span<const std::string> labels) {
    TextTable table{{"Result"}};
    table[0].insert(table[0].end(), labels.begin(), labels.end());
    using Stored = const StoredFlight&;
    const auto add = [&](const char* name, const std::function<std::string(Stored)>& cell) {
        table.push_back({name});
        for (Stored flight : flights) table.back().push_back(cell(flight));
    };
    if (flights.size() > 1) add("Verdict", verdict_text);
    add("Flown by", pilots_of);
    add("Score", [](Stored flight) {
        return summary_of(flight) != nullptr ? std::to_string(summary_of(flight)->score) : kUnknownCell;
    });
    // A log that was cut short does not end as the flight did.
    const auto add_final = [&](const char* name, double Summary::*recorded, const auto& logged) {
        add(name, [&](Stored flight) {
            const bool is_on_legs =
                summary_of(flight) != nullptr && summary_of(flight)->stroke_m;  // so its speeds are of first touch
            return fixed_text(flight.ends_early() || is_on_legs ? summary_of(flight)->*recorded : logged(flight), 2);
        });
    };
    add_final("Time (s)", &Summary::time_s, [](Stored flight) {
        return std::optional(flight.telemetry.rows.back().time_s - time_origin_s(flight.telemetry.rows));
    });
    add("Fuel used (kg)", [](Stored flight) { return fixed_text(fuel_used_kg(flight), 1); });
    add_plan_rows(table, flights);
    add("Thruster use (s at full level)", [](Stored flight) { return fixed_text(thruster_time_s(flight), 2); });
    if (std::ranges::any_of(flights,
                            [](Stored flight) { return final_tally(flight, &Row::rcs_firings).has_value(); })) {
        add("Thruster firings", [](Stored flight) { return fixed_text(final_tally(flight, &Row::rcs_firings), 0); });
        add("Thruster fuel (kg)", [](Stored flight) { return fixed_text(final_tally(flight, &Row::rcs_fuel_kg), 2); });
    }
    add_final("Final vy (m/s)", &Summary::vy_mps, [](Stored flight) { return last_value(flight, &Row::vy_mps); });
    add_final("Final vx (m/s)", &Summary::vx_mps, [](Stored flight) { return last_value(flight, &Row::vx_mps); });
    add_final("Final tilt (°)", &Summary::tilt_deg, last_tilt_deg);
    return table;
}

TextTable score_table(const FlightRecord& record) {
    TextTable table{{"Score", "Flown", "Points", "Of"}};
    if (!record.summary || !record.summary->succeeded()) return table;
    const Summary& summary = *record.summary;
    const Limits& limits = record.scenario.limits;
    if (summary.periapsis_m && summary.apoapsis_m) {
        const ScoreParts orbit =
            orbit_score_parts(record.scenario.goal, *summary.periapsis_m, *summary.apoapsis_m, summary.fuel_fraction);
        const ScoreParts most = orbit_score_parts({}, 1, 1, 1);
        table.push_back({"Periapsis", fixed_text(*summary.periapsis_m / 1000, 1) + " km", fixed_text(orbit.vertical, 0),
                         fixed_text(most.vertical, 0)});
        table.push_back({"Apoapsis", fixed_text(*summary.apoapsis_m / 1000, 1) + " km", fixed_text(orbit.horizontal, 0),
                         fixed_text(most.horizontal, 0)});
        table.push_back({"Fuel left", fixed_text(100 * summary.fuel_fraction, 1) + "%", fixed_text(orbit.fuel, 0),
                         fixed_text(most.fuel, 0)});
        return table;
    }
    const ScoreParts parts =
        summary.target_speed_mps
            ? docking_score_parts(record.scenario, *summary.target_speed_mps, summary.fuel_fraction)
            : score_parts(limits, {summary.vx_mps, summary.vy_mps}, summary.fuel_fraction);
    const ScoreParts best = score_parts(limits, {0, 0}, 1);
    const auto speed = [](double speed_mps, double limit_mps) {
        return fmt::format("{:.2f} of {:g} m/s", std::abs(speed_mps), limit_mps);
    };
    if (summary.target_speed_mps) {
        table.push_back({"Docking speed", speed(*summary.target_speed_mps, kDockingSpeed_mps),
                         fixed_text(parts.vertical + parts.horizontal, 0),
                         fixed_text(best.vertical + best.horizontal, 0)});
    } else {
        table.push_back({"Vertical speed", speed(summary.vy_mps, limits.vertical_mps), fixed_text(parts.vertical, 0),
                         fixed_text(best.vertical, 0)});
        table.push_back({"Horizontal speed", speed(summary.vx_mps, limits.horizontal_mps),
                         fixed_text(parts.horizontal, 0), fixed_text(best.horizontal, 0)});
    }
    table.push_back({"Fuel left", fixed_text(100 * summary.fuel_fraction, 1) + "%", fixed_text(parts.fuel, 0),
                     fixed_text(best.fuel, 0)});
    table.push_back({"Total, times the pad", fmt::format("{}x", summary.multiplier), std::to_string(summary.score),
                     std::to_string(best.total(summary.multiplier))});
    return table;
}

TextTable steps_table(const Telemetry& telemetry) {
    return telling_steps_table(watch_axes(telemetry), 0);
}

TextTable settings_table(const FlightRecord& record) {
    TextTable table{{"Setting", "Value", "Default"}};
    for (const ChangedSetting& change : changed_settings(record.scenario)) {
        table.push_back({change.setting.key, to_text(change.setting.value), to_text(change.usual)});
    }
    const std::size_t settings = table.size();
    for (const LoggedEvent& event : gain_events(record))
        table.push_back({fmt::format("gains from {:.2f} s", event.time_s), event.detail, ""});
    cut_short(table, settings + kMostListedRows);
    return table;
}

}  // namespace lander
