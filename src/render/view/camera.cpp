#include "render/view/camera.hpp"

#include <glm/geometric.hpp>

#include "lander/sim/contact.hpp"
#include "render/ground/ground.hpp"
#include "render/view/clearance.hpp"
#include "render/view/cockpit_view.hpp"
#include "render/view/framing.hpp"
#include "render/view/orbit_map.hpp"

namespace lander {
namespace {

// How it feels. Shorter times keep up better, and longer ones are calmer.
constexpr double kSwitchTime_s = 0.9;
constexpr double kFollowTime_s = 0.35;
constexpr double kLogZoomStep = 0.2;  // a factor of 1.22

// How far the user may take it.
constexpr double kLowestDrag_rad = -0.9;
constexpr double kHighestDrag_rad = 1.35;   // takes the orbit camera to straight down
constexpr double kClosestView_radii = 0.6;  // of the lander
constexpr double kWidestFlatView_m = 1e5;
constexpr double kWidestRoundView_radii = 8;  // of the world
constexpr double kMostMapLogZoom = 1.5;       // 4.5 times as wide as the map's own framing

// It drifts towards the wide margin over the ground, so that it is seldom pushed at once by the narrow one.
constexpr double kWideLiftMargin = 0.13;
constexpr double kNarrowLiftMargin = 0.05;

/// Of the distance to the lander. Further out gives finer depths at the horizon, and cuts off more of the foreground.
constexpr double kNearPlaneShare = 0.02;

/// Of what the instruments leave, in picture heights. They take up the sides of a wide picture.
double clear_width(double aspect) {
    constexpr double kInstrumentsWidth = 0.6;
    constexpr double kNarrowestGap = 0.55;  // in a tall picture the instruments shrink
    return std::max(aspect - kInstrumentsWidth, std::min(aspect, kNarrowestGap));
}

/// Moves the middle of the picture to the middle of what the panels leave.
glm::dvec2 shift_clear_of(const Covered& covered) {
    return {covered.left, covered.bottom - covered.top};
}

/// Zooming in closes on the lander, and zooming out keeps looking at the same place.
double focus_share(double log_zoom) {
    return std::exp(-std::abs(log_zoom));
}

}  // namespace

void Camera::set_mode(CameraMode mode) {
    if (rig_) {
        departed_ = *rig_;
        switch_progress_ = 0;
    }
    if (mode == CameraMode::Cockpit) cut();
    mode_ = mode;
    drag_rad_ = {0, 0};
    log_zoom_ = 0;
    map_log_zoom_ = 0;
}

void Camera::next_mode() {
    const auto next = static_cast<CameraMode>((static_cast<std::size_t>(mode_) + 1) % kCameraNames.size());
    set_mode(next == CameraMode::Map && !has_map_ ? CameraMode::Cockpit : next);
}

void Camera::drag(const glm::dvec2& turn_rad) {
    drag_rad_ = {wrap_angle(drag_rad_.x + turn_rad.x),
                 std::clamp(drag_rad_.y + turn_rad.y, kLowestDrag_rad, kHighestDrag_rad)};
}

void Camera::zoom(double steps) {
    log_zoom_ -= steps * kLogZoomStep;
}

double Camera::view_radius_m() const {
    return rig_ ? std::exp(rig_->log_radius) : 0;
}

CameraRig Camera::map_goal(const Scene& scene, double aspect, double follow) {
    constexpr double kMargin = 1.2;
    constexpr double kLeastRoom = 0.1;  // however much the panels cover
    const MapFrame frame = map_frame(scene);
    Covered& covered = map_covered_;
    covered = {std::lerp(covered.top, scene.covered.top, follow),
               std::lerp(covered.bottom, scene.covered.bottom, follow),
               std::lerp(covered.left, scene.covered.left, follow)};
    const double width = std::max(clear_width(aspect) - covered.left, kLeastRoom);
    const double height = std::max(1 - covered.top - covered.bottom, kLeastRoom);
    const double radius_m = kMargin * std::max(frame.half_size_m.x / width, frame.half_size_m.y / height);
    const double closest_m =
        std::max(0.02 * scene.scenario->world.radius_m, 5 * outline_radius_m(scene.scenario->vehicle));
    log_zoom_ = std::clamp(log_zoom_, std::min(std::log(closest_m / radius_m), 0.0), kMostMapLogZoom);
    map_log_zoom_ = std::lerp(map_log_zoom_, log_zoom_, follow);
    return {.focus = frame.middle_m / radius_m * focus_share(map_log_zoom_),
            .log_radius = std::log(radius_m) + map_log_zoom_,
            .shift = shift_clear_of(covered),
            .roll_rad = frame.roll_rad,
            .map_share = 1};
}

CameraRig Camera::goal(const Scene& scene, double aspect) {
    constexpr double kWreck_radii = 4.5;  // room for the debris
    const Destination destination = destination_of(scene);
    chase_side_ = chase_side(scene, destination, chase_side_);
    const Covered& covered = scene.covered;
    constexpr double kHintShare = 0.06;  // the line of keys at the foot
    const glm::dvec2 clear(clear_width(aspect) - covered.left, 1 - covered.top - covered.bottom - kHintShare);
    Framing framing;
    switch (mode_) {
        case CameraMode::Overhead: framing = overhead_framing(scene, destination, clear); break;
        case CameraMode::Chase: framing = chase_framing(scene, destination, clear, chase_side_); break;
        default: framing = orbit_framing(scene, destination);
    }
    const double size_m = outline_radius_m(scene.scenario->vehicle);
    if (scene.crashed) framing.radius_m = std::max(framing.radius_m, kWreck_radii * size_m);

    // Among panels it draws back, and keeps the lander nearer to the middle of what they leave.
    const double radius_m = framing.radius_m / (1 - std::max(covered.top, covered.bottom));
    const glm::dvec2 room = glm::dvec2(std::max(1 - 1.4 * covered.left, 0.0), 1) * (1 - covered.top - covered.bottom);

    const World& world = scene.scenario->world;
    const double widest_m = world.is_round() ? kWidestRoundView_radii * world.radius_m : kWidestFlatView_m;
    log_zoom_ = std::clamp(log_zoom_, std::log(kClosestView_radii * size_m / radius_m),
                           std::max(0.0, std::log(widest_m / radius_m)));
    // A framing's shift suits only its own angles and distance.
    const double framed_share =
        focus_share(log_zoom_) * framing.radius_m / radius_m * std::max(std::cos(glm::length(drag_rad_)), 0.0);
    return {.focus = framing.focus * room * focus_share(log_zoom_),
            .log_radius = std::log(radius_m) + log_zoom_,
            .azimuth_rad = framing.azimuth_rad + drag_rad_.x,
            .elevation_rad = std::min(framing.elevation_rad + drag_rad_.y, kStraightDown_rad),
            .shift = shift_clear_of(covered) + framing.shift * framed_share};
}

CameraRig Camera::moved_toward(CameraRig wanted, double elapsed_s, double follow) {
    if (!rig_) {
        switch_progress_ = 1;
        return wanted;
    }
    // It rolls the short way from where it is now, which cannot flip over in the middle of a switch.
    wanted.roll_rad = rig_->roll_rad + wrap_angle(wanted.roll_rad - rig_->roll_rad);
    switch_progress_ = std::min(1.0, switch_progress_ + elapsed_s / kSwitchTime_s);
    if (switch_progress_ < 1) return departed_.toward(wanted, smooth_step(0.0, 1.0, switch_progress_));
    // Under time warp, a map that lagged would lose the Moon.
    if (mode_ == CameraMode::Map || rig_->map_share > 0) return wanted;
    return rig_->toward(wanted, follow);
}

Viewpoint Camera::update(const Scene& scene, Ground& ground, const glm::dvec2& size_px, double elapsed_s) {
    has_map_ = scene.scenario->world.is_round();
    if (mode_ == CameraMode::Map && !has_map_) {
        cut();
        set_mode(CameraMode::Orbit);
    }
    const double follow = rig_ ? 1 - std::exp(-elapsed_s / kFollowTime_s) : 1;
    const double aspect = size_px.x / size_px.y;
    const CameraRig wanted = mode_ == CameraMode::Map ? map_goal(scene, aspect, follow) : goal(scene, aspect);
    const CameraRig rig = moved_toward(wanted, elapsed_s, follow);
    rig_ = rig;
    if (rig.map_share < 1) {
        lift_rad_ = std::lerp(
            lift_rad_,
            std::max(least_lift_rad(rig, scene, ground, kWideLiftMargin), lift_to_see_pad_rad(rig, scene, ground)),
            follow);
        lift_rad_ = std::max(lift_rad_, least_lift_rad(rig, scene, ground, kNarrowLiftMargin));
    }

    Viewpoint view = rig.viewpoint(scene.lander_m(), lift_rad_ * (1 - rig.map_share));
    if (is_inside(scene)) view = cockpit_viewpoint(scene, cockpit_side_ = cockpit_side(scene, cockpit_side_));
    view.size_px = size_px;
    view.curvature = curvature_at_lander(scene);
    // On the map, the whole flight plane is in sight, so the globe hides nothing.
    if (has_map_ && rig.map_share < 0.5) view.opaque_radius_m = view.curvature.radius_m + ground.landform().lowest_m();
    if (view.is_inside) return view;
    view.near_m = kNearPlaneShare * glm::distance(view.eye_m, scene.lander_m());
    raise_out_of_ground(view, scene, ground);
    return view;
}

}  // namespace lander
