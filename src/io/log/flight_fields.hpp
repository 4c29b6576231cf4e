// The table in lander/io/telemetry_fields.inc, as data: how each named figure is got from a flight, and put back.
#pragma once

#include <span>
#include <string_view>

#include "lander/io/telemetry.hpp"
#include "lander/sim/target.hpp"

namespace lander {

/// One instant of a flight, with the attitude as the angles that people read.
struct Moment {
    const Scenario* scenario = nullptr;  ///< Null in one that is being read back, where nothing is derived.
    State state{};
    AttitudeAngles angles{};
    RelativeMotion target{};  ///< Zero if there is none.
    Command command{};
    Phase phase = Phase::Manual;
    FlightStatus status = FlightStatus::Flying;
    Navigation navigation{};
    ThrusterTally tally{};

    glm::dvec3 torque_nm() const { return state.actuation.rcs_level * scenario->vehicle.max_torque_nm(); }
    /// Once the fields have been set: the state, with the attitude that the angles give.
    State state_as_read() const;
};

Moment moment_of(const Scenario& scenario, const State& state);
/// Of the stored fields that have columns.
Moment moment_of(const TelemetryRow& row);

struct FieldSource {
    using ToStart = double (*)(double value, const Scenario& scenario);
    static constexpr int kAfterTheRest = 1000;

    double (*get)(const Moment&) = nullptr;
    void (*set)(Moment&, double) = nullptr;  ///< Null for a derived figure.
    bool is_flag = false;                    ///< In JSON it is true or false.
    int told_place = 0;                      ///< In the observation; 0 if a pilot is not told it.
    double Start::*start = nullptr;
    ToStart to_start = nullptr;

    constexpr FieldSource told(int place = kAfterTheRest) const {
        FieldSource source = *this;
        source.told_place = place;
        return source;
    }
    constexpr FieldSource starts(double Start::*member, ToStart convert = nullptr) const {
        FieldSource source = *this;
        source.start = member;
        source.to_start = convert;
        return source;
    }
};

struct FlightField {
    std::string_view name;
    TelemetryField column = nullptr;  ///< Null if it is not logged.
    ColumnSet group = ColumnSet::Usual;
    FieldSource source;
};

std::span<const FlightField> flight_fields();
/// Those that a user's pilot is told, in the observation's order.
std::span<const FlightField> told_fields();

/// The start that puts a lander in this state.
Start start_at(const Scenario& scenario, const State& state);

}  // namespace lander
