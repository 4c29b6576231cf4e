// What is wrong with a scenario only in combination, when each of its keys is in range.
#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "io/scenario/resolve.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/legs.hpp"
#include "lander/sim/round_terrain.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

constexpr double kMostAcceleration_mps2 = 1e4;  // a thousand g is a slip in the units, and no real engine

/// Runge-Kutta diverges when the body's rates change by as much as their own size in a step.
bool spins_too_fast(const Scenario& scenario, const State& start) {
    if (scenario.attitude.model == AttitudeModel::Ideal) return false;
    const glm::dvec3& w = start.body_rate_radps;
    const double coupling = gyroscopic_coupling(scenario.vehicle.inertia_kgm2);
    const double driven_radps = scenario.attitude.model == AttitudeModel::Rcs ? scenario.vehicle.turn_rate_radps : 0;
    return std::max(std::hypot(w.x, w.y, w.z), driven_radps) * coupling * scenario.world.step_s > 1;
}

/// The most radii of its own distance from the centre that a coasting lander covers in a second. That is where it is
/// nearest: at its periapsis, or where it meets the lowest ground. On its way out for good, it is where it starts.
double fastest_radii_ps(const Scenario& scenario, const State& start) {
    const World& world = scenario.world;
    const double mu = world.gravity_mps2 * square(world.radius_m);
    const double lowest_m = std::ranges::min(scenario.terrain->points(), {}, &TerrainPoint::y_m).y_m;
    const double ground_m = std::max(world.radius_m + lowest_m, world.radius_m / 2);
    const double from_m = std::max(world.radius_m + start.position_m.y, ground_m);
    const glm::dvec2& velocity_mps = start.velocity_mps;
    const double twice_energy = square(velocity_mps.x) + square(velocity_mps.y) - 2 * mu / from_m;
    // The periapsis is the root of 2E·r² + 2μ·r - h² = 0, written so that it holds for any E and μ.
    const double squared_momentum = square(from_m * velocity_mps.x);
    const double divisor = mu + std::sqrt(std::max(0.0, square(mu) + twice_energy * squared_momentum));
    const double periapsis_m = divisor > 0 ? squared_momentum / divisor : 0;
    const bool is_leaving = twice_energy >= 0 && velocity_mps.y >= 0;
    const double nearest_m = is_leaving ? from_m : std::max(periapsis_m, ground_m);
    return std::sqrt(std::max(0.0, twice_energy + 2 * mu / nearest_m)) / nearest_m;
}

}  // namespace

void check_step_on_round_world(const Scenario& scenario, const Settings& settings) {
    // Runge-Kutta's error in a step is about this to the fifth power over 120, which here is 1e-5 of the speed.
    constexpr double kLongestStep_radii = 0.25;
    if (!scenario.world.is_round()) return;
    const double longest_s = kLongestStep_radii / fastest_radii_ps(scenario, initial_state(scenario));
    if (scenario.world.step_s <= longest_s) return;
    throw InputError(origin_of_last(settings, {"world.step_s", "world.radius_m", "world.gravity", "start.v"}),
                     fmt::format("at this speed the lander covers too much of so small a world in a step; "
                                 "world.step_s must be under {:.2g}",
                                 0.95 * longest_s));  // so that rounding cannot take it past the limit
}

void check_scenario(const Scenario& scenario, const Settings& settings) {
    const auto refuse_if = [&](bool wrong, std::initializer_list<std::string_view> keys, const std::string& cause) {
        if (wrong) throw InputError(origin_of_last(settings, keys), cause);
    };
    const World& world = scenario.world;
    if (world.is_round()) {
        refuse_if(scenario.terrain->width_m() != circumference_m(world.radius_m), {"world.radius_m"},
                  "the terrain's width is not the world's circumference");
        const auto is_too_deep = [&](const TerrainPoint& point) { return point.y_m < -world.radius_m / 2; };
        refuse_if(std::ranges::any_of(scenario.terrain->points(), is_too_deep), {"world.radius_m"},
                  "the terrain goes more than half way down to the world's centre");
    }
    refuse_if(scenario.target.ahead_m && !has_target(scenario), {"target."},
              "a target needs target.y_m, the height of its orbit");
    refuse_if(has_target(scenario) && !world.is_round(), {"target."},
              "a target is in orbit, so it needs world.radius_m");
    refuse_if(scenario.target.y_m && scenario.target.y_m <= scenario.terrain->peak_m(), {"target.y_m"},
              fmt::format("the target's orbit must be above the highest peak, {:g} m", scenario.terrain->peak_m()));
    refuse_if(job_of(scenario.pilot.name) == PilotJob::Docks && !has_target(scenario), {"pilot.name"},
              "the " + scenario.pilot.name + " pilot needs a [target]; try --scenario rendezvous");
    const OrbitGoal& goal = scenario.goal;
    refuse_if(goal.apoapsis_m && !(goal.periapsis_m && goal.periapsis_m <= goal.apoapsis_m), {"goal."},
              "goal.apoapsis_m needs a goal.periapsis_m that is no higher");
    refuse_if(goal.periapsis_m && (!world.is_round() || world.gravity_mps2 == 0), {"goal."},
              "an orbit needs world.radius_m, and gravity");
    refuse_if(goal.periapsis_m && goal.periapsis_m <= scenario.terrain->peak_m(), {"goal.periapsis_m"},
              fmt::format("goal.periapsis_m must be above the highest peak, {:g} m", scenario.terrain->peak_m()));
    const std::size_t pads = scenario.terrain->pads().size();
    const int pad = scenario.pilot.pad.value_or(-1);
    refuse_if(pad >= static_cast<int>(pads), {"pilot.pad"},
              fmt::format("there is no pad {}; this terrain has {}, numbered from 0", pad, pads));

    const Vehicle& vehicle = scenario.vehicle;
    refuse_if(vehicle.full_thrust_n() / vehicle.dry_mass_kg > kMostAcceleration_mps2, {"vehicle."},
              "the engine would give the dry lander over 10,000 m/s²; check its mass, burn rate and exhaust speed");
    constexpr double kLongestStrokeShare = 0.35;  // the hull's belly is at 0.4
    refuse_if(Strut(scenario).stroke_m > kLongestStrokeShare * vehicle.center_height_m, {"contact.stroke_m"},
              fmt::format("contact.stroke_m must be at most {:g}, or the hull would touch first",
                          kLongestStrokeShare * vehicle.center_height_m));
    const Vehicle& upper = scenario.ascent.vehicle;
    refuse_if(
        scenario.ascent.is_fitted() && upper.full_thrust_n() > kMostAcceleration_mps2 * upper.dry_mass_kg, {"ascent."},
        "the engine would give the dry ascent stage over 10,000 m/s²; check its mass, burn rate and exhaust speed");
    const Errors& errors = scenario.errors;
    refuse_if(vehicle.full_thrust_n() > kMostAcceleration_mps2 * scenario.mass_kg(0), {"errors.dry_mass_kg"},
              fmt::format("errors.dry_mass_kg leaves next to nothing of a dry mass of {:g} kg", vehicle.dry_mass_kg));
    const bool is_disturbed = errors.disturbance_torque_nm != glm::dvec3(0) ||
                              errors.thrust_offset_m != glm::dvec3(0) ||
                              scenario.faults.stuck_thruster != Thruster::None;
    refuse_if(
        is_disturbed && scenario.attitude.model == AttitudeModel::Ideal,
        {"attitude.model", "errors.disturbance", "errors.thrust_offset", "faults.stuck"},
        "no torque acts under attitude.model = ideal, so it takes no disturbance, thrust offset or stuck thruster");
    const glm::dvec3 disturbed_radps2 =
        (glm::abs(errors.disturbance_torque_nm) + glm::length(errors.thrust_offset_m) * vehicle.full_thrust_n()) /
        scenario.inertia_kgm2(0);
    refuse_if(glm::length(disturbed_radps2) * square(world.step_s) > 1, {"errors.disturbance", "errors.thrust_offset"},
              "the disturbing torque would spin the lander round within a step or two; check its units");
    const State start = initial_state(scenario);
    refuse_if(spins_too_fast(scenario, start),
              {"world.step_s", "vehicle.", "start.roll_rate", "start.pitch_rate", "start.yaw_rate"},
              "the lander turns too fast for world.step_s; shorten the step");
    refuse_if(!start.on_start_pad && overlap(*scenario.terrain, vehicle, pose_of(start)) != Contact::None,
              {"start.x_m", "start.y_m", "start.a", "world.terrain"},
              fmt::format("the start is inside the terrain, at x = {:g} m and an altitude of {:.4g} m",
                          start.position_m.x, altitude_m(scenario, start)));
}

}  // namespace lander
