// What is wrong with a scenario only in combination, when each of its keys is in range.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/scenario/resolve.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/round_terrain.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

constexpr double kMostAcceleration_mps2 = 1e4;  // a thousand g is a slip in the units, and no real engine

/// Runge-Kutta diverges when the body's rates change by as much as their own size in a step.
bool spins_too_fast(const Scenario& scenario, const State& start) {
    if (scenario.attitude.model == AttitudeModel::Ideal) return false;
    const glm::dvec3& i = scenario.vehicle.inertia_kgm2;
    const glm::dvec3& w = start.body_rate_radps;
    const double coupling =
        std::max({1.0, std::abs(i.y - i.z) / i.x, std::abs(i.z - i.x) / i.y, std::abs(i.x - i.y) / i.z});
    const double driven_radps = scenario.attitude.model == AttitudeModel::Rcs ? scenario.vehicle.turn_rate_radps : 0;
    return std::max(std::hypot(w.x, w.y, w.z), driven_radps) * coupling * scenario.world.step_s > 1;
}

}  // namespace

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
    const std::size_t pads = scenario.terrain->pads().size();
    const int pad = scenario.pilot.pad.value_or(-1);
    refuse_if(pad >= static_cast<int>(pads), {"pilot.pad"},
              fmt::format("there is no pad {}; this terrain has {}, numbered from 0", pad, pads));

    const Vehicle& vehicle = scenario.vehicle;
    refuse_if(vehicle.full_thrust_n() / vehicle.dry_mass_kg > kMostAcceleration_mps2, {"vehicle."},
              "the engine would give the dry lander over 10,000 m/s²; check its mass, burn rate and exhaust speed");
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
