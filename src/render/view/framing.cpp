// The angles and distances here are composition, chosen by eye. Sizes go with the radius of the lander's outline.
#include "render/view/framing.hpp"

#include <glm/common.hpp>

#include <array>
#include <utility>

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

/// From these angles, as near as it can come with the lander and its destination in the room. Low down, the ground
/// under the lander must be there too.
Framing fitted(Framing framing, const Scene& scene, const glm::dvec2& gap_m, const glm::dvec2& room) {
    constexpr double kEdge_radii = 1.5;  // kept round each, for the lander's gauge or the pad's depth
    constexpr double kEdgeShare = 0.24;  // of the room: the least that is kept, for labels
    constexpr double kUsedShare = 0.88;  // the rest is for the camera's lag, and for the slant of a shifted picture
    constexpr double kLeastRoom = 0.15;
    constexpr double kMostRoom = 0.85;  // a larger shift would turn the eye until left and right were lost
    constexpr int kBisections = 14;     // of the radius's logarithm, to a thousandth
    const Viewpoint axes =
        CameraRig{.azimuth_rad = framing.azimuth_rad, .elevation_rad = framing.elevation_rad}.viewpoint({}, 0);
    const glm::dvec2 half = glm::clamp(kUsedShare * room, kLeastRoom, kMostRoom);
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    const double below_x_m = gap_m.x * smooth_step(12.0, 40.0, std::abs(gap_m.y) / size_m);
    const std::array points_m{glm::dvec3(gap_m, 0), glm::dvec3(below_x_m, gap_m.y, 0)};
    const auto edge_at = [&](double half_height_m) {
        return glm::max(kEdgeShare * half, kEdge_radii * size_m / half_height_m);
    };
    // The corners of the box round them all, in view radii from the lander.
    const auto box_at = [&](double radius_m) {
        std::pair box(-edge_at(radius_m), edge_at(radius_m));
        for (const glm::dvec3& point_m : points_m) {
            // The picture's half height is the view radius at the lander, and grows with depth.
            const double half_height_m =
                std::max(radius_m + glm::dot(point_m, axes.forward) * axes.tan_half_field, 1e-3 * radius_m);
            const glm::dvec2 at = glm::dvec2(glm::dot(point_m, axes.right), glm::dot(point_m, axes.up)) / half_height_m;
            box = {glm::min(box.first, at - edge_at(half_height_m)), glm::max(box.second, at + edge_at(half_height_m))};
        }
        return box;
    };
    double near_m = framing.radius_m;
    double far_m = (near_m + glm::length(gap_m)) / std::min({half.x, half.y, 1.0});
    for (int i = 0; i < kBisections; ++i) {
        const double middle_m = std::sqrt(near_m * far_m);
        const auto [low, high] = box_at(middle_m);
        (high.x - low.x <= 2 * half.x && high.y - low.y <= 2 * half.y ? far_m : near_m) = middle_m;
    }
    const auto [low, high] = box_at(far_m);
    framing.radius_m = far_m;
    framing.shift = (low + high) / -2.0;
    return framing;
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
    // From far off it sinks, so that the lander stands against the black sky and not on the skyline.
    constexpr double kNearElevation_rad = radians(13);
    constexpr double kFarElevation_rad = radians(6);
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
    const double far = smooth_step(8.0, 22.0, radius_m / outline_radius_m(scene.scenario->vehicle));
    return {.radius_m = radius_m,
            .focus = (low_m + high_m) / (2 * radius_m),
            .elevation_rad = destination.is_target ? kNearElevation_rad + horizon_dip_rad(scene)
                                                   : std::lerp(kNearElevation_rad, kFarElevation_rad, far)};
}

Framing overhead_framing(const Scene& scene, const Destination& destination, const glm::dvec2& room) {
    constexpr double kClosest_radii = 4.5;
    constexpr double kWideningPerHeight = 0.12;
    // Short of straight down, so that the pad shows below the lander, and the gap between them is the height.
    constexpr double kElevation_rad = radians(66);
    const double radius_m = kClosest_radii * outline_radius_m(scene.scenario->vehicle) +
                            kWideningPerHeight * std::abs(destination.gap_m.y) +
                            (destination.is_target ? kCommandModuleLength_m : 0);
    return fitted({.radius_m = radius_m, .elevation_rad = kElevation_rad}, scene, destination.gap_m, room);
}

Framing chase_framing(const Scene& scene, const Destination& destination, const glm::dvec2& room, double side) {
    constexpr double kClosest_radii = 2.6;
    // It stays nearer to the side than to behind, or a lean to the left would be one towards the camera.
    constexpr double kSwing_rad = radians(28);
    constexpr double kSwingToTarget_rad = radians(44);
    constexpr double kLowest_rad = radians(15);
    constexpr double kHighest_rad = radians(48);
    const glm::dvec2& gap_m = destination.gap_m;
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    // From very far off the destination tells nothing yet, so it looks at the horizon instead.
    const double range_radii = glm::length(gap_m) / size_m;
    const double interest =
        1 - (destination.is_target ? smooth_step(30.0, 120.0, range_radii) : smooth_step(200.0, 600.0, range_radii));
    const glm::dvec2 framed_m = gap_m * std::pow(interest, 6);
    const double dip_rad = (1 - interest) * horizon_dip_rad(scene);
    if (destination.is_target) {
        return fitted(
            {.radius_m = kClosest_radii * size_m + 0.3 * kCommandModuleLength_m,
             .azimuth_rad = -side * kSwingToTarget_rad,
             .elevation_rad = radians(12) + dip_rad - 0.6 * interest * std::atan2(gap_m.y, std::abs(gap_m.x))},
            scene, framed_m, room);
    }
    // It looks down over the lander at the pad, and sinks to its side for touchdown.
    const double dive = std::sin(interest * std::atan2(std::max(-gap_m.y, 0.0), std::abs(gap_m.x) + 9 * size_m));
    return fitted({.radius_m = kClosest_radii * size_m,
                   .azimuth_rad = -side * kSwing_rad * (1 - 0.45 * dive),
                   .elevation_rad = std::lerp(kLowest_rad, kHighest_rad, dive) + dip_rad},
                  scene, framed_m, room);
}

double chase_side(const Scene& scene, const Destination& destination, double last_side) {
    // Under these, the camera would swing round at every wobble of a hover, or of a docking from straight below.
    constexpr double kLeastGap_radii = 4;
    constexpr double kLeastLean = 0.3;
    const glm::dvec2& gap_m = destination.gap_m;
    const double least_m = kLeastLean * std::abs(gap_m.y) +
                           (destination.is_target ? 0 : kLeastGap_radii * outline_radius_m(scene.scenario->vehicle));
    return std::abs(gap_m.x) > least_m ? std::copysign(1.0, gap_m.x) : last_side;
}

}  // namespace lander
