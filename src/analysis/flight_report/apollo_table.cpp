// The plan is that of NASA TN D-6846. What was flown is from the mission report and the computer's telemetry.
#include "analysis/flight_report/apollo_table.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/flight_plots/flight_plots.hpp"
#include "analysis/pages/cells.hpp"

namespace lander {
namespace {

using RowPlace = Rows::iterator;

constexpr double kLowGate_m = 156;

auto is_in_phase(const PlottedFlight& flight, std::string_view name) {
    const std::span<const std::string> names = flight.base().phase_names;
    return [code = static_cast<double>(std::ranges::find(names, name) - names.begin())](const TelemetryRow& row) {
        return row.phase == code;
    };
}

void add_descent(TextTable& table, const PlottedFlight& flight) {
    constexpr double kLeastOrbital_mps = 1500;
    const Rows rows = flight.base().rows;
    const auto after = [&](RowPlace from, const auto& holds) { return std::find_if(from, rows.end(), holds); };
    const auto is_braking = is_in_phase(flight, "P63");
    const auto ignition =
        after(rows.begin(), [&](const TelemetryRow& row) { return is_braking(row) && row.throttle_command > 0; });
    if (ignition == rows.end() || std::abs(ignition->vx_mps) < kLeastOrbital_mps) return;
    const auto add = [&](const std::string& event, RowPlace at, const std::array<const char*, 3>& plan,
                         const std::array<const char*, 3>& flown) {
        if (at == rows.end()) return;
        table.push_back({event + ": time (s)", fixed_text(at->time_s - ignition->time_s, 0), plan[0], flown[0]});
        table.push_back({event + ": y (m)", fixed_text(at->y_m - flight.scenario()->vehicle.center_height_m, 0),
                         plan[1], flown[1]});
        table.push_back(
            {event + ": speed (m/s)", fixed_text(std::hypot(at->vx_mps, at->vy_mps), 0), plan[2], flown[2]});
    };
    const auto full = after(ignition, [](const TelemetryRow& row) { return row.throttle_command == 1; });
    add("Throttle recovery", after(full, [](const TelemetryRow& row) { return row.throttle_command < 1; }),
        {"384", "7510", "444"}, {"386", "7006", "435"});
    const auto high_gate = after(ignition, is_in_phase(flight, "P64"));
    add("High gate", high_gate, {"506", "2291", "154"}, {"506", "2173", "160"});
    const auto low_gate = after(high_gate, [](const TelemetryRow& row) { return row.altitude_m < kLowGate_m; });
    add("Low gate", low_gate, {"606", "156", "17"}, {"610", "156", "19"});
    const auto touchdown =
        after(low_gate, [](const TelemetryRow& row) { return row.throttle_command == 0 || row.status != 0; });
    if (touchdown == rows.end() || touchdown->altitude_m > flight.scenario()->vehicle.center_height_m) return;
    table.push_back({"Touchdown: time (s)", fixed_text(touchdown->time_s - ignition->time_s, 0), "714", "755"});
    table.push_back({"Descent fuel (kg)", fixed_text(ignition->fuel_kg - touchdown->fuel_kg, 0), "7594", "7777"});
}

void add_ascent(TextTable& table, const PlottedFlight& flight) {
    const Rows rows = flight.base().rows;
    const auto is_ascending = is_in_phase(flight, "P12");
    const auto lift_off = std::ranges::find_if(
        rows, [&](const TelemetryRow& row) { return is_ascending(row) && row.throttle_command > 0; });
    if (lift_off == rows.end() || std::hypot(lift_off->vx_mps, lift_off->vy_mps) > 1) return;
    const auto cutoff =
        std::find_if(lift_off, rows.end(), [](const TelemetryRow& row) { return row.throttle_command == 0; });
    if (cutoff == rows.end()) return;
    const Apsides orbit = apsides_at(flight, static_cast<std::size_t>(cutoff - rows.begin())).value_or(Apsides());
    table.push_back({"Ascent burn (s)", fixed_text(cutoff->time_s - lift_off->time_s, 1), "", "434.9"});
    table.push_back({"Periapsis (km)", fixed_text(orbit.periapsis_m / 1000, 1), "", "17.6"});
    table.push_back({"Apoapsis (km)", fixed_text(orbit.apoapsis_m.value_or(0) / 1000, 1), "", "87.6"});
    table.push_back({"Ascent fuel (kg)", fixed_text(lift_off->fuel_kg - cutoff->fuel_kg, 0), "", "2199"});
}

}  // namespace

TextTable apollo_table(const PlottedFlight& flight) {
    constexpr double kMoonRadius_m = 1'738'000;
    TextTable table{{"Beside Apollo 11", "This flight", "Its plan", "As flown"}};
    using Log = TelemetryRow;
    if (!flight.is_on_round_world() || std::abs(flight.scenario()->world.radius_m / kMoonRadius_m - 1) > 0.01 ||
        !flight.has({&Log::phase, &Log::throttle_command, &Log::altitude_m, &Log::y_m, &Log::vx_mps, &Log::vy_mps,
                     &Log::fuel_kg}))
        return table;
    add_descent(table, flight);
    add_ascent(table, flight);
    return table;
}

}  // namespace lander
