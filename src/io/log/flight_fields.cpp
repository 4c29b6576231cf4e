#include "io/log/flight_fields.hpp"

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

double in_degrees(double angle_rad, const Scenario& /*scenario*/) {
    return degrees(angle_rad);
}

double share_of_tank(double fuel_kg, const Scenario& scenario) {
    return fuel_kg / scenario.vehicle.fuel_kg;
}

template <class Kind>
void store_figure(Kind& place, double value) {
    constexpr double kLargestWhole = 1e18;  // a conversion that overflows is undefined
    if constexpr (std::is_same_v<Kind, std::int64_t>) value = std::clamp(value, -kLargestWhole, kLargestWhole);
    place = static_cast<Kind>(value);
}

/// `Place` is a lambda that gives a reference into a Moment.
template <class Place>
constexpr FieldSource stored(Place /*place*/) {
    return {[](const Moment& at) { return static_cast<double>(Place()(at)); },
            [](Moment& at, double value) { store_figure(Place()(at), value); },
            std::is_same_v<std::invoke_result_t<Place, Moment&>, bool&>};
}

#define DERIVED(expression)                                                                 \
    FieldSource {                                                                           \
        []([[maybe_unused]] const Moment& at) { return static_cast<double>((expression)); } \
    }
#define STORED(place) stored([](auto& at) -> auto& { return (place); })
#define THRUSTER(name)                                                                                                 \
    FieldSource {                                                                                                      \
        DERIVED(level_of(Thruster::name, at.state.actuation, at.scenario->faults)).get, [](Moment& at, double level) { \
            at.state.actuation.rcs_level[axis_of(Thruster::name)] += level * sign_of(Thruster::name);                  \
        }                                                                                                              \
    }

}  // namespace

std::span<const FlightField> flight_fields() {
    static const std::array fields{
#define LANDER_GROUP(name, bit, condition)
#define LANDER_COLUMN(name, group, source) FlightField{#name, &TelemetryRow::name, ColumnSet::group, (source)},
#define LANDER_UNLOGGED(name, group, source) FlightField{#name, nullptr, ColumnSet::group, (source)},
#include "lander/io/telemetry_fields.inc"
    };
    return fields;
}

#undef DERIVED
#undef STORED
#undef THRUSTER

ColumnSet column_set_of(const Scenario& scenario) {
    ColumnSet set = ColumnSet::Usual;
#define LANDER_GROUP(name, bit, condition) \
    if (condition) set = set | ColumnSet::name;
#define LANDER_COLUMN(name, group, source)
#define LANDER_UNLOGGED(name, group, source)
#include "lander/io/telemetry_fields.inc"
    return set;
}

std::span<const FlightField> told_fields() {
    static const std::vector<FlightField> fields = [] {
        std::vector<FlightField> told(flight_fields().begin(), flight_fields().end());
        std::erase_if(told, [](const FlightField& field) { return field.source.told_place == 0; });
        std::ranges::stable_sort(told, {}, [](const FlightField& field) { return field.source.told_place; });
        return told;
    }();
    return fields;
}

State Moment::state_as_read() const {
    State read = state;
    read.attitude =
        to_quaternion({wrap_angle(angles.angle_rad), wrap_angle(angles.pitch_rad), wrap_angle(angles.yaw_rad)});
    return read;
}

Moment moment_of(const Scenario& scenario, const State& state) {
    return {&scenario, state, to_angles(state.attitude),
            has_target(scenario) ? target_from(scenario, state) : RelativeMotion{}};
}

Moment moment_of(const TelemetryRow& row) {
    Moment moment;
    for (const FlightField& field : flight_fields()) {
        if (field.column != nullptr && field.source.set != nullptr) field.source.set(moment, row.*field.column);
    }
    moment.command.afterburner = moment.state.actuation.afterburner;
    return moment;
}

Start start_at(const Scenario& scenario, const State& state) {
    const Moment moment = moment_of(scenario, state);
    Start start;
    start.datum = HeightDatum::Zero;
    for (const FlightField& field : flight_fields()) {
        const FieldSource& source = field.source;
        if (source.start == nullptr) continue;
        const double value = source.get(moment);
        start.*source.start = source.to_start != nullptr ? source.to_start(value, scenario) : value;
    }
    return start;
}

}  // namespace lander
