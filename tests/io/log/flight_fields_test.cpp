#include "io/log/flight_fields.hpp"

#include <glm/geometric.hpp>

#include <bit>

#include "lander/flight/replay.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/stored_flight.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// With a different value in every stored field.
Moment busy_moment(const Scenario& scenario) {
    Moment moment;
    double value = 1;
    for (const FlightField& field : flight_fields()) {
        if (field.source.set != nullptr) field.source.set(moment, (value += 1) / 64);
    }
    Moment busy = moment_of(scenario, moment.state_as_read());
    busy.command = moment.command;
    busy.command.afterburner = busy.state.actuation.afterburner;
    return busy;
}

/// Every stored field that is `carried` must have come through.
void check_fields(const Moment& before, const Moment& after,
                  const std::function<bool(const FlightField&)>& is_carried) {
    for (const FlightField& field : flight_fields()) {
        if (field.source.set == nullptr || !is_carried(field)) continue;
        CAPTURE(field.name);
        CHECK_THAT(field.source.get(after), within(1e-12, field.source.get(before)));
    }
}

}  // namespace

TEST_CASE("every member of a State has a line in the table of fields", "[io]") {
    // Bytes of 1 make every member, of any kind, something other than its default.
    std::array<char, sizeof(State)> ones{};
    ones.fill(1);
    const Scenario scenario;
    Moment full{&scenario, std::bit_cast<State>(ones)};
    full.state.tick = 7;
    full.state.actuation.stuck_level = 0;  // the scenario and the time give it
    Moment copy;
    for (const FlightField& field : flight_fields()) {
        if (field.source.set != nullptr) field.source.set(copy, field.source.get(full));
    }
    // These need none. The angles stand for the first, and the status for the second. The others last one tick.
    copy.state.attitude = full.state.attitude;
    copy.state.contact = full.state.contact;
    copy.state.actuation.ideal_turn_radps = full.state.actuation.ideal_turn_radps;
    copy.state.actuation.turning_flow_kgps = full.state.actuation.turning_flow_kgps;
    copy.state.actuation.memory = full.state.actuation.memory;  // a flight that starts from here winds it up afresh
    copy.state.actuation.stages = full.state.actuation.stages;
    CHECK(copy.state == full.state);
}

TEST_CASE("a state comes back from a row, an observation and a new start", "[io]") {
    const Scenario scenario = shipped("rendezvous");
    const Moment sent = busy_moment(scenario);
    const auto is_on = [](const FlightField& field) { return has_group(ColumnSet::WithTarget, field.group); };

    const TelemetryRow row =
        make_row(scenario, sent.state, sent.command, sent.state.actuation, Phase::Burn, FlightStatus::Flying);
    Moment logged = moment_of(scenario, state_of(row, scenario));
    logged.command = command_of(row);
    CHECK(logged.command == sent.command);
    check_fields(sent, logged, [&](const FlightField& field) { return field.column != nullptr && is_on(field); });

    const Moment observed = moment_of(scenario, parse_observation(observation_line(scenario, sent.state)));
    check_fields(sent, observed, [&](const FlightField& field) { return field.source.told_place > 0 && is_on(field); });

    const Moment restarted = moment_of(scenario, initial_state(starting_from(scenario, sent.state)));
    check_fields(sent, restarted, [](const FlightField& field) { return field.source.start != nullptr; });
}

TEST_CASE("an observation has the members of release 0.1, in its order and form", "[io]") {
    const Scenario scenario = scenario_of({"world.terrain=flat", "start.vy_mps=-0.25"});
    CHECK(
        observation_line(scenario, initial_state(scenario))
            .starts_with(
                R"({"tick":0,"time_s":0,"x_m":500,"y_m":505,"vx_mps":10,"vy_mps":-0.25,"altitude_m":500,"downrange_m":0,)"
                R"("angle_rad":0,"pitch_rad":0,"yaw_rad":0,"roll_rate_radps":0,"pitch_rate_radps":0,"yaw_rate_radps":0,)"
                R"("mass_kg":60532,"fuel_kg":25000,"fuel_used_kg":0,"throttle":0,"on_start_pad":false)"));
}

TEST_CASE("a group of columns is logged only when its scenario turns it on", "[io]") {
    const auto header_of = [](const Scenario& scenario) {
        std::string text;
        append_csv_header(text, column_set_of(scenario));
        return text;
    };
    CHECK(header_of(shipped("t1")).ends_with(",phase,status\n"));
    CHECK(header_of(shipped("rendezvous")).ends_with(",status,target_range_m,target_closing_mps,target_speed_mps\n"));
    CHECK(group_of(&TelemetryRow::target_speed_mps) == ColumnSet::WithTarget);
    CHECK(telemetry_columns(kEveryColumnGroup).size() * sizeof(double) == sizeof(TelemetryRow));
}
