// The angles and distances here are composition, chosen by eye. Sizes go with the radius of the lander's outline.
#include "render/view/framing.hpp"

#include <glm/common.hpp>

#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"
#include "render/math.hpp"
#include "render/ships/ship_model.hpp"
#include "render/view/camera_rig.hpp"

namespace lander {
namespace {

/// In a rendezvous it does, unless the target is more than twice as far as the ground.
bool heads_for_target(const Scene& scene) {
    if (has_ended(scene.state)) return has_met_target(scene.state);
    return has_target(*scene.scenario) &&
           target_from(*scene.scenario, scene.state).range_m() < 2 * altitude_m(*scene.scenario, scene.state);
}

/// How far a camera tips down to keep a round world's horizon in the picture.
double horizon_dip_rad(const Scene& scene) {
    constexpr double kShareOfTrueDip = 0.75;  // so the horizon still sinks as the lander climbs
    const double radius_m = scene.scenario->world.radius_m;
    const double height_m = altitude_m(*scene.scenario, scene.state);
    return radius_m > 0 && height_m > 0 ? kShareOfTrueDip * std::acos(radius_m / (radius_m + height_m)) : 0;
}

/// The pad, or a place on the way to it. Framing one that is very far off would leave a low lander too small to fly.
glm::dvec2 toward_pad_m(const Scene& scene, int pad, double height_m) {
    constexpr double kReach_radii = 25;
    constexpr double kReachPerHeight = 3;
    const glm::dvec3 lander_m = scene.lander_m();
    const glm::dvec2 gap_m = scene.pad_m(pad) - lander_m;
    const double reach_m = kReach_radii * outline_radius_m(scene.scenario->vehicle) + kReachPerHeight * height_m;
    glm::dvec2 framed_m = glm::clamp(gap_m, -reach_m, reach_m);
    if (scene.scenario->world.is_round()) {
        // A pad that is far round the world is ignored, or it would swing from ahead to behind as its antipode went by.
        const double round_rad = std::abs(curvature_at_lander(scene).longitude_rad(lander_m.x + gap_m.x));
        framed_m.x *= 1 - smooth_step(0.5, 2.0, round_rad);
        // The further off it is, the more the ground below the lander stands in for its height.
        if (std::abs(gap_m.x) > reach_m) framed_m.y = std::lerp(-height_m, framed_m.y, reach_m / std::abs(gap_m.x));
    }
    return glm::dvec2(lander_m) + framed_m;
}

/// It looks further ahead from higher up. The height is a mean, so that the picture does not bob over every ridge.
glm::dvec2 ground_ahead_m(const Scene& scene, double height_m) {
    constexpr double kShortestLook_s = 2;
    constexpr double kLongestLook_s = 12;
    constexpr int kSamples = 16;
    const double look_s = std::min(kShortestLook_s + 0.5 * std::sqrt(height_m), kLongestLook_s);
    const double ahead_m = scene.state.velocity_mps.x * look_s;
    const double x_m = scene.lander_m().x + ahead_m;
    const double stretch_m = 0.5 * height_m + std::abs(ahead_m);
    double sum_m = 0;
    for (int i = 0; i < kSamples; ++i) {
        sum_m += scene.scenario->terrain->height_m(x_m + (i / (kSamples - 1.0) - 0.5) * stretch_m);
    }
    return {x_m, sum_m / kSamples};
}

glm::dvec2 destination_m(const Scene& scene) {
    if (heads_for_target(scene)) return scene.target_m();
    if (has_ended(scene.state)) {
        const glm::dvec3 lander_m = scene.lander_m();
        return {lander_m.x, scene.is_in_space() ? lander_m.y : scene.scenario->terrain->height_m(lander_m.x)};
    }
    const double height_m = std::max(0.0, altitude_m(*scene.scenario, scene.state));
    return scene.target_pad ? toward_pad_m(scene, *scene.target_pad, height_m) : ground_ahead_m(scene, height_m);
}

/// In straight axes.
glm::dvec2 from_lander_m(const Scene& scene, const glm::dvec2& place_m) {
    return curvature_at_lander(scene).bent(glm::dvec3(place_m, 0)) - scene.lander_m();
}

}  // namespace

Curvature curvature_at_lander(const Scene& scene) {
    return {scene.scenario->world.radius_m, scene.lander_m().x};
}

Destination destination_of(const Scene& scene) {
    return {from_lander_m(scene, destination_m(scene)), heads_for_target(scene)};
}

Framing orbit_framing(const Scene& scene, const Destination& destination) {
    constexpr double kFilledShare = 0.66;  // of the picture's height: keeps the lander clear of the edges and the HUD
    constexpr double kMargin_radii = 2.6;
    constexpr double kElevation_rad = radians(13);
    // The box that holds the lander and its destination, and any other lander and its own.
    glm::dvec2 low_m = glm::min(destination.gap_m, 0.0);
    glm::dvec2 high_m = glm::max(destination.gap_m, 0.0);
    if (scene.other && scene.frames_other) {
        for (const glm::dvec2& point_m : {glm::dvec2(scene.other->lander_m()), destination_m(*scene.other)}) {
            low_m = glm::min(low_m, from_lander_m(scene, point_m));
            high_m = glm::max(high_m, from_lander_m(scene, point_m));
        }
    }
    double radius_m = std::max(high_m.x - low_m.x, high_m.y - low_m.y) / (2 * kFilledShare) +
                      kMargin_radii * outline_radius_m(scene.scenario->vehicle);
    if (destination.is_target) radius_m += 0.4 * kCommandModuleLength_m;
    return {.radius_m = radius_m,
            .focus = (low_m + high_m) / (2 * radius_m),
            .elevation_rad = kElevation_rad + (destination.is_target ? horizon_dip_rad(scene) : 0)};
}

Framing overhead_framing(const Scene& scene, const Destination& destination) {
    constexpr double kClosest_radii = 5;
    constexpr double kWideningPerHeight = 0.1;
    constexpr double kWideningPerDistance = 0.45;
    constexpr double kLead = 0.3;  // it looks this share of the way to the destination
    const glm::dvec2& gap_m = destination.gap_m;
    const double radius_m = kClosest_radii * outline_radius_m(scene.scenario->vehicle) +
                            kWideningPerHeight * std::abs(gap_m.y) + kWideningPerDistance * std::abs(gap_m.x);
    return {.radius_m = radius_m, .focus = {kLead * gap_m.x / radius_m, 0}, .elevation_rad = kStraightDown_rad};
}

Framing chase_framing(const Scene& scene, const Destination& destination, double side) {
    constexpr double kClosest_radii = 2.3;
    constexpr double kLookBelow = 0.2;  // view radii
    const glm::dvec2& gap_m = destination.gap_m;
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    if (destination.is_target) {
        // Over the lander's shoulder, at the target.
        return {.radius_m = kClosest_radii * size_m + 0.2 * kCommandModuleLength_m,
                .focus = {0, -kLookBelow},
                .azimuth_rad = -side * radians(72),
                .elevation_rad = radians(12) - 0.9 * std::atan2(gap_m.y, std::abs(gap_m.x))};
    }
    // On the approach it draws back and looks down, to show the ground that is coming up. It closes in for touchdown.
    const double height_radii = -gap_m.y / size_m;
    const double approaching = smooth_step(1.0, 6.0, height_radii) - smooth_step(15.0, 80.0, height_radii);
    return {.radius_m = kClosest_radii * size_m * (1 + 0.6 * approaching),
            .focus = {0, -kLookBelow - 0.3 * approaching},
            .azimuth_rad = -side * radians(64),
            .elevation_rad = radians(15 + 17 * approaching) + horizon_dip_rad(scene) * (1 - approaching)};
}

double chase_side(const Scene& scene, const Destination& destination, double last_side) {
    // Under these, the camera would swing round at every wobble of a hover, or of a docking from straight below.
    constexpr double kLeastSpeed_mps = 3;
    constexpr double kLeastLean = 0.3;
    const glm::dvec2& gap_m = destination.gap_m;
    const double vx_mps = scene.state.velocity_mps.x;
    if (destination.is_target) {
        return std::abs(gap_m.x) > kLeastLean * std::abs(gap_m.y) ? std::copysign(1.0, gap_m.x) : last_side;
    }
    return std::abs(vx_mps) > kLeastSpeed_mps ? std::copysign(1.0, vx_mps) : last_side;
}

}  // namespace lander
