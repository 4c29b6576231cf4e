#include "render/view/clearance.hpp"

#include <glm/geometric.hpp>

#include "lander/sim/contact.hpp"
#include "render/ground/ground.hpp"
#include "render/view/framing.hpp"

namespace lander {
namespace {

/// Of the tiles that the camera feels its way by. Over a round world, fine ones would be left behind as soon as made.
double least_tile_size_m(const Scene& scene) {
    constexpr double kFinest_m = 32;  // finer is more exact, and makes more tiles
    return std::max(kFinest_m, scene.scenario->world.is_round() ? altitude_m(*scene.scenario, scene.state) : 0);
}

/// The legs are what a pilot watches. This is the feet, or near touchdown a little above them, clear of the ground.
glm::dvec3 legs_m(const Scene& scene) {
    constexpr double kDropWhenLanded = 0.7;  // of the way from the centre to the feet
    const double feet_m = scene.scenario->vehicle.center_height_m;
    const double drop_m = std::clamp(altitude_m(*scene.scenario, scene.state) + kDropWhenLanded * feet_m, 0.0, feet_m);
    return scene.lander_m() - glm::dvec3(0, drop_m, 0);
}

/// Both ends are in straight axes.
bool has_clear_sight(const glm::dvec3& from_m, const glm::dvec3& eye_m, const Scene& scene, Ground& ground,
                     double margin) {
    constexpr int kSamples = 32;
    const Curvature curvature = curvature_at_lander(scene);
    // Seen from far off, a globe falls away, and a clearance that kept growing with distance would never be met.
    const double grows_until_m = curvature.is_round() ? 0.2 * curvature.radius_m : INFINITY;
    const double least_tile_m = least_tile_size_m(scene);
    const glm::dvec3 line_m = eye_m - from_m;
    const double length_m = glm::length(line_m);
    for (int i = kSamples; i > 0; --i) {
        const double share = square(static_cast<double>(i) / kSamples);  // closest together near the lander
        const glm::dvec3 point_m = curvature.unbent(from_m + line_m * share);
        if (point_m.y > ground.ceiling_m()) continue;
        // The mesh that is drawn there is about this fine.
        const double tile_size_m = std::max(least_tile_m, length_m * (0.25 + 0.25 * share));
        const double clearance_m = margin * std::min(share * length_m, grows_until_m);
        if (point_m.y < ground.height_m(point_m.x, point_m.z, tile_size_m) + clearance_m) return false;
    }
    return true;
}

double lift_to_see_rad(const glm::dvec3& point_m, const CameraRig& rig, const Scene& scene, Ground& ground,
                       double margin) {
    constexpr int kBisections = 10;  // to about a tenth of a degree
    const auto is_clear = [&](double lift_rad) {
        return has_clear_sight(point_m, rig.viewpoint(scene.lander_m(), lift_rad).eye_m, scene, ground, margin);
    };
    if (is_clear(0)) return 0;
    double low_rad = 0;
    double high_rad = kStraightDown_rad - rig.elevation_rad;
    for (int i = 0; i < kBisections; ++i) {
        const double middle_rad = (low_rad + high_rad) / 2;
        (is_clear(middle_rad) ? high_rad : low_rad) = middle_rad;
    }
    return high_rad;
}

}  // namespace

double least_lift_rad(const CameraRig& rig, const Scene& scene, Ground& ground, double margin) {
    return lift_to_see_rad(legs_m(scene), rig, scene, ground, margin);
}

double lift_to_see_pad_rad(const CameraRig& rig, const Scene& scene, Ground& ground) {
    constexpr double kMargin = 0.03;
    constexpr double kNeeded_radii = 24;  // from the lander, as is the next
    constexpr double kIgnored_radii = 40;
    constexpr double kMost_rad = radians(45);  // any more, and the lander's tilt would be lost for it
    if (!scene.target_pad || has_ended(scene.state)) return 0;
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    // A little above it, since the coarse ground that is felt for is not quite level there.
    const glm::dvec3 pad_m =
        curvature_at_lander(scene).bent(scene.pad_m(*scene.target_pad) + glm::dvec3(0, 0.3 * size_m, 0));
    const double need = 1 - smooth_step(kNeeded_radii, kIgnored_radii, glm::distance(pad_m, scene.lander_m()) / size_m);
    return need > 0 ? need * std::min(lift_to_see_rad(pad_m, rig, scene, ground, kMargin), kMost_rad) : 0;
}

void raise_out_of_ground(Viewpoint& view, const Scene& scene, Ground& ground) {
    glm::dvec3 eye_m = view.curvature.unbent(view.eye_m);
    if (eye_m.y >= ground.ceiling_m()) return;
    const double tile_size_m = std::max(least_tile_size_m(scene), glm::distance(view.eye_m, scene.lander_m()) / 2);
    // High enough that the near plane does not cut into the ground.
    eye_m.y = std::max(eye_m.y, ground.height_m(eye_m.x, eye_m.z, tile_size_m) + 2 * view.near_m);
    view.eye_m = view.curvature.bent(eye_m);
}

}  // namespace lander
