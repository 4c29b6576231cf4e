// Every named figure of a flight, declared once. From this table come the members of TelemetryRow, the columns of
// telemetry.csv, the state that a replay reads back, the observation that a user's pilot is sent, and the start of "fly
// from here". docs/extending.md shows how to add one. Scripts depend on the order, so new lines go at the end.
//
//   LANDER_GROUP(name, bit, condition)   Columns that are logged only when the scenario meets the condition.
//   LANDER_COLUMN(name, group, source)   A column. The group Usual is in every log.
//   LANDER_UNLOGGED(name, group, source) A figure that has no column.
//
// A source is one of these, in terms of `at`, which is a Moment (src/io/log/flight_fields.hpp):
//
//   STORED(place)           A member of the state or the command. It is read back too.
//   THRUSTER(Name)          One thruster of a pair. It is read back too.
//   DERIVED(expression)     Worked out from those.
//
// After it, .told() also sends the figure to a user's pilot; a number there fixes its place in the observation. And
// .starts(&Start::member) carries it into a flight that starts from this moment.

LANDER_GROUP(WithTarget, 1, has_target(scenario))
LANDER_GROUP(OnOff, 2, scenario.attitude.thrusters == ThrusterKind::OnOff)
LANDER_GROUP(Inertial, 4, scenario.sensors.is_inertial())
LANDER_GROUP(OnLegs, 8, scenario.contact.model == ContactModel::Legs)
LANDER_GROUP(Staged, 16, scenario.ascent.is_fitted())
LANDER_GROUP(Translating, 32, scenario.limits.translation)

LANDER_UNLOGGED(tick,             Usual, STORED(at.state.tick).told(1))
LANDER_COLUMN(time_s,             Usual, STORED(at.state.time_s).told(2))
LANDER_COLUMN(x_m,                Usual, STORED(at.state.position_m.x).told(3).starts(&Start::x_m))
LANDER_COLUMN(y_m,                Usual, STORED(at.state.position_m.y).told(4).starts(&Start::height_m))
LANDER_COLUMN(vx_mps,             Usual, STORED(at.state.velocity_mps.x).told(5).starts(&Start::vx_mps))
LANDER_COLUMN(vy_mps,             Usual, STORED(at.state.velocity_mps.y).told(6).starts(&Start::vy_mps))
LANDER_COLUMN(throttle,           Usual, STORED(at.state.actuation.throttle).told(18))
LANDER_COLUMN(angle_rad,          Usual, STORED(at.angles.angle_rad).told(9).starts(&Start::angle_deg, in_degrees))
LANDER_COLUMN(altitude_m,         Usual, DERIVED(altitude_m(*at.scenario, at.state)).told(7))
LANDER_COLUMN(downrange_m,        Usual, STORED(at.state.downrange_m).told(8))
LANDER_COLUMN(mass_kg,            Usual, DERIVED(at.scenario->mass_kg(at.state.fuel_kg)).told(15))
LANDER_COLUMN(fuel_kg,            Usual, STORED(at.state.fuel_kg).told(16).starts(&Start::fuel_fraction, share_of_tank))
LANDER_UNLOGGED(fuel_used_kg,     Usual, STORED(at.state.fuel_used_kg).told(17))
LANDER_UNLOGGED(on_start_pad,     Usual, STORED(at.state.on_start_pad).told(19))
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
LANDER_COLUMN(rcs_left,           Usual, THRUSTER(Left))
LANDER_COLUMN(rcs_right,          Usual, THRUSTER(Right))
LANDER_COLUMN(rcs_front,          Usual, THRUSTER(Front))
LANDER_COLUMN(rcs_back,           Usual, THRUSTER(Back))
LANDER_COLUMN(rcs_yaw_left,       Usual, THRUSTER(YawLeft))
LANDER_COLUMN(rcs_yaw_right,      Usual, THRUSTER(YawRight))
LANDER_COLUMN(throttle_command,   Usual, STORED(at.command.throttle))
LANDER_COLUMN(afterburner,        Usual, STORED(at.state.actuation.afterburner))
LANDER_COLUMN(desired_pitch_rad,  Usual, STORED(at.command.desired.pitch_rad))
LANDER_COLUMN(desired_yaw_rad,    Usual, STORED(at.command.desired.yaw_rad))
LANDER_COLUMN(phase,              Usual, DERIVED(at.phase))
LANDER_COLUMN(status,             Usual, DERIVED(at.status))

LANDER_COLUMN(target_range_m,     WithTarget, DERIVED(at.target.range_m()).told())
LANDER_COLUMN(target_closing_mps, WithTarget, DERIVED(at.target.closing_mps()).told())
LANDER_COLUMN(target_speed_mps,   WithTarget, DERIVED(at.target.speed_mps()).told())
LANDER_UNLOGGED(target_dx_m,          WithTarget, DERIVED(at.target.position_m.x).told())
LANDER_UNLOGGED(target_dy_m,          WithTarget, DERIVED(at.target.position_m.y).told())
LANDER_UNLOGGED(target_dvx_mps,       WithTarget, DERIVED(at.target.velocity_mps.x).told())
LANDER_UNLOGGED(target_dvy_mps,       WithTarget, DERIVED(at.target.velocity_mps.y).told())

LANDER_COLUMN(rcs_firings,            OnOff, STORED(at.tally.firings))
LANDER_COLUMN(rcs_fuel_kg,            OnOff, STORED(at.tally.fuel_kg))

LANDER_COLUMN(nav_x_m,                Inertial, STORED(at.navigation.estimate.position_m.x))
LANDER_COLUMN(nav_y_m,                Inertial, STORED(at.navigation.estimate.position_m.y))
LANDER_COLUMN(nav_vx_mps,             Inertial, STORED(at.navigation.estimate.velocity_mps.x))
LANDER_COLUMN(nav_vy_mps,             Inertial, STORED(at.navigation.estimate.velocity_mps.y))
LANDER_COLUMN(nav_angle_rad,          Inertial, STORED(at.navigation.estimate.angle_rad))
LANDER_COLUMN(nav_x_sigma_m,          Inertial, STORED(at.navigation.sigma.position_m.x).told())
LANDER_COLUMN(nav_y_sigma_m,          Inertial, STORED(at.navigation.sigma.position_m.y).told())
LANDER_COLUMN(nav_vx_sigma_mps,       Inertial, STORED(at.navigation.sigma.velocity_mps.x).told())
LANDER_COLUMN(nav_vy_sigma_mps,       Inertial, STORED(at.navigation.sigma.velocity_mps.y).told())
LANDER_COLUMN(nav_angle_sigma_rad,    Inertial, STORED(at.navigation.sigma.angle_rad).told())
LANDER_COLUMN(accel_x_mps2,           Inertial, STORED(at.navigation.reading.accel_mps2.x).told())
LANDER_COLUMN(accel_y_mps2,           Inertial, STORED(at.navigation.reading.accel_mps2.y).told())
LANDER_COLUMN(accel_z_mps2,           Inertial, STORED(at.navigation.reading.accel_mps2.z).told())
LANDER_COLUMN(gyro_x_radps,           Inertial, STORED(at.navigation.reading.gyro_radps.x).told())
LANDER_COLUMN(gyro_y_radps,           Inertial, STORED(at.navigation.reading.gyro_radps.y).told())
LANDER_COLUMN(gyro_z_radps,           Inertial, STORED(at.navigation.reading.gyro_radps.z).told())
LANDER_COLUMN(radar_range_m,          Inertial, STORED(at.navigation.reading.radar_range_m).told())
LANDER_COLUMN(radar_vx_mps,           Inertial, STORED(at.navigation.reading.radar_velocity_mps.x).told())
LANDER_COLUMN(radar_vy_mps,           Inertial, STORED(at.navigation.reading.radar_velocity_mps.y).told())
LANDER_COLUMN(radar_vz_mps,           Inertial, STORED(at.navigation.reading.radar_velocity_mps.z).told())
LANDER_UNLOGGED(radar_is_new,         Inertial, STORED(at.navigation.reading.is_radar_new).told())
LANDER_UNLOGGED(radar_target_x_m,     Inertial, STORED(at.navigation.reading.target_m.x).told())
LANDER_UNLOGGED(radar_target_y_m,     Inertial, STORED(at.navigation.reading.target_m.y).told())
LANDER_UNLOGGED(radar_target_z_m,     Inertial, STORED(at.navigation.reading.target_m.z).told())

LANDER_COLUMN(stroke_left_m,          OnLegs, STORED(at.state.gear.stroke_m.x))
LANDER_COLUMN(stroke_right_m,         OnLegs, STORED(at.state.gear.stroke_m.y))
LANDER_UNLOGGED(touch_vx_mps,         OnLegs, STORED(at.state.gear.touch_mps.x))
LANDER_UNLOGGED(touch_vy_mps,         OnLegs, STORED(at.state.gear.touch_mps.y))
LANDER_UNLOGGED(is_settling,          OnLegs, STORED(at.state.gear.is_settling))

LANDER_COLUMN(staged,                 Staged, STORED(at.state.has_staged).told())
LANDER_UNLOGGED(has_landed,           Staged, STORED(at.state.gear.has_landed).told())
LANDER_UNLOGGED(perch_m,              Staged, STORED(at.state.gear.perch_m))

LANDER_COLUMN(translate_x,            Translating, STORED(at.state.actuation.translate.x))
LANDER_COLUMN(translate_y,            Translating, STORED(at.state.actuation.translate.y))

// New lines go here.

// Whoever includes this defines all three first.
#undef LANDER_GROUP
#undef LANDER_COLUMN
#undef LANDER_UNLOGGED
