#include "lander/sim/staging.hpp"

#include "lander/sim/orbit.hpp"

namespace lander {

Scenario staged(Scenario scenario) {
    scenario.ascent.is_flying = true;
    scenario.vehicle = scenario.ascent.vehicle;
    const PdGains& own = scenario.ascent.gains;
    scenario.attitude.gains = {own.kp, own.kd, own.kp_yaw, own.kd_yaw, 0, scenario.attitude.gains.deadband_deg};
    scenario.errors.dry_mass_kg = 0;
    scenario.errors.thrust_offset_m = glm::dvec3(0);
    scenario.faults.thrust_loss = scenario.faults.leak_kgps = 0;
    return scenario;
}

double ascent_offset_m(const Scenario& scenario) {
    constexpr double kDeckShare = 0.04;  // of the centre's height: the deck is this far above the centre
    return kDeckShare * scenario.vehicle.center_height_m + scenario.ascent.vehicle.center_height_m;
}

OrbitHeights orbit_heights(const World& world, const State& state) {
    const Orbit orbit(world, state.position_m, state.velocity_mps);
    const std::optional<double> apoapsis_m = orbit.apoapsis_m();
    return {orbit.periapsis_m() - world.radius_m,
            apoapsis_m ? std::optional(*apoapsis_m - world.radius_m) : std::nullopt};
}

bool is_in_safe_orbit(const Scenario& scenario, const State& state) {
    if (!scenario.world.is_round() || scenario.world.gravity_mps2 == 0) return false;
    const OrbitHeights orbit = orbit_heights(scenario.world, state);
    const double lowest_m = std::max(scenario.terrain->peak_m() + scenario.vehicle.center_height_m,
                                     scenario.goal.periapsis_m.value_or(0) / 2);
    return orbit.apoapsis_m && orbit.periapsis_m > lowest_m;
}

}  // namespace lander
