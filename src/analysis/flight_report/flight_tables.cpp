#include "analysis/flight_report/flight_tables.hpp"

#include <algorithm>

#include "analysis/flight_plots/flight_plots.hpp"
#include "analysis/logged_axes.hpp"
#include "analysis/pages/cells.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/legs.hpp"

namespace lander {
namespace {

/// How far from its centre the lander still has both feet on it.
double room_on_pad_m(const PlottedFlight& flight, const LandingSite& site) {
    return std::max(0.0, (site.pad.width_m() - flight.scenario()->vehicle.foot_span_m) / 2);
}

/// What this flight had, or gave up, that the plan did not.
std::vector<std::string> savings_on_plan(const PlottedFlight& flight, const Scenario& scenario,
                                         const Summary& summary) {
    constexpr double kNotablyHarder_mps = 0.1;
    constexpr double kNearEdge = 0.85;
    const Rows rows = flight.base().rows;
    const PilotSettings& pilot = scenario.pilot;
    std::vector<std::string> savings;
    if (std::ranges::any_of(rows, [](const TelemetryRow& row) { return row.afterburner > 0; }))
        savings.emplace_back("used the afterburner");
    if (scenario.errors.exhaust_scale > 1 || scenario.errors.thrust_scale > 1)
        savings.emplace_back("had a better engine than its briefing says");
    if (std::ranges::any_of(rows, [&](const TelemetryRow& row) { return row.throttle > 1 - pilot.thrust_margin / 2; }))
        savings.emplace_back("used the thrust that the plan holds back");
    if (const double speed_mps = std::hypot(summary.vx_mps, summary.vy_mps);
        speed_mps > pilot.touchdown_mps + kNotablyHarder_mps) {
        savings.push_back(fmt::format("touched down at {:.1f} m/s", speed_mps));
    }
    if (const std::optional<LandingSite>& site = flight.site();
        site && !site->is_endless && std::abs(site->miss_m) > kNearEdge * room_on_pad_m(flight, *site)) {
        savings.emplace_back("came down near the pad's edge");
    }
    if (pilot.glide_slope_deg > 0 || pilot.vertical_from_m > 0 || pilot.clearance_m > 0)
        savings.emplace_back("may not have kept to the plan's path constraints");
    return savings;
}

void add_pad_row(TextTable& table, const PlottedFlight& flight, const std::string& result) {
    const std::optional<LandingSite>& site = flight.site();
    if (!site || site->is_endless) return table.push_back({"Both feet on a pad", "", "", result});
    table.push_back({fmt::format("Miss from pad {} (m)", site->number), fixed_text(std::abs(site->miss_m), 2),
                     fixed_text(room_on_pad_m(flight, *site), 2), result});
}

}  // namespace

std::string pilots_of(const StoredFlight& flight) {
    if (!flight.record) return kUnknownCell;
    std::vector<std::string> names;
    for (const Handover& handover : flight.record->pilots) {
        const std::string& name = handover.program.empty() ? handover.pilot : handover.program;
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    return names.empty() ? flight.record->scenario.pilot.name : joined(names, ", ");
}

std::string about_text(const PlottedFlight& flight) {
    std::string rows = fmt::format("{} rows", flight.last_row() + 1);
    const std::optional<FlightRecord>& record = flight.stored().record;
    if (!record) return rows;
    const std::string coasts = record->coast_row_period_s
                                   ? fmt::format(", and one every {:g} s in long coasts", *record->coast_row_period_s)
                                   : "";
    return fmt::format("Started {} · terrain {} · vehicle {} · {} at {:g} Hz{}", record->started_utc,
                       record->scenario.world.terrain, vehicle_text(record->scenario), rows, record->log_hz, coasts);
}

std::string fuel_under_plan_text(const PlottedFlight& flight) {
    constexpr double kLeastShown = 0.0005;  // the table has one decimal of a percent
    const Summary* summary = flight.summary();
    if (summary == nullptr || summary->outcome != Outcome::Landed) return {};
    const Scenario& scenario = *flight.scenario();
    const std::optional<FuelComparison> plan = compare_with_plan(scenario, *summary);
    if (!plan || !(plan->excess.value_or(0) <= -kLeastShown)) return {};
    const std::vector<std::string> savings = savings_on_plan(flight, scenario, *summary);
    return fmt::format(
        "It used less fuel than the optimal plan, which is the least only with its margins: it holds back up to {:g}% "
        "of the thrust, keeps clear of the ground, and comes down upright at {:g} m/s, away from the pad's edges. {}",
        100 * scenario.pilot.thrust_margin, scenario.pilot.touchdown_mps,
        savings.empty() ? "A pilot that corrects as it flies can spend some of those margins."
                        : "This flight " + joined(savings, "; it ") + ".");
}

TextTable telling_steps_table(std::span<const AxisWatch> axes, double origin_s) {
    TextTable table{{"Attitude step", "At (s)", "Size (°)", "Rise, 10–90% (s)", "Overshoot (%)", "Settling, 2% (s)"}};
    for (const AttitudeStep& step : steps_in_order(axes, &AxisWatch::telling_steps)) {
        table.push_back({std::string(step.axis), fixed_text(step.time_s - origin_s, 2),
                         fixed_text(degrees(step.size_rad), 1), fixed_text(step.metrics.rise_s, 2, "not reached"),
                         fixed_text(100 * step.metrics.overshoot, 1),
                         fixed_text(step.metrics.settling_s, 2, "not settled")});
    }
    cut_short(table, kMostListedRows);
    return table;
}

TextTable tracking_table(std::span<const AxisWatch> axes, double origin_s) {
    TextTable table{{"Tracking error", "Root mean square (°)", "Largest (°)", "At (s)"}};
    for (const AxisWatch& axis : axes) {
        if (!axis.is_guided()) continue;
        const TrackingError error = axis.tracking();
        table.push_back({std::string(axis.axis()), fixed_text(degrees(error.rms_rad), 2),
                         fixed_text(degrees(error.largest_rad), 2), fixed_text(error.largest_at_s - origin_s, 2)});
    }
    return table;
}

TextTable orbit_table(const PlottedFlight& flight) {
    TextTable table{{"Orbit", "Periapsis (km)", "Apoapsis (km)"}};
    for (const auto& [when, row] : {std::pair{"At the start", std::size_t{0}}, {"At the end", flight.last_row()}}) {
        const std::optional<Apsides> orbit = apsides_at(flight, row);
        if (!orbit || orbit->periapsis_m < -std::abs(flight.base().rows[row].y_m)) continue;
        table.push_back({when, fixed_text(orbit->periapsis_m / 1000, 2),
                         orbit->apoapsis_m ? fixed_text(*orbit->apoapsis_m / 1000, 2) : "none: it escapes"});
    }
    return table;
}

TextTable limits_table(const PlottedFlight& flight) {
    TextTable table{{"At contact", "Flown", "Limit", ""}};
    const Summary* summary = flight.summary();
    if (summary == nullptr) return table;
    const auto is_broken = [&](CrashReason reason) { return std::ranges::count(summary->reasons, reason) > 0; };
    const auto result = [&](CrashReason reason) { return is_broken(reason) ? "over" : "kept"; };
    const auto add = [&](const char* name, double flown, double limit, CrashReason reason) {
        table.push_back({name, fixed_text(std::abs(flown), 2), fmt::format("{:g}", limit), result(reason)});
    };
    if (summary->target_speed_mps)
        add("Relative speed (m/s)", *summary->target_speed_mps, kDockingSpeed_mps, CrashReason::DockingSpeed);
    if (summary->target_speed_mps && flight.scenario()->target.port)
        table.push_back(
            {"Hatch from the port (°)", "", fmt::format("{:g}", kDockingAngle_deg), result(CrashReason::DockingAngle)});
    // To hit the other lander is no touchdown, and is not judged as one.
    if (!flight.has_come_down() || is_broken(CrashReason::Collision)) return table;
    if (summary->stroke_m) {
        add("Stroke (m)", *summary->stroke_m, std::round(1000 * Strut(*flight.scenario()).stroke_m) / 1000,
            CrashReason::Stroke);
        add("Tilt (°)", summary->tilt_deg, std::round(degrees(tipping_angle_rad(flight.scenario()->vehicle))),
            CrashReason::Tilt);
        table.push_back({"Hull clear of the ground", "", "", is_broken(CrashReason::Hull) ? "hit" : "kept"});
        return table;
    }
    const Limits& limits = flight.scenario()->limits;
    add("Vertical speed (m/s)", summary->vy_mps, limits.vertical_mps, CrashReason::VerticalSpeed);
    add("Horizontal speed (m/s)", summary->vx_mps, limits.horizontal_mps, CrashReason::HorizontalSpeed);
    add("Tilt (°)", summary->tilt_deg, limits.tilt_deg, CrashReason::Tilt);
    add_pad_row(table, flight, summary->pad ? "kept" : "off");
    table.push_back({"Hull clear of the ground", "", "", is_broken(CrashReason::Hull) ? "hit" : "kept"});
    return table;
}

TextTable events_table(std::span<const LoggedEvent> events) {
    TextTable table{{"Time (s)", "Event", ""}};
    for (const LoggedEvent& event : events)
        table.push_back({fixed_text(event.time_s, 2), std::string(event.kind), event.detail});
    return table;
}

}  // namespace lander
