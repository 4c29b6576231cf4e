// What changes during a flight, and what a pilot asks for. Axes and units: docs/flight-model.md.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>

#include "lander/sim/attitude.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

struct Command {
    double throttle = 0;
    AttitudeAngles desired;
    bool afterburner = false;
    std::optional<PdGains> gains;  ///< In place of the scenario's.
    /// Levels from -1 to 1 about each body axis, in place of the attitude law.
    std::optional<glm::dvec3> rcs{};
    /// How fast the desired angle is turning. Only the phase-plane law uses it.
    double desired_roll_rate_radps = 0;
    glm::dvec2 translate{0};  ///< Levels from -1 to 1 of the jets' push, along body X and Y.
    bool stage = false;       ///< Leaves the descent stage behind.

    bool operator==(const Command&) const = default;
};

/// What the attitude control carries from one tick to the next, about each body axis.
struct ControlMemory {
    glm::dvec3 integral_nm{0};
    glm::dvec3 owed_s{0};       ///< The firing that on/off jets were asked for, and have not yet given.
    glm::ivec3 pulse_ticks{0};  ///< How long a jet has been on, up to its least pulse. The sign says which.

    bool operator==(const ControlMemory&) const = default;
};

/// What the engine and thrusters do for the length of one tick.
struct Actuation {
    double throttle = 0;
    bool afterburner = false;
    double flow_kgps = 0;
    double thrust_n = 0;
    glm::dvec3 rcs_level{0};  ///< -1..1 about each body axis; the sign says which thruster of the pair fires.
    double ideal_turn_radps = 0;
    double turning_flow_kgps = 0;
    double stuck_level = 0;  ///< Of the thruster that is stuck, if one is. `rcs_level` includes it.
    ControlMemory memory{};
    glm::dvec2 translate{0};
    bool stages = false;

    bool operator==(const Actuation&) const = default;
};

enum class Contact : std::uint8_t { None, Foot, Hull, Target, Orbit };

/// What the ground has done to the lander.
struct Gear {
    glm::dvec2 stroke_m{0};    ///< How far the left and the right strut have been crushed.
    glm::dvec2 touch_mps{0};   ///< The velocity at first touch.
    double perch_m = 0;        ///< The altitude at which the ground holds it, while it is `on_start_pad`.
    bool is_settling = false;  ///< It has touched down on its legs, so its engine and jets are off.
    bool has_landed = false;   ///< On the way to a further goal.

    bool operator==(const Gear&) const = default;
};

/// A new member needs a line in lander/io/telemetry_fields.inc, to be logged, replayed and told to a pilot.
struct State {
    std::int64_t tick = 0;
    double time_s = 0;
    glm::dvec2 position_m{0};  ///< Of the centre, with x wrapped.
    glm::dvec2 velocity_mps{0};
    double downrange_m = 0;
    glm::dquat attitude{1, 0, 0, 0};
    glm::dvec3 body_rate_radps{0};
    double fuel_kg = 0;
    double fuel_used_kg = 0;
    Actuation actuation;              ///< Of the tick that led here; all off at the start and after contact.
    bool on_start_pad = false;        ///< Stands where it started or landed, and has not yet lifted clear.
    Contact contact = Contact::None;  ///< What ended the flight. Ask has_ended whether anything has.
    Gear gear{};
    bool has_staged = false;

    bool operator==(const State&) const = default;
};

/// The lander has landed, crashed, met its target or reached orbit, and no tick will move it again.
inline bool has_ended(const State& state) {
    return state.contact != Contact::None;
}

inline bool has_ended_on_ground(const State& state) {
    return state.contact == Contact::Foot || state.contact == Contact::Hull;
}

inline bool has_met_target(const State& state) {
    return state.contact == Contact::Target;
}

/// Of the feet of an upright lander, over the ground below its centre.
inline double altitude_m(const Scenario& scenario, const State& state) {
    return state.position_m.y - scenario.vehicle.center_height_m - scenario.terrain->height_m(state.position_m.x);
}

}  // namespace lander
