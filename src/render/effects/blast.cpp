#include "render/effects/blast.hpp"

#include <glm/gtc/quaternion.hpp>

#include "render/math.hpp"

namespace lander {
namespace {

/// A picture remembers nothing. So a lander that has come this low gently, and burnt fuel, is taken to have scoured.
double scour_under(const Scene& scene, double range_radii) {
    const State& state = scene.state;
    if (scene.crashed) return 0;
    if (state.gear.has_landed && !state.has_staged) return 1;
    const double speed_limits = glm::length(state.velocity_mps) / scene.scenario->limits.vertical_mps;
    const double burnt_share =
        1 - state.fuel_kg / (scene.scenario->start.fuel_fraction * scene.scenario->vehicle.fuel_kg);
    const bool has_burnt = state.fuel_used_kg > 0 || burnt_share > 0 || scene.cutoff_thrust_n > 0;
    return has_burnt ? (1 - smooth_step(1.0, 2.5, range_radii)) * (1 - smooth_step(1.0, 2.0, speed_limits)) : 0;
}

}  // namespace

std::optional<Blast> blast_of(const Scene& scene, double size_m) {
    constexpr double kHighest_radii = 6;   // Apollo's crews saw dust from about 30 m
    constexpr double kLeastUpright = 0.3;  // the cosine of the tilt: past 73°, the exhaust misses the ground
    constexpr double kDustiness = 2;       // a quarter of full thrust raises all the dust that there is
    constexpr double kClearing_radiips = 25;
    // Once it has lifted off, the mark stays with the stage that made it.
    if (scene.descent_stage && scene.state.gear.has_landed) {
        const glm::dvec3 left_m = scene.descent_stage->lander_m();
        return Blast{{left_m.x, scene.scenario->terrain->height_m(left_m.x), 0}, 0, 1};
    }
    const glm::dvec3 up = glm::mat3_cast(scene.state.attitude)[1];
    if (up.y < kLeastUpright || scene.is_in_space()) return std::nullopt;

    const Terrain& terrain = *scene.scenario->terrain;
    const glm::dvec3 lander_m = scene.lander_m();
    const double range_m = std::max(0.0, lander_m.y - terrain.height_m(lander_m.x)) / up.y;
    const double x_m = lander_m.x - up.x * range_m;
    Blast blast{{x_m, terrain.height_m(x_m), -up.z * range_m}, 0, scour_under(scene, range_m / size_m)};
    const bool is_cut_off = has_ended(scene.state);
    blast.cleared_radii = is_cut_off ? kClearing_radiips * scene.since_contact_s : 0;
    const double thrust_n = is_cut_off ? scene.cutoff_thrust_n : scene.state.actuation.thrust_n;
    if (blast.cleared_radii < kDustReach_radii && !scene.crashed) {
        blast.dust =
            std::min(1.0, kDustiness * std::sqrt(std::max(thrust_n, 0.0) / scene.scenario->vehicle.full_thrust_n())) *
            (1 - smooth_step(1.0, kHighest_radii, range_m / size_m));
    }
    return blast.dust > 0 || blast.scour > 0 ? std::optional(blast) : std::nullopt;
}

}  // namespace lander
