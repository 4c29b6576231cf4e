#include "render/view/cockpit_view.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "lander/sim/contact.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {

bool looks_through_hatch(const Scene& scene) {
    const Scenario& scenario = *scene.scenario;
    return has_target(scenario) && !can_stage(scenario, scene.state) && is_in_safe_orbit(scenario, scene.state);
}

double cockpit_side(const Scene& scene, double side) {
    constexpr double kNearlyUnder_radii = 8;
    constexpr double kLookAhead_s = 10;
    if (has_ended(scene.state)) return side;
    const double drift_m = kLookAhead_s * scene.state.velocity_mps.x;
    const double near_m = kNearlyUnder_radii * outline_radius_m(scene.scenario->vehicle);
    if (std::abs(drift_m) > 4 * near_m) return std::copysign(1.0, drift_m);
    const double ahead_m = scene.target_pad ? scene.pad_m(*scene.target_pad).x - scene.lander_m().x : drift_m;
    return side * ahead_m < -near_m && side * drift_m <= 0 ? -side : side;
}

Viewpoint cockpit_viewpoint(const Scene& scene, double side) {
    const Vehicle& vehicle = scene.scenario->vehicle;
    const glm::dmat3 axes = glm::mat3_cast(scene.state.attitude);
    Viewpoint view;
    view.is_inside = true;
    view.near_m = 0.05 * vehicle.center_height_m;
    if (looks_through_hatch(scene)) {
        view.eye_m =
            scene.lander_m() - axes[1] * vehicle.center_height_m;  // a little back, to keep the target in the frame
        view.forward = axes[1];
        view.right = axes[0];
    } else {
        const SinCos down = sin_cos(kCockpitDepression_rad);
        view.eye_m =
            scene.lander_m() + axes * glm::dvec3(0.2 * side * vehicle.foot_span_m, 0.45 * vehicle.center_height_m, 0);
        view.forward = axes * glm::dvec3(side * down.cos, -down.sin, 0);
        view.right = axes[2] * side;
        view.tan_half_field = kCockpitTanHalfField;
    }
    view.up = glm::cross(view.right, view.forward);
    return view;
}

double landing_point_angle_rad(const State& state, const glm::dvec3& way) {
    return std::asin(std::clamp(-glm::dot(glm::normalize(way), thrust_axis(state.attitude)), -1.0, 1.0));
}

}  // namespace lander
