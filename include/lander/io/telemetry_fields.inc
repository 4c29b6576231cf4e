// Every named figure of a flight, declared once. From this table come the members of TelemetryRow, the columns of
// telemetry.csv, the state that a replay reads back, the observation that a user's pilot is sent, and the start of "fly
// from here". docs/extending.md shows how to add one. Scripts depend on the order, so new lines go at the end.
//
//   LANDER_GROUP(name, bit, condition)   Columns that are logged only when the scenario meets the condition.
//   LANDER_COLUMN(name, group, source)   A column. The group Usual is in every log.
//   LANDER_UNLOGGED(name, source)        A figure that has no column.
//
// A source is one of these, in terms of `at`, which is a Moment (src/io/log/flight_fields.hpp):
//
//   STORED(place)           A member of the state or the command. It is read back too.
//   THRUSTER(axis, sign)    One thruster of a pair. It is read back too.
//   DERIVED(expression)     Worked out from those.
//
// After it, .told() also sends the figure to a user's pilot; a number there fixes its place in the observation. And
// .starts(&Start::member) carries it into a flight that starts from this moment.

LANDER_GROUP(WithTarget, 1, has_target(scenario))

LANDER_UNLOGGED(tick,                    STORED(at.state.tick).told(1))
LANDER_COLUMN(time_s,             Usual, STORED(at.state.time_s).told(2))
LANDER_COLUMN(x_m,                Usual, STORED(at.state.position_m.x).told(3).starts(&Start::x_m))
LANDER_COLUMN(y_m,                Usual, STORED(at.state.position_m.y).told(4).starts(&Start::height_m))
LANDER_COLUMN(vx_mps,             Usual, STORED(at.state.velocity_mps.x).told(5).starts(&Start::vx_mps))
LANDER_COLUMN(vy_mps,             Usual, STORED(at.state.velocity_mps.y).told(6).starts(&Start::vy_mps))
LANDER_COLUMN(throttle,           Usual, STORED(at.state.actuation.throttle).told(18))
LANDER_COLUMN(angle_rad,          Usual, STORED(at.angles.angle_rad).told(9).starts(&Start::angle_deg, in_degrees))
LANDER_COLUMN(altitude_m,         Usual, DERIVED(altitude_m(*at.scenario, at.state)).told(7))
LANDER_COLUMN(downrange_m,        Usual, STORED(at.state.downrange_m).told(8))
LANDER_COLUMN(mass_kg,            Usual, DERIVED(at.scenario->vehicle.mass_kg(at.state.fuel_kg)).told(15))
LANDER_COLUMN(fuel_kg,            Usual, STORED(at.state.fuel_kg).told(16).starts(&Start::fuel_fraction, share_of_tank))
LANDER_UNLOGGED(fuel_used_kg,            STORED(at.state.fuel_used_kg).told(17))
LANDER_UNLOGGED(on_start_pad,            STORED(at.state.on_start_pad).told(19))
LANDER_COLUMN(thrust_n,           Usual, STORED(at.state.actuation.thrust_n))
LANDER_COLUMN(flow_kgps,          Usual, STORED(at.state.actuation.flow_kgps))
LANDER_COLUMN(desired_angle_rad,  Usual, STORED(at.command.desired.angle_rad))
LANDER_COLUMN(pitch_rad,          Usual, STORED(at.angles.pitch_rad).told(10).starts(&Start::pitch_deg, in_degrees))
LANDER_COLUMN(yaw_rad,            Usual, STORED(at.angles.yaw_rad).told(11).starts(&Start::yaw_deg, in_degrees))
LANDER_COLUMN(roll_rate_radps,    Usual, STORED(at.state.body_rate_radps.z).told(12)
                                             .starts(&Start::roll_rate_dps, in_degrees))
LANDER_COLUMN(pitch_rate_radps,   Usual, STORED(at.state.body_rate_radps.x).told(13)
                                             .starts(&Start::pitch_rate_dps, in_degrees))
LANDER_COLUMN(yaw_rate_radps,     Usual, STORED(at.state.body_rate_radps.y).told(14)
                                             .starts(&Start::yaw_rate_dps, in_degrees))
LANDER_COLUMN(torque_roll_nm,     Usual, DERIVED(at.torque_nm().z))
LANDER_COLUMN(torque_pitch_nm,    Usual, DERIVED(at.torque_nm().x))
LANDER_COLUMN(torque_yaw_nm,      Usual, DERIVED(at.torque_nm().y))
LANDER_COLUMN(rcs_left,           Usual, THRUSTER(z, -1))
LANDER_COLUMN(rcs_right,          Usual, THRUSTER(z, +1))
LANDER_COLUMN(rcs_front,          Usual, THRUSTER(x, +1))
LANDER_COLUMN(rcs_back,           Usual, THRUSTER(x, -1))
LANDER_COLUMN(rcs_yaw_left,       Usual, THRUSTER(y, +1))
LANDER_COLUMN(rcs_yaw_right,      Usual, THRUSTER(y, -1))
LANDER_COLUMN(throttle_command,   Usual, STORED(at.command.throttle))
LANDER_COLUMN(afterburner,        Usual, STORED(at.state.actuation.afterburner))
LANDER_COLUMN(desired_pitch_rad,  Usual, STORED(at.command.desired.pitch_rad))
LANDER_COLUMN(desired_yaw_rad,    Usual, STORED(at.command.desired.yaw_rad))
LANDER_COLUMN(phase,              Usual, DERIVED(at.phase))
LANDER_COLUMN(status,             Usual, DERIVED(at.status))

LANDER_COLUMN(target_range_m,     WithTarget, DERIVED(at.target.range_m()))
LANDER_COLUMN(target_closing_mps, WithTarget, DERIVED(at.target.closing_mps()))
LANDER_COLUMN(target_speed_mps,   WithTarget, DERIVED(at.target.speed_mps()))

// Whoever includes this defines all three first.
// New lines go here.

#undef LANDER_GROUP
#undef LANDER_COLUMN
#undef LANDER_UNLOGGED
