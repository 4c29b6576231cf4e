#include "render/view/camera.hpp"

#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"
#include "render/ground/ground.hpp"
#include "render/land/scenery.hpp"
#include "render/ships/lander_model.hpp"
#include "render/view/orbit_map.hpp"

namespace lander {
namespace {

constexpr double kSwitchTime_s = 0.9;
constexpr double kFollowTime_s = 0.35;
constexpr double kZoomStep = 0.2;
constexpr double kMostFocus = 0.66;  // view radii: keeps the lander clear of the picture's edges and the HUD
constexpr double kLargestRadius_m = 1e5;
constexpr double kStraightDown_rad = kPi / 2;

// With a wider lens the globe would bulge over a low orbit.
constexpr double kMapTanHalfField = 0.04;
constexpr double kMapMargin = 1.2;
constexpr double kClosestMap_radii = 0.02;  // of the world

Curvature curvature_at_lander(const Scene& scene) {
    return {scene.scenario->world.radius_m, scene.lander_m().x};
}

/// Unless the ground is much the nearer.
bool heads_for_target(const Scene& scene) {
    if (scene.state.contact != Contact::None) return scene.state.contact == Contact::Target;
    return has_target(*scene.scenario) &&
           target_from(*scene.scenario, scene.state).range_m() < 2 * altitude_m(*scene.scenario, scene.state);
}

/// How far a camera tips down to keep a round world's horizon in the picture.
double horizon_dip_rad(const Scene& scene) {
    const double radius_m = scene.scenario->world.radius_m;
    const double height_m = altitude_m(*scene.scenario, scene.state);
    return radius_m > 0 && height_m > 0 ? 0.75 * std::acos(radius_m / (radius_m + height_m)) : 0;
}

/// The rendezvous target, the target pad, or else the ground a few seconds ahead.
glm::dvec2 destination_m(const Scene& scene) {
    if (heads_for_target(scene)) return scene.target_m();
    const Terrain& terrain = *scene.scenario->terrain;
    const glm::dvec3 lander_m = scene.lander_m();
    if (scene.state.contact != Contact::None) {
        return {lander_m.x, scene.is_in_space() ? lander_m.y : terrain.height_m(lander_m.x)};
    }
    const double height_m = std::max(0.0, altitude_m(*scene.scenario, scene.state));
    if (scene.target_pad) {
        // Framing a pad that is very far off would leave a low lander too small to fly.
        const glm::dvec2 gap_m = scene.pad_m(*scene.target_pad) - lander_m;
        const double reach_m = 25 * outline_radius_m(scene.scenario->vehicle) + 3 * height_m;
        // On a round world, one that is far round would swing from ahead to behind as its antipode went by.
        const double round_rad = std::abs(curvature_at_lander(scene).longitude_rad(lander_m.x + gap_m.x));
        return glm::dvec2(lander_m) +
               glm::dvec2(
                   std::clamp(gap_m.x, -reach_m, reach_m) * (1 - smooth_step(0.5, 2.0, round_rad)),
                   scene.scenario->world.is_round() && std::abs(gap_m.x) > reach_m
                       ? std::lerp(-height_m, std::clamp(gap_m.y, -reach_m, reach_m), reach_m / std::abs(gap_m.x))
                       : std::clamp(gap_m.y, -reach_m, reach_m));
    }
    const double ahead_m = scene.state.velocity_mps.x * std::min(2 + 0.5 * std::sqrt(height_m), 12.0);
    // An average, so that the picture does not bob over every ridge.
    constexpr int kSamples = 16;
    double ground_m = 0;
    for (int i = 0; i < kSamples; ++i) {
        ground_m += terrain.height_m(lander_m.x + ahead_m +
                                     (i / (kSamples - 1.0) - 0.5) * (0.5 * height_m + std::abs(ahead_m)));
    }
    return {lander_m.x + ahead_m, ground_m / kSamples};
}

/// In the lander's straight axes.
glm::dvec2 from_lander_m(const Scene& scene, const glm::dvec2& place_m) {
    return curvature_at_lander(scene).bent(glm::dvec3(place_m, 0)) - scene.lander_m();
}

/// The corners, from the lander, of all that the orbit camera shows.
std::pair<glm::dvec2, glm::dvec2> framed_box_m(const Scene& scene, const glm::dvec2& gap_m) {
    glm::dvec2 low_m = glm::min(gap_m, 0.0);
    glm::dvec2 high_m = glm::max(gap_m, 0.0);
    if (scene.other && scene.frames_other) {
        for (const glm::dvec2& point_m : {glm::dvec2(scene.other->lander_m()), destination_m(*scene.other)}) {
            low_m = glm::min(low_m, from_lander_m(scene, point_m));
            high_m = glm::max(high_m, from_lander_m(scene, point_m));
        }
    }
    return {low_m, high_m};
}

/// Of the tiles that the camera feels its way by. Over a round world, fine ones would be left behind as soon as made.
double least_tile_size_m(const Scene& scene) {
    return std::max(32.0, scene.scenario->world.is_round() ? altitude_m(*scene.scenario, scene.state) : 0);
}

}  // namespace

Camera::Rig Camera::Rig::toward(const Rig& goal, double share) const {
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

Viewpoint Camera::Rig::viewpoint(const glm::dvec3& lander_m, double lift_rad) const {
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
    // By turning, and not by moving, which could take the eye nearer the ground.
    view.forward = glm::normalize(view.forward - (view.right * shift.x + view.up * shift.y) * view.tan_half_field);
    // The horizon stays level; looking straight down there is none, and the flight line stays level instead.
    const glm::dvec3 upward = glm::mix(glm::dvec3(0, 1, 0), view.up, smooth_step(radians(40), radians(70), elevation));
    view.right = glm::normalize(glm::cross(view.forward, upward));
    view.up = glm::cross(view.right, view.forward);
    if (roll_rad == 0) return view;
    const SinCos roll = sin_cos(roll_rad);
    const glm::dmat3 turn(roll.cos, roll.sin, 0, -roll.sin, roll.cos, 0, 0, 0, 1);
    view.eye_m = lander_m + turn * (view.eye_m - lander_m);
    for (glm::dvec3* axis : {&view.right, &view.up, &view.forward}) *axis = turn * *axis;
    return view;
}

void Camera::set_mode(CameraMode mode) {
    if (rig_) {
        departed_ = *rig_;
        switch_progress_ = 0;
    }
    mode_ = mode;
    drag_rad_ = {0, 0};
    log_zoom_ = 0;
    map_log_zoom_ = 0;
}

void Camera::next_mode() {
    const std::size_t count = kCameraNames.size() - (has_map_ ? 0 : 1);
    set_mode(static_cast<CameraMode>((static_cast<std::size_t>(mode_) + 1) % count));
}

void Camera::drag(const glm::dvec2& turn_rad) {
    drag_rad_ = {wrap_angle(drag_rad_.x + turn_rad.x), std::clamp(drag_rad_.y + turn_rad.y, -0.9, 1.35)};
}

void Camera::zoom(double steps) {
    log_zoom_ -= steps * kZoomStep;
}

double Camera::view_radius_m() const {
    return rig_ ? std::exp(rig_->log_radius) : 0;
}

Camera::Rig Camera::map_goal(const Scene& scene, double aspect, double follow) {
    const MapFrame frame = map_frame(scene);
    Covered& covered = map_covered_;
    covered = {std::lerp(covered.top, scene.covered.top, follow),
               std::lerp(covered.bottom, scene.covered.bottom, follow),
               std::lerp(covered.left, scene.covered.left, follow)};
    // The instruments take up the sides of a wide picture.
    const double width = std::max(std::min(aspect, std::max(1.0, aspect - 0.6)) - covered.left, 0.1);
    const double height = std::max(1 - covered.top - covered.bottom, 0.1);
    const double radius_m = kMapMargin * std::max(frame.half_size_m.x / width, frame.half_size_m.y / height);
    const double closest_m =
        std::max(kClosestMap_radii * scene.scenario->world.radius_m, 5 * outline_radius_m(scene.scenario->vehicle));
    log_zoom_ = std::clamp(log_zoom_, std::min(std::log(closest_m / radius_m), 0.0), 1.5);
    map_log_zoom_ = std::lerp(map_log_zoom_, log_zoom_, follow);

    Rig rig;
    rig.log_radius = std::log(radius_m) + map_log_zoom_;
    rig.focus = frame.middle_m / radius_m * std::exp(-std::abs(map_log_zoom_));
    rig.shift = {covered.left, covered.bottom - covered.top};
    rig.roll_rad = frame.roll_rad;
    rig.map_share = 1;
    return rig;
}

Camera::Rig Camera::goal(const Scene& scene) {
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    const glm::dvec2 gap_m = from_lander_m(scene, destination_m(scene));
    const bool meeting = heads_for_target(scene);
    const double vx_mps = scene.state.velocity_mps.x;
    if (meeting) {
        if (std::abs(gap_m.x) > 0.3 * std::abs(gap_m.y)) chase_side_ = std::copysign(1.0, gap_m.x);
    } else if (std::abs(vx_mps) > 3) {
        chase_side_ = std::copysign(1.0, vx_mps);
    }

    // On the approach, the chase camera draws back and looks down, to show the ground that is coming up.
    const double height_radii = meeting ? 0 : -gap_m.y / size_m;
    const double approaching = smooth_step(1.0, 6.0, height_radii) - smooth_step(15.0, 80.0, height_radii);

    Rig rig;
    double radius_m = 0;
    switch (mode_) {
        case CameraMode::Map:
        case CameraMode::Orbit: {
            const auto [low_m, high_m] = framed_box_m(scene, gap_m);
            radius_m = std::max(high_m.x - low_m.x, high_m.y - low_m.y) / (2 * kMostFocus) + 2.6 * size_m;
            if (meeting) radius_m += 0.4 * kCommandModuleLength_m;
            rig.focus = (low_m + high_m) / (2 * radius_m);
            rig.elevation_rad = radians(13) + (meeting ? horizon_dip_rad(scene) : 0);
            break;
        }
        case CameraMode::Overhead:
            radius_m = 5 * size_m + 0.1 * std::abs(gap_m.y) + 0.45 * std::abs(gap_m.x);
            rig.focus = {0.3 * gap_m.x / radius_m, 0};
            rig.elevation_rad = kStraightDown_rad;
            break;
        case CameraMode::Chase:
            radius_m = 2.3 * size_m * (1 + 0.6 * approaching);
            rig.focus = {0, -0.2 - 0.3 * approaching};
            rig.azimuth_rad = -chase_side_ * radians(64);
            rig.elevation_rad = radians(15 + 17 * approaching) + horizon_dip_rad(scene) * (1 - approaching);
            if (!meeting) break;
            // Over the lander's shoulder, at the target.
            radius_m += 0.2 * kCommandModuleLength_m;
            rig.azimuth_rad = -chase_side_ * radians(72);
            rig.elevation_rad = radians(12) - 0.9 * std::atan2(gap_m.y, std::abs(gap_m.x));
            break;
    }
    if (scene.crashed) radius_m = std::max(radius_m, 4.5 * size_m);  // room for the debris
    const Covered& covered = scene.covered;
    radius_m /= 1 - std::max(covered.top, covered.bottom);
    rig.focus *= glm::dvec2(std::max(1 - 1.4 * covered.left, 0.0), 1) * (1 - covered.top - covered.bottom);
    rig.shift = {covered.left, covered.bottom - covered.top};
    const double largest_m = scene.scenario->world.is_round() ? 8 * scene.scenario->world.radius_m : kLargestRadius_m;
    log_zoom_ = std::clamp(log_zoom_, std::log(0.6 * size_m / radius_m), std::max(0.0, std::log(largest_m / radius_m)));
    rig.log_radius = std::log(radius_m) + log_zoom_;
    // Zooming in closes on the lander, and zooming out keeps the same middle.
    rig.focus *= std::exp(-std::abs(log_zoom_));
    rig.azimuth_rad += drag_rad_.x;
    rig.elevation_rad =
        std::min(rig.elevation_rad + (mode_ == CameraMode::Overhead ? 0 : drag_rad_.y), kStraightDown_rad);
    return rig;
}

/// How much higher the camera must swing for its line to the lander to clear the ground by `margin` of the distance.
double Camera::least_lift_rad(const Rig& rig, const Scene& scene, Ground& ground, double margin) {
    const glm::dvec3 lander_m = scene.lander_m();
    // The line runs to the legs, since they are what a pilot watches.
    const double legs_m = scene.scenario->vehicle.center_height_m;
    const glm::dvec3 seen_m =
        lander_m - glm::dvec3(0, std::clamp(altitude_m(*scene.scenario, scene.state) + 0.7 * legs_m, 0.0, legs_m), 0);
    const Curvature curvature = curvature_at_lander(scene);
    const double least_tile_m = least_tile_size_m(scene);
    // Seen from far off, a globe falls away, and a clearance that grew with distance would never be met.
    const double widest_m = curvature.is_round() ? 0.2 * curvature.radius_m : INFINITY;
    const auto is_clear = [&](double lift_rad) {
        constexpr int kSamples = 32;
        const glm::dvec3 line_m = rig.viewpoint(lander_m, lift_rad).eye_m - seen_m;
        const double length_m = glm::length(line_m);
        for (int i = kSamples; i > 0; --i) {
            const double share = square(static_cast<double>(i) / kSamples);
            const glm::dvec3 point_m = curvature.unbent(seen_m + line_m * share);
            if (point_m.y > ground.ceiling_m()) continue;
            // The mesh that is drawn there is about this fine.
            const double tile_size_m = std::max(least_tile_m, length_m * (0.25 + 0.25 * share));
            if (point_m.y <
                ground.height_m(point_m.x, point_m.z, tile_size_m) + margin * std::min(share * length_m, widest_m)) {
                return false;
            }
        }
        return true;
    };
    if (is_clear(0)) return 0;
    double low_rad = 0;
    double high_rad = kStraightDown_rad - rig.elevation_rad;
    for (int i = 0; i < 10; ++i) {
        const double middle_rad = (low_rad + high_rad) / 2;
        (is_clear(middle_rad) ? high_rad : low_rad) = middle_rad;
    }
    return high_rad;
}

Viewpoint Camera::update(const Scene& scene, Ground& ground, const glm::dvec2& size_px, double elapsed_s) {
    has_map_ = scene.scenario->world.is_round();
    if (mode_ == CameraMode::Map && !has_map_) {
        cut();
        set_mode(CameraMode::Orbit);
    }
    const bool is_map = mode_ == CameraMode::Map;
    const double follow = rig_ ? 1 - std::exp(-elapsed_s / kFollowTime_s) : 1;
    Rig wanted = is_map ? map_goal(scene, size_px.x / size_px.y, follow) : goal(scene);
    // The short way from where it is now, which cannot flip over in the middle of a switch.
    if (rig_) wanted.roll_rad = rig_->roll_rad + wrap_angle(wanted.roll_rad - rig_->roll_rad);
    switch_progress_ = rig_ ? std::min(1.0, switch_progress_ + elapsed_s / kSwitchTime_s) : 1;
    // Under time warp, a map that lagged would lose the Moon.
    const bool jumps = is_map || !rig_ || rig_->map_share > 0;
    const Rig rig = switch_progress_ < 1 ? departed_.toward(wanted, smooth_step(0.0, 1.0, switch_progress_))
                                         : (jumps ? wanted : rig_->toward(wanted, follow));
    rig_ = rig;

    if (rig.map_share < 1) {
        // It drifts towards a wide clearance, so that it is seldom pushed by the narrow one.
        lift_rad_ = std::lerp(lift_rad_, least_lift_rad(rig, scene, ground, 0.13), follow);
        lift_rad_ = std::max(lift_rad_, least_lift_rad(rig, scene, ground, 0.05));
    }

    Viewpoint view = rig.viewpoint(scene.lander_m(), lift_rad_ * (1 - rig.map_share));
    view.size_px = size_px;
    view.curvature = curvature_at_lander(scene);
    // On the map, the whole flight plane is in sight.
    if (has_map_ && rig.map_share < 0.5) view.opaque_radius_m = view.curvature.radius_m + ground.landform().lowest_m();
    const double distance_m = glm::distance(view.eye_m, scene.lander_m());
    view.near_m = 0.02 * distance_m;
    // Even straight above the lander, the eye may be beside it and inside a cliff.
    if (glm::dvec3 eye_m = view.curvature.unbent(view.eye_m); eye_m.y < ground.ceiling_m()) {
        const double tile_size_m = std::max(least_tile_size_m(scene), distance_m / 2);
        eye_m.y = std::max(eye_m.y, ground.height_m(eye_m.x, eye_m.z, tile_size_m) + 2 * view.near_m);
        view.eye_m = view.curvature.bent(eye_m);
    }
    return view;
}

}  // namespace lander
