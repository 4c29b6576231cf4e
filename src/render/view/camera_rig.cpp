#include "render/view/camera_rig.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace lander {
namespace {

constexpr double kMapTanHalfField = 0.04;  // a long lens: with a wide one, the globe would bulge over a low orbit

}  // namespace

CameraRig CameraRig::toward(const CameraRig& goal, double share) const {
    // It rolls while it is far out, where there is no ground to roll into.
    const double roll_share = goal.map_share > map_share ? square(square(share)) : 1 - square(square(1 - share));
    return {focus + (goal.focus - focus) * share,
            std::lerp(log_radius, goal.log_radius, share),
            azimuth_rad + wrap_angle(goal.azimuth_rad - azimuth_rad) * share,
            std::lerp(elevation_rad, goal.elevation_rad, share),
            shift + (goal.shift - shift) * share,
            std::lerp(roll_rad, goal.roll_rad, roll_share),
            std::lerp(map_share, goal.map_share, share)};
}

Viewpoint CameraRig::viewpoint(const glm::dvec3& lander_m, double lift_rad) const {
    const double radius_m = std::exp(log_radius);
    const double elevation = std::min(elevation_rad + lift_rad, kStraightDown_rad);
    Viewpoint view;
    view.map_share = map_share;
    view.tan_half_field *= std::pow(kMapTanHalfField / kTanHalfFieldOfView, square(map_share));
    view.right = {std::cos(azimuth_rad), 0, -std::sin(azimuth_rad)};
    view.forward = -glm::dvec3(std::sin(azimuth_rad) * std::cos(elevation), std::sin(elevation),
                               std::cos(azimuth_rad) * std::cos(elevation));
    view.up = glm::cross(view.right, view.forward);
    // Only the part of the offset that lies across the picture counts, so the lander keeps its distance.
    const glm::dvec3 offset_m(focus * radius_m, 0);
    view.eye_m =
        lander_m + offset_m - view.forward * (glm::dot(offset_m, view.forward) + radius_m / view.tan_half_field);
    // The picture is shifted by turning the eye. Moving it could take it nearer the ground.
    view.forward = glm::normalize(view.forward - (view.right * shift.x + view.up * shift.y) * view.tan_half_field);
    // The horizon stays level. Looking steeply down there is none, and the flight line stays level instead.
    const double steepness = smooth_step(radians(40), radians(70), elevation);
    const glm::dvec3 upward = glm::mix(glm::dvec3(0, 1, 0), view.up, steepness);
    view.right = glm::normalize(glm::cross(view.forward, upward));
    view.up = glm::cross(view.right, view.forward);
    if (roll_rad == 0) return view;

    const SinCos roll = sin_cos(roll_rad);
    const glm::dmat3 turn(roll.cos, roll.sin, 0, -roll.sin, roll.cos, 0, 0, 0, 1);
    view.eye_m = lander_m + turn * (view.eye_m - lander_m);
    for (glm::dvec3* axis : {&view.right, &view.up, &view.forward}) *axis = turn * *axis;
    return view;
}

}  // namespace lander
