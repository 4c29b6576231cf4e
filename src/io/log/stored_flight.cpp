#include "lander/io/stored_flight.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "io/log/flight_fields.hpp"
#include "io/log/log_pair.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kRoundedTime_s = 0.006;  // a spreadsheet may have kept only two decimals

/// Without the record, the world is taken to be as wide as the range of x, and a wrap is a jump that vx cannot explain.
void derive_downrange(StoredFlight& flight) {
    std::vector<TelemetryRow>& rows = flight.telemetry.rows;
    const auto [left, right] =
        std::minmax_element(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.x_m < b.x_m; });
    const double width_m = flight.record ? flight.record->scenario.terrain->width_m() : right->x_m - left->x_m;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const double expected_m = (rows[i - 1].vx_mps + rows[i].vx_mps) / 2 * (rows[i].time_s - rows[i - 1].time_s);
        double surprise_m = rows[i].x_m - rows[i - 1].x_m - expected_m;
        if (std::abs(surprise_m) > width_m / 2) surprise_m = flight.record ? wrap_signed(surprise_m, width_m) : 0;
        rows[i].downrange_m = rows[i - 1].downrange_m + expected_m + surprise_m;
    }
}

/// Looks where the scenery was, then beside the log, in case the two were moved together.
std::shared_ptr<const SceneryMap> find_scenery(const SceneryOrigin& wanted, const Path& log, const Warn& warn) {
    std::string trouble = wanted.path.string() + ": it is gone, and is not beside the log";
    for (const Path& path : {wanted.path, log.parent_path() / wanted.path.filename()}) {
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
        try {
            std::shared_ptr<const SceneryMap> scenery = read_scenery(path);
            if (origin_of(scenery)->checksum == wanted.checksum) return scenery;
            trouble = path.string() + ": it has changed since the flight";
        } catch (const InputError& error) {
            trouble = error.what();
        }
    }
    if (warn) warn(trouble + "; the scenery will be made up");
    return nullptr;
}

}  // namespace

bool StoredFlight::starts_late() const {
    const double first_s = telemetry.rows.front().time_s;
    return record && record->summary && first_s > kRoundedTime_s && first_s <= record->summary->time_s;
}

bool StoredFlight::ends_early() const {
    return record && record->summary && telemetry.rows.back().time_s < record->summary->time_s - kRoundedTime_s;
}

StoredFlight load_flight(Path path, RecordNeed need, const Warn& warn) {
    if (path.extension() == ".json") path = log_of_record(path);
    StoredFlight flight;
    const auto note = [&](const std::string& message) {
        flight.notes.push_back(message);
        if (warn) warn(message);
    };
    flight.path = path;
    flight.telemetry = read_telemetry(path, note);
    try {
        flight.record = read_record(record_path(path));
    } catch (const InputError& error) {
        if (need == RecordNeed::Required) throw;
        note(std::string(error.what()) + "; left out: the terrain, the score and the settings");
    }
    if (!flight.telemetry.has(&TelemetryRow::downrange_m)) derive_downrange(flight);

    if (!flight.record) return flight;
    if (flight.record->scenery && need == RecordNeed::Required) {
        flight.record->scenario.scenery = find_scenery(*flight.record->scenery, path, warn);
    }
    const std::optional<Summary>& summary = flight.record->summary;
    const double last_s = flight.telemetry.rows.back().time_s;
    if (!summary) {
        note(path.string() + ": the flight was killed or is still going, so it has no verdict");
    } else if (std::abs(summary->time_s - last_s) > kRoundedTime_s) {
        note(fmt::format("{}: the log ends at {:g} s, but its record at {:g} s", path.string(), last_s,
                         summary->time_s));
    }
    if (flight.starts_late()) {
        note(fmt::format("{}: the log starts at {:g} s, and the result is that of the whole flight", path.string(),
                         flight.telemetry.rows.front().time_s));
    }
    return flight;
}

State state_of(const TelemetryRow& row, const Scenario& scenario) {
    State state = moment_of(row).state_as_read();
    // The log may have been edited.
    state.position_m.x = wrap_positive(state.position_m.x, scenario.terrain->width_m());
    state.fuel_kg = std::clamp(state.fuel_kg, 0.0, scenario.vehicle.fuel_kg);
    state.gear.stroke_m = glm::clamp(state.gear.stroke_m, 0.0, scenario.vehicle.center_height_m);
    if (const Faults& faults = scenario.faults;
        is_thruster_stuck(faults, state.time_s) && row.fuel_kg > 0 && row.status == 0)
        state.actuation.stuck_level = faults.stuck_level;
    if (row.status != static_cast<double>(FlightStatus::Flying)) {
        constexpr double kRoundedRange_m = 1.01 * kDockingRange_m;  // a spreadsheet may have dropped digits
        const bool is_at_target = has_target(scenario) && target_from(scenario, state).range_m() < kRoundedRange_m;
        state.contact = is_at_target ? Contact::Target : Contact::Foot;
        if (row.status == static_cast<double>(FlightStatus::InOrbit)) state.contact = Contact::Orbit;
    }
    return state;
}

Command command_of(const TelemetryRow& row) {
    return moment_of(row).command;
}

}  // namespace lander
