#include "lander/flight/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/log/flight_fields.hpp"
#include "lander/flight/flight.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

class RecordedPilot final : public Pilot {
public:
    RecordedPilot(std::span<const TimedCommand> commands, std::optional<std::int64_t> failing_tick)
        : commands_(commands), failing_tick_(failing_tick) {}

    std::string_view name() const override { return "replay"; }

    Command command(const State& seen) override {
        if (seen.tick == failing_tick_) throw PilotError("as recorded");
        for (; !commands_.empty() && commands_.front().tick <= seen.tick; commands_ = commands_.subspan(1)) {
            command_ = commands_.front().command;
            status_.phase = commands_.front().phase;
        }
        return command_;
    }

private:
    std::span<const TimedCommand> commands_;
    std::optional<std::int64_t> failing_tick_;
    Command command_;
};

std::optional<std::string> row_difference(const Telemetry& log, Rows rows, std::size_t index,
                                          const TelemetryRow& flown) {
    if (index >= rows.size()) {
        return fmt::format("row {} (t = {} s) is missing: the log ends before the flight does", index + 1,
                           flown.time_s);
    }
    const TelemetryRow& row = rows[index];
    for (const TelemetryColumn& column : telemetry_columns(log.column_set)) {
        if (row.*column.field == flown.*column.field || std::isnan(row.*column.field) || !log.has(column.field))
            continue;
        return fmt::format("row {} (t = {} s) differs: {} is {} in the log, and {} when flown again", index + 1,
                           row.time_s, column.name, row.*column.field, flown.*column.field);
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> first_difference(const StoredFlight& flight) {
    const std::string source = record_path(flight.path).string();
    if (!flight.record) throw InputError(source, "without this record the log cannot be verified");
    if (!flight.record->summary) {
        throw InputError(source, "the flight never ended, so its record has no commands to verify");
    }
    const FlightRecord& record = *flight.record;
    check_scenario(record.scenario, {{"world.terrain", {}, source}});

    const bool pilot_failed = record.summary->outcome == Outcome::PilotError;
    Flight again(
        record.scenario,
        std::make_unique<RecordedPilot>(record.commands, pilot_failed ? std::optional(record.ticks) : std::nullopt),
        {std::nullopt, record.log_hz, true, {}});
    // The other lander of a two-player game is not in the record, so what it did is taken on trust.
    const auto blames = [&](CrashReason reason) { return std::ranges::count(record.summary->reasons, reason) > 0; };
    if (blames(CrashReason::PadTaken) && record.summary->pad) again.close_pad(*record.summary->pad);
    const ExactRows logged(flight.telemetry);
    std::size_t checked = 0;
    while (!again.ended()) {
        again.tick();
        if (again.state().tick >= record.ticks && !pilot_failed) {
            blames(CrashReason::Collision) ? again.collide() : again.stop();
        }
        for (; checked < again.rows().size(); ++checked) {
            if (auto difference = row_difference(flight.telemetry, logged.rows(), checked, again.rows()[checked]))
                return difference;
        }
    }
    if (checked < flight.telemetry.rows.size()) {
        return fmt::format("row {} is extra: the flight has ended by then", checked + 1);
    }
    Summary summary = again.fly_to_end();
    summary.pilot_trouble = record.summary->pilot_trouble;
    if (to_json(summary) != to_json(*record.summary)) {
        return "the record's summary differs; flown again, it is " + to_json(summary);
    }
    return std::nullopt;
}

Scenario starting_from(Scenario scenario, const State& state) {
    if (needs_staged(scenario, state)) scenario = staged(scenario);
    if (scenario.ascent.is_flying) {
        scenario.ascent = {};
        scenario.contact = {};
    }
    scenario.pilot.abort_at_s.reset();
    if (has_target(scenario)) {
        scenario.target.ahead_m =
            scenario.terrain->offset_m(state.position_m.x, target_position_m(scenario, state.time_s).x);
    }
    scenario.start = start_at(scenario, state);
    scenario.faults = faults_from(scenario.faults, state.time_s);
    scenario.pilot.name = "manual";
    scenario.limits.time_s.reset();
    return scenario;
}

}  // namespace lander
