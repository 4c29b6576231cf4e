// Everything that is fixed before a flight starts. Members are named after the keys of a scenario file
// (docs/formats.md). Vectors over body axes are (X, Y, Z) = (pitch, yaw, roll).
#pragma once

#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "lander/sim/terrain.hpp"

namespace lander {

struct World {
    std::string terrain = "random";
    std::int64_t seed = 1;
    std::optional<std::int64_t> terrain_seed;  ///< Keeps one random terrain while `seed` changes the noise.
    double gravity_mps2 = 1.62;
    double radius_m = 0;  ///< 0 is flat.
    double step_s = 0.01;

    bool is_round() const { return radius_m > 0; }
    /// To the nearest whole tick.
    std::int64_t ticks_in(double time_s) const { return std::llround(time_s / step_s); }
    /// The same for something that repeats, which cannot come more often than every tick.
    std::int64_t ticks_in_period(double period_s) const { return std::max<std::int64_t>(1, ticks_in(period_s)); }
};

/// The figures come from a vehicle file.
struct Vehicle {
    std::string base = "classic";
    double dry_mass_kg = 0;
    double fuel_kg = 0;
    double burn_rate_kgps = 0;
    double exhaust_mps = 0;
    double min_throttle = 0;
    double throttle_lag_s = 0;
    glm::dvec3 inertia_kgm2{0};  ///< With a full tank.
    double rcs_thrust_n = 0;
    glm::dvec3 rcs_arm_m{0};
    double rcs_exhaust_mps = 0;
    double turn_rate_radps = 0;
    double turn_fuel_kgprad = 0;
    double foot_span_m = 0;
    double center_height_m = 0;
    bool restartable = true;
    bool unlimited_fuel = false;
    /// Only for loading: the thrust, if that was given in place of the flow, so that the flow can follow the exhaust.
    std::optional<double> given_thrust_n{};
    double rcs_min_pulse_s = 0;  ///< The shortest firing of an on/off thruster.

    double mass_kg(double fuel_left_kg) const { return dry_mass_kg + fuel_left_kg; }
    glm::dvec3 inertia_with_fuel_kgm2(double fuel_left_kg) const {
        return inertia_kgm2 * (mass_kg(fuel_left_kg) / mass_kg(fuel_kg));
    }
    double full_thrust_n() const { return burn_rate_kgps * exhaust_mps; }
    glm::dvec3 max_torque_nm() const { return rcs_arm_m * rcs_thrust_n; }
    /// What the engine gives for a command of zero.
    double idle_throttle() const { return restartable ? 0 : min_throttle; }
};

enum class AttitudeModel { Rcs, Ideal, Free };

enum class ThrusterKind { Proportional, OnOff };
enum class AttitudeLaw { Pd, PhasePlane };

/// All of the attitude law that can be tuned in flight. Kp and Kd are in N·m per rad and per rad/s, and `kp` and `kd`
/// serve both roll and pitch.
struct PdGains {
    double kp = 0;
    double kd = 0;
    double kp_yaw = 0;
    double kd_yaw = 0;
    double ki = 0;            ///< N·m per rad·s, about every axis.
    double deadband_deg = 1;  ///< Of the phase-plane law, which uses none of the others.

    bool operator==(const PdGains&) const = default;
};

struct AttitudeSettings {
    AttitudeModel model = AttitudeModel::Rcs;
    PdGains gains;
    double damping_ps = 0;
    ThrusterKind thrusters = ThrusterKind::Proportional;
    AttitudeLaw law = AttitudeLaw::Pd;
};

/// What the starting height is measured from: the ground below, y = 0, or the terrain's highest point.
enum class HeightDatum { Ground, Zero, Peak };

struct Start {
    double x_m = 500;
    double height_m = 500;  ///< Of the centre for HeightDatum::Zero, otherwise of the feet.
    HeightDatum datum = HeightDatum::Ground;
    double vx_mps = 10;
    double vy_mps = 0;
    double fuel_fraction = 1;
    double angle_deg = 0;
    double pitch_deg = 0;
    double yaw_deg = 0;
    double roll_rate_dps = 0;
    double pitch_rate_dps = 0;
    double yaw_rate_dps = 0;
};

struct Limits {
    double vertical_mps = 4;
    double horizontal_mps = 2;
    double tilt_deg = 5;
    std::optional<double> time_s = 7200;
    bool afterburner = true;   ///< False ignores a command for it.
    bool translation = false;  ///< Whether the jets can push the lander, as well as turn it.
};

struct PilotSettings {
    std::string name = "simplex";
    std::optional<int> pad;
    double touchdown_mps = 0.5;
    double descent_mps = 3;
    double thrust_margin = 0.03;
    double period_s = 0.1;  ///< Between the commands of the user's own pilot.

    // Constraints on the path of `optimal`. Each is off at 0.
    double glide_slope_deg = 0;
    double vertical_from_m = 0;
    double clearance_m = 0;

    std::map<std::string, double> params{};  ///< For the user's own pilot. No built-in one reads them.
    std::optional<double> abort_at_s{};      ///< When `apollo` gives up its landing.
    bool rate_clicks = false;                ///< A person starts in P66.
};

/// True of the vehicle, and hidden from the pilot.
struct Errors {
    double thrust_scale = 1;
    double exhaust_scale = 1;
    double throttle_lag_s = 0;
    double position_noise_m = 0;
    double velocity_noise_mps = 0;

    glm::dvec3 disturbance_torque_nm{0};
    glm::dvec3 thrust_offset_m{0};  ///< From the centre of mass to where the thrust acts.
    double dry_mass_kg = 0;         ///< Added to the vehicle's.

    // Of the inertial sensors, which read scale · truth + bias + noise.
    glm::dvec3 accel_bias_mps2{0};
    double accel_scale = 1;
    double accel_noise_mps2 = 0;
    glm::dvec3 gyro_bias_dps{0};
    double gyro_scale = 1;
    double gyro_noise_dps = 0;
    double radar_scale = 1;  ///< Of the range.
    double radar_noise_m = 0;
    double radar_noise_mps = 0;
    double radar_noise_share = 0;  ///< Of the range, and of the speed.

    // The navigator's first estimate, less the truth.
    double start_x_m = 0;
    double start_y_m = 0;
    double start_vx_mps = 0;
    double start_vy_mps = 0;
    glm::dvec3 start_attitude_deg{0};  ///< About the world's axes.
};

enum class SensorModel { Direct, Inertial };

/// What the lander carries, and how good its navigator takes that to be. `Errors` has how good it really is.
struct SensorSettings {
    SensorModel model = SensorModel::Direct;
    bool radar = true;
    double radar_range_m = 12'000;  ///< It has no lock beyond this, or at more than this tilt.
    double radar_tilt_deg = 75;

    // One sigma each. The radar's are those of Apollo's.
    double accel_bias_sigma_mps2 = 0.01;
    double accel_scale_sigma = 0.001;
    double accel_noise_mps2 = 0.02;
    double gyro_bias_sigma_dps = 0.01;
    double gyro_scale_sigma = 0.001;
    double gyro_noise_dps = 0.01;
    double radar_scale_sigma = 0.005;
    double radar_noise_m = 0.5;
    double radar_noise_mps = 0.15;
    double radar_noise_share = 0.005;
    double position_sigma_m = 3;
    double velocity_sigma_mps = 0.3;
    double attitude_sigma_deg = 0.2;

    bool is_inertial() const { return model == SensorModel::Inertial; }
};

enum class Thruster { None, Left, Right, Front, Back, YawLeft, YawRight };

/// What breaks, and when. It is hidden from the pilot.
struct Faults {
    Thruster stuck_thruster = Thruster::None;
    double stuck_level = 1;  ///< 0 is a dead one.
    double stuck_at_s = 0;
    double thrust_loss = 0;  ///< The share of the thrust and the flow.
    double thrust_loss_at_s = 0;
    double leak_kgps = 0;
    double leak_at_s = 0;
    /// There is an outage if either is set. It is from the start, or for good, if the other is not.
    std::optional<double> radar_out_at_s{};
    std::optional<double> radar_out_for_s{};

    bool operator==(const Faults&) const = default;
};

/// A ship in a circular orbit, for a rendezvous. There is one if `y_m` is set.
struct Target {
    std::optional<double> y_m;
    std::optional<double> ahead_m;  ///< Of the lander's start, in x.
    bool port = false;              ///< The lander must meet it hatch first.
};

enum class ContactModel { Classic, Legs };

struct ContactSettings {
    ContactModel model = ContactModel::Classic;
    double friction = 0.4;
    // Of the strut on each side. By default they are Apollo's, scaled to the vehicle.
    std::optional<double> stroke_m{};
    std::optional<double> crush_n{};
};

/// An upper stage, which the vehicle's dry mass includes. There is one if its `base` is set.
struct AscentStage {
    Vehicle vehicle{.base = ""};
    PdGains gains{};
    bool is_flying = false;  ///< Only in what `staged` gives.

    bool is_fitted() const { return !vehicle.base.empty(); }
};

/// Heights over y = 0. The flight is flown to reach an orbit if the periapsis is set.
struct OrbitGoal {
    std::optional<double> periapsis_m{};
    std::optional<double> apoapsis_m{};
};

struct SceneryMap;

/// Get one from load_scenario, which fills in the vehicle and the terrain. `load_scenario({})` is the default world.
struct Scenario {
    World world;
    Vehicle vehicle;
    AttitudeSettings attitude;
    Start start;
    Limits limits;
    PilotSettings pilot;
    Errors errors;
    std::shared_ptr<const Terrain> terrain;  ///< Shared, so that a scenario is cheap to copy.
    Target target;
    std::shared_ptr<const SceneryMap> scenery;  ///< Null unless the terrain came with one.
    SensorSettings sensors{};
    Faults faults{};
    ContactSettings contact{};
    AscentStage ascent{};
    OrbitGoal goal{};

    /// With the hidden error. In a briefing, which has none, they are the vehicle's.
    double mass_kg(double fuel_left_kg) const { return vehicle.mass_kg(fuel_left_kg) + errors.dry_mass_kg; }
    glm::dvec3 inertia_kgm2(double fuel_left_kg) const {
        return vehicle.inertia_kgm2 * (mass_kg(fuel_left_kg) / vehicle.mass_kg(vehicle.fuel_kg));
    }
};

/// All that a pilot may be told before it flies: the scenario without its errors and faults. With inertial sensors it
/// has no start or seed either, since those would undo the navigator's errors.
inline Scenario briefing_of(Scenario scenario) {
    scenario.errors = {};
    scenario.faults = {};
    if (!scenario.sensors.is_inertial()) return scenario;
    if (scenario.target.y_m) scenario.target.ahead_m = scenario.start.x_m + scenario.target.ahead_m.value_or(0);
    scenario.start = {.x_m = 0, .fuel_fraction = scenario.start.fuel_fraction};
    scenario.world.seed = 0;
    scenario.world.terrain_seed.reset();
    return scenario;
}

}  // namespace lander
