#include "lander/render/camera.hpp"

#include "lander/render/ground.hpp"
#include "lander/render/scenery.hpp"
#include "lander/sim/contact.hpp"

namespace lander {
namespace {

constexpr double kSwitchTime_s = 0.9;
constexpr double kFollowTime_s = 0.35;
constexpr double kZoomStep = 0.2;
constexpr double kMostFocus = 0.66;  // view radii: keeps the lander clear of the picture's edges and the HUD
constexpr double kLargestRadius_m = 1e5;
constexpr double kStraightDown_rad = kPi / 2;

/// The target pad, or else the ground a few seconds ahead.
glm::dvec2 destination_m(const Scene& scene) {
    const Terrain& terrain = *scene.scenario->terrain;
    const glm::dvec3 lander_m = scene.lander_m();
    if (scene.state.contact != Contact::None) return {lander_m.x, terrain.height_m(lander_m.x)};
    const double height_m = std::max(0.0, altitude_m(*scene.scenario, scene.state));
    if (scene.target_pad) {
        // Framing a pad that is very far off would leave a low lander too small to fly.
        const glm::dvec2 gap_m = scene.pad_m(*scene.target_pad) - lander_m;
        const double reach_m = 25 * outline_radius_m(scene.scenario->vehicle) + 3 * height_m;
        return glm::dvec2(lander_m) +
               glm::dvec2(std::clamp(gap_m.x, -reach_m, reach_m), std::clamp(gap_m.y, -reach_m, reach_m));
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

/// The corners, from the lander, of all that the orbit camera shows.
std::pair<glm::dvec2, glm::dvec2> framed_box_m(const Scene& scene, const glm::dvec2& gap_m) {
    glm::dvec2 low_m = glm::min(gap_m, 0.0);
    glm::dvec2 high_m = glm::max(gap_m, 0.0);
    if (scene.other && scene.frames_other) {
        for (const glm::dvec2& point_m : {glm::dvec2(scene.other->lander_m()), destination_m(*scene.other)}) {
            low_m = glm::min(low_m, point_m - glm::dvec2(scene.lander_m()));
            high_m = glm::max(high_m, point_m - glm::dvec2(scene.lander_m()));
        }
    }
    return {low_m, high_m};
}

}  // namespace

Camera::Rig Camera::Rig::toward(const Rig& goal, double share) const {
    return {focus + (goal.focus - focus) * share, std::lerp(log_radius, goal.log_radius, share),
            azimuth_rad + wrap_angle(goal.azimuth_rad - azimuth_rad) * share,
            std::lerp(elevation_rad, goal.elevation_rad, share), shift + (goal.shift - shift) * share};
}

Viewpoint Camera::Rig::viewpoint(const glm::dvec3& lander_m, double lift_rad) const {
    const double radius_m = std::exp(log_radius);
    const double elevation = std::min(elevation_rad + lift_rad, kStraightDown_rad);
    Viewpoint view;
    view.right = {std::cos(azimuth_rad), 0, -std::sin(azimuth_rad)};
    view.forward = -glm::dvec3(std::sin(azimuth_rad) * std::cos(elevation), std::sin(elevation),
                               std::cos(azimuth_rad) * std::cos(elevation));
    view.up = glm::cross(view.right, view.forward);
    // Only the part of the offset that lies across the picture counts, so the lander keeps its distance.
    const glm::dvec3 offset_m(focus * radius_m, 0);
    view.eye_m =
        lander_m + offset_m - view.forward * (glm::dot(offset_m, view.forward) + radius_m / kTanHalfFieldOfView);
    // By turning, and not by moving, which could take the eye nearer the ground.
    view.forward = glm::normalize(view.forward - (view.right * shift.x + view.up * shift.y) * kTanHalfFieldOfView);
    // The horizon stays level; looking straight down there is none, and the flight line stays level instead.
    const glm::dvec3 upward = glm::mix(glm::dvec3(0, 1, 0), view.up, smooth_step(radians(40), radians(70), elevation));
    view.right = glm::normalize(glm::cross(view.forward, upward));
    view.up = glm::cross(view.right, view.forward);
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
}

void Camera::next_mode() {
    set_mode(static_cast<CameraMode>((static_cast<std::size_t>(mode_) + 1) % kCameraNames.size()));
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

Camera::Rig Camera::goal(const Scene& scene) {
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    const glm::dvec2 gap_m = destination_m(scene) - glm::dvec2(scene.lander_m());
    const double vx_mps = scene.state.velocity_mps.x;
    if (std::abs(vx_mps) > 3) chase_side_ = std::copysign(1.0, vx_mps);

    // On the approach, the chase camera draws back and looks down, to show the ground that is coming up.
    const double height_radii = -gap_m.y / size_m;
    const double approaching = smooth_step(1.0, 6.0, height_radii) - smooth_step(15.0, 80.0, height_radii);

    Rig rig;
    double radius_m = 0;
    switch (mode_) {
        case CameraMode::Orbit: {
            const auto [low_m, high_m] = framed_box_m(scene, gap_m);
            radius_m = std::max(high_m.x - low_m.x, high_m.y - low_m.y) / (2 * kMostFocus) + 2.6 * size_m;
            rig.focus = (low_m + high_m) / (2 * radius_m);
            rig.elevation_rad = radians(13);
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
            rig.elevation_rad = radians(15 + 17 * approaching);
            break;
    }
    if (scene.crashed) radius_m = std::max(radius_m, 4.5 * size_m);  // room for the debris
    const Covered& covered = scene.covered;
    radius_m /= 1 - std::max(covered.top, covered.bottom);
    rig.focus *= glm::dvec2(std::max(1 - 1.4 * covered.left, 0.0), 1) * (1 - covered.top - covered.bottom);
    rig.shift = {covered.left, covered.bottom - covered.top};
    log_zoom_ =
        std::clamp(log_zoom_, std::log(0.6 * size_m / radius_m), std::max(0.0, std::log(kLargestRadius_m / radius_m)));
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
    const auto is_clear = [&](double lift_rad) {
        constexpr int kSamples = 32;
        const glm::dvec3 line_m = rig.viewpoint(lander_m, lift_rad).eye_m - seen_m;
        const double length_m = glm::length(line_m);
        for (int i = kSamples; i > 0; --i) {
            const double share = square(static_cast<double>(i) / kSamples);
            const glm::dvec3 point_m = seen_m + line_m * share;
            if (point_m.y > ground.ceiling_m()) continue;
            // The mesh that is drawn there is about this fine.
            const double tile_size_m = std::max(32.0, length_m * (0.25 + 0.25 * share));
            if (point_m.y < ground.height_m(point_m.x, point_m.z, tile_size_m) + margin * share * length_m) {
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
    const Rig wanted = goal(scene);
    const double follow = rig_ ? 1 - std::exp(-elapsed_s / kFollowTime_s) : 1;
    switch_progress_ = rig_ ? std::min(1.0, switch_progress_ + elapsed_s / kSwitchTime_s) : 1;
    const Rig rig = switch_progress_ < 1 ? departed_.toward(wanted, smooth_step(0.0, 1.0, switch_progress_))
                                         : rig_.value_or(wanted).toward(wanted, follow);
    rig_ = rig;

    // It drifts towards a wide clearance, so that it is seldom pushed by the narrow one.
    lift_rad_ = std::lerp(lift_rad_, least_lift_rad(rig, scene, ground, 0.13), follow);
    lift_rad_ = std::max(lift_rad_, least_lift_rad(rig, scene, ground, 0.05));

    Viewpoint view = rig.viewpoint(scene.lander_m(), lift_rad_);
    view.size_px = size_px;
    const double distance_m = glm::distance(view.eye_m, scene.lander_m());
    view.near_m = 0.02 * distance_m;
    // Even straight above the lander, the eye may be beside it and inside a cliff.
    if (view.eye_m.y < ground.ceiling_m()) {
        view.eye_m.y =
            std::max(view.eye_m.y,
                     ground.height_m(view.eye_m.x, view.eye_m.z, std::max(32.0, distance_m / 2)) + 2 * view.near_m);
    }
    return view;
}

}  // namespace lander
