// Sizes, speeds and colours here are chosen by eye. Lengths go with the lander's radius, so that they suit any vehicle.
#include "render/effects/particles.hpp"

#include <glm/gtc/quaternion.hpp>

#include "lander/sim/faults.hpp"
#include "lander/sim/random.hpp"
#include "render/ground/ground.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

/// Something thrown from a place in the scene near the lander. In a vacuum it flies on a parabola.
struct Throw {
    const Stage& stage;
    glm::dvec3 from_m;
    glm::dvec3 velocity_mps;

    /// In orbit it seems to fly straight, since the lander and the camera fall along with it.
    glm::dvec3 in_scene_m(double time_s) const {
        const double gravity_mps2 = stage.scene.is_in_space() ? 0 : stage.scene.scenario->world.gravity_mps2;
        return from_m + velocity_mps * time_s - glm::dvec3(0, gravity_mps2 * time_s * time_s / 2, 0);
    }

    /// In the view's straight axes. Near the ground, its path bends as the ground does.
    glm::dvec3 in_view_m(double time_s) const {
        const glm::dvec3 place_m = in_scene_m(time_s);
        if (!stage.scene.is_in_space()) return stage.view.curvature.bent(place_m);
        const glm::dvec3 lander_m = stage.scene.lander_m();
        return stage.lander_m + stage.view.curvature.axes_at(lander_m.x) * (place_m - lander_m);
    }
};

/// Towards any point of the compass, climbing at a slope between the two.
glm::dvec3 random_direction(Random& random, double least_slope, double most_slope) {
    const double angle_rad = random.uniform(0, 2 * kPi);
    return glm::normalize(
        glm::dvec3(std::cos(angle_rad), random.uniform(least_slope, most_slope), std::sin(angle_rad)));
}

/// Upwards from the ground, and downwards too in space.
glm::dvec3 burst_direction(const Stage& stage, Random& random, double least_slope, double most_slope) {
    return random_direction(random, stage.scene.is_in_space() ? -most_slope : least_slope, most_slope);
}

/// A jet fires when its push gives torque the way that is being asked for.
void add_thruster_puffs(Strokes& strokes, const Stage& stage) {
    constexpr double kLeastShownLevel = 0.02;  // or a lander that holds still would puff all the time
    constexpr double kCoreShare = 0.45;        // of the jet's length: a thin bright core, and then a wide faint cloud
    constexpr glm::vec3 kVapor(0.85F, 0.9F, 1);
    const double size_m = stage.drawn_radius_m();
    for (const Nozzle& nozzle : stage.model.thrusters) {
        const glm::dvec3 torque =
            glm::cross(glm::dvec3(nozzle.position_m.x, 0, nozzle.position_m.z), -glm::dvec3(nozzle.exhaust));
        // Only a stuck thruster fires against its opposite, so it is counted apart from the rest.
        const Actuation& actuation = stage.scene.state.actuation;
        const Thruster stuck = stage.scene.scenario->faults.stuck_thruster;
        glm::dvec3 stuck_levels(0);
        stuck_levels[axis_of(stuck)] = sign_of(stuck) * actuation.stuck_level;
        const double level = std::min(1.0, std::max({glm::dot(glm::sign(torque), actuation.rcs_level - stuck_levels),
                                                     glm::dot(glm::sign(torque), stuck_levels),
                                                     -glm::dot(glm::dvec2(nozzle.exhaust), actuation.translate)}));
        if (level < kLeastShownLevel) continue;
        const glm::dvec3 mouth_m = stage.to_world(nozzle.position_m);
        const glm::dvec3 jet_m = stage.lander_axes * glm::dvec3(nozzle.exhaust) * (size_m * (0.12 + 0.3 * level));
        const glm::dvec3 core_end_m = mouth_m + jet_m * kCoreShare;
        strokes.push_back({mouth_m, core_end_m, 0.022 * size_m, 1.5, as_light(kVapor, std::sqrt(level))});
        strokes.push_back({core_end_m, mouth_m + jet_m, 0.07 * size_m, 2, as_paint(kVapor, 0.3 * std::sqrt(level))});
    }
}

/// The sheet is shaded with the ground. These are the grains that fly over it. Each is thrown again and again, in a new
/// direction each time, and they take turns evenly.
void add_dust(Strokes& strokes, const Stage& stage, const Blast& blast) {
    constexpr std::uint64_t kGrains = 70;
    constexpr double kLife_s = 0.45;
    constexpr double kSteepestFall = -0.3;
    constexpr double kStreakEnd = 0.55;  // a streak runs back to where the grain was at this share of its age
    const Terrain& terrain = *stage.scene.scenario->terrain;
    const double size_m = stage.model.radius_m;
    const glm::vec3 color = glm::vec3(0.9F, 0.87F, 0.81F) * static_cast<float>(0.5 + 0.5 * stage.sunlight);
    for (std::uint64_t grain = 0; grain < kGrains; ++grain) {
        const double lives = stage.clock_s() / kLife_s + static_cast<double>(grain) / kGrains;
        const double age = lives - std::floor(lives);
        const double age_s = age * kLife_s;
        if (age_s < stage.scene.since_contact_s) continue;  // it would have left after the cutoff
        Random random(static_cast<std::uint64_t>(lives), grain);
        // It skims the ground, whichever way that slopes.
        glm::dvec3 way = random_direction(random, 0.02, 0.12);
        const double run_m = 2 * size_m;
        way.y += std::max(kSteepestFall, (terrain.height_m(blast.place_m.x + way.x * run_m) - blast.place_m.y) / run_m);
        const Throw thrown{stage, blast.place_m + way * (0.25 * size_m), way * (size_m * random.uniform(6, 13))};

        const double radius_m = size_m * random.uniform(0.006, 0.025);
        const double opacity = blast.dust * (1 - age) * random.uniform(0.2, 0.6);
        strokes.push_back({thrown.in_view_m(age_s), thrown.in_view_m(kStreakEnd * age_s), radius_m, 1.2,
                           as_paint(color, opacity), Stroke::Shape::Comet});
    }
}

/// Sparks, and grit that lasts longer.
void add_fragments(Strokes& strokes, const Stage& stage) {
    constexpr std::uint64_t kFragments = 260;
    constexpr std::uint64_t kFragmentsPerSpark = 3;
    constexpr double kLongestSpark_s = 2.5;
    constexpr double kLongestGrit_s = 7;
    constexpr double kStreak_s = 0.12;
    const double time_s = stage.scene.since_contact_s;
    const double size_m = stage.model.radius_m;
    const glm::dvec3 from_m = stage.scene.lander_m() - glm::dvec3(0, 0.5 * size_m, 0);
    for (std::uint64_t fragment = 0; fragment < kFragments; ++fragment) {
        Random random(fragment);
        const glm::dvec3 way = burst_direction(stage, random, 0.1, 1.6);
        const Throw thrown{stage, from_m, way * (size_m * random.uniform(0.4, 3.2))};
        const bool is_spark = fragment % kFragmentsPerSpark == 0;
        const double life_left = 1 - time_s / random.uniform(1, is_spark ? kLongestSpark_s : kLongestGrit_s);
        if (life_left <= 0) continue;
        const glm::vec4 color =
            is_spark ? as_light({1, 0.6F, 0.25F}, 1.3 * life_left) : as_paint({0.62F, 0.6F, 0.56F}, 0.8 * life_left);
        strokes.push_back({thrown.in_view_m(std::max(0.0, time_s - kStreak_s)), thrown.in_view_m(time_s),
                           0.015 * size_m, 1.3, color, Stroke::Shape::Comet});
    }
}

/// With no air, it only swells and fades.
void add_fireball(Strokes& strokes, const Stage& stage) {
    constexpr double kCoolingTime_s = 0.3;
    constexpr double kLeastShownHeat = 0.01;
    // It is drawn small and near the eye, where the ground cannot cut a straight edge through it.
    constexpr double kShareOfDistance = 0.1;
    const double time_s = stage.scene.since_contact_s;
    const double heat = std::exp(-time_s / kCoolingTime_s);
    if (heat < kLeastShownHeat) return;
    const glm::dvec3 at_m = glm::mix(stage.view.eye_m, stage.lander_m, kShareOfDistance);
    const double size_m = kShareOfDistance * stage.model.radius_m;
    const Stroke flame{at_m, at_m, size_m * (1.6 + 3 * time_s), 8, as_light({1, 0.55F, 0.2F}, 1.3 * heat)};
    const Stroke core{at_m, at_m, size_m * (0.9 + 2 * time_s), 4, as_light({1, 0.95F, 0.8F}, 2.5 * heat * heat)};
    strokes.insert(strokes.end(), {flame, core});
}

/// The harder the crash, the further a piece goes. It also keeps a little of the lander's drift.
glm::dvec3 debris_velocity_mps(const Stage& stage, Random& random) {
    constexpr double kLeastViolence = 0.45;
    constexpr double kMostViolence = 1.1;
    constexpr double kImpactPerViolence_mps = 40;
    constexpr double kDriftShare = 0.15;
    constexpr double kMostDrift_mps = 3;
    const glm::dvec2 impact_mps = stage.scene.is_in_space() ? glm::dvec2(0) : stage.scene.state.velocity_mps;
    const glm::dvec3 way = burst_direction(stage, random, 0.4, 1.5);
    const double violence = std::min(kLeastViolence + glm::length(impact_mps) / kImpactPerViolence_mps, kMostViolence);
    // A throw's range goes with the square of its speed, so the wreck's spread goes with the lander's size.
    const double size_m = stage.model.radius_m;
    return way * (std::sqrt(size_m) * violence * random.uniform(0.9, 2.4)) +
           glm::dvec3(std::clamp(kDriftShare * impact_mps.x, -kMostDrift_mps, kMostDrift_mps), 0, 0);
}

/// How long a piece has flown: until now, or until it came down.
double debris_flight_s(const Stage& stage, const Throw& thrown) {
    constexpr double kLongestFlight_s = 30;  // bounds the search
    constexpr double kLongestDrift_s = 600;  // in space, where it never comes down
    constexpr double kStride_s = 0.25;
    constexpr int kHalvings = 5;  // of the stride, to under 10 ms
    constexpr double kGroundTile_m = 64;
    if (stage.scene.is_in_space()) return std::min(stage.scene.since_contact_s, kLongestDrift_s);

    const double size_m = stage.model.radius_m;
    const auto is_down = [&](double time_s) {
        const glm::dvec3 at_m = thrown.in_scene_m(time_s);
        return at_m.y < stage.ground.height_m(at_m.x, at_m.z, kGroundTile_m) + 0.05 * size_m;
    };
    const double elapsed_s = std::min(stage.scene.since_contact_s, kLongestFlight_s);
    double flown_s = 0;
    while (flown_s < elapsed_s && !is_down(flown_s + kStride_s)) flown_s += kStride_s;
    for (int halving = 1; halving <= kHalvings; ++halving) {
        const double next_s = flown_s + std::ldexp(kStride_s, -halving);
        if (!is_down(next_s)) flown_s = next_s;
    }
    return std::min(flown_s, elapsed_s);
}

}  // namespace

void add_particles(Strokes& strokes, const Stage& stage) {
    if (!stage.view.is_inside) add_thruster_puffs(strokes, stage);
    if (stage.blast && stage.blast->dust > 0) add_dust(strokes, stage, *stage.blast);
    if (!stage.scene.crashed) return;
    add_fragments(strokes, stage);
    add_fireball(strokes, stage);
}

Placement debris_placement(const Stage& stage, std::size_t part) {
    const Scene& scene = stage.scene;
    const glm::dvec3 center_m = stage.model.parts[part].center_m;
    Random random(part, 1);
    const Throw thrown{stage, scene.lander_m() + glm::mat3_cast(scene.state.attitude) * center_m,
                       debris_velocity_mps(stage, random)};
    const double flown_s = debris_flight_s(stage, thrown);
    const glm::dvec3 spin_axis = random_direction(random, -1, 1);
    const double spin_radps = random.uniform(1, 4);
    const glm::dmat3 axes = glm::mat3_cast(glm::angleAxis(spin_radps * flown_s, spin_axis)) * stage.lander_axes;
    return {thrown.in_view_m(flown_s) - axes * center_m, axes};
}

}  // namespace lander
