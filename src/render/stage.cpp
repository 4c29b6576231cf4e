#include "render/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"
#include "render/gl.hpp"
#include "render/ground/ground.hpp"
#include "render/math.hpp"
#include "render/view/daylight.hpp"

namespace lander {
namespace {

// The lander's radius, as a share of the picture's height. Both are chosen by eye.
constexpr double kSmallestLander = 0.05;
constexpr double kLanderOnMap = 0.018;

constexpr double kShadowEdge_radii = 1.5;  // the lander dims over about its own size as it sinks into a hill's shadow

/// It starts only once the lander is deep in the globe's shadow, so that the light never swings from Sun to Earth.
double earthshine_on(const Scene& scene, const Curvature& sky) {
    // The sine of the Sun's angle below the lander's horizon, roughly.
    constexpr double kFirstDepth = 0.03;
    constexpr double kFullDepth = 0.13;
    if (!sky.is_round()) return 0;
    const glm::dvec3 lander_m = scene.lander_m();
    const double height_m = std::max(lander_m.y - scene.scenario->terrain->height_m(lander_m.x), 0.0);
    const double horizon_dip = std::sqrt(1 - square(sky.radius_m / (sky.radius_m + height_m)));
    return smooth_step(kFirstDepth, kFullDepth, -sun_at(sky, lander_m.x, 0).y - horizon_dip);
}

/// Opposite the Sun, and higher than the Earth itself may be, so that the shadow stays near enough to judge height by.
glm::dvec3 toward_earthshine(const glm::dvec3& sun) {
    return glm::normalize(glm::dvec3(-sun.x, 0.9, -sun.z));
}

// A glow is a colour times square metres, so that it scales with the lander. Both are chosen by eye.
glm::dvec3 plume_glow(double engine_power, double radius_m) {
    constexpr double kStrength = 0.55;
    return glm::dvec3(1, 0.62, 0.3) * (kStrength * engine_power * square(radius_m));
}

glm::dvec3 crash_glow(double since_contact_s, double radius_m) {
    constexpr double kStrength = 40;
    constexpr double kFadeTime_s = 0.22;
    return glm::dvec3(1, 0.7, 0.4) * (kStrength * square(radius_m) * std::exp(-since_contact_s / kFadeTime_s));
}

/// The most that the lander can be magnified without seeming to touch the ground or the target.
double room_to_magnify(const Scene& scene, double radius_m) {
    constexpr double kClearance_radii = 5;  // as drawn
    constexpr double kShareOfRange = 0.8;
    double room_m = altitude_m(*scene.scenario, scene.state);
    if (has_target(*scene.scenario)) {
        room_m = std::min(room_m, kShareOfRange * target_from(*scene.scenario, scene.state).range_m());
    }
    return room_m / (kClearance_radii * radius_m);
}

}  // namespace

double lander_magnification(const Scene& scene, const Viewpoint& view) {
    const double radius_m = outline_radius_m(scene.scenario->vehicle);
    const double picture_m = 2 * view.tan_half_field * glm::distance(view.eye_m, view.curvature.bent(scene.lander_m()));
    const double wanted = kSmallestLander * picture_m / radius_m;
    const double usual = !has_ended(scene.state) && !view.is_inside && !scene.descent_stage
                             ? std::max(1.0, std::min(wanted, room_to_magnify(scene, radius_m)))
                             : 1;
    if (!view.shows_map() || scene.crashed) return usual;
    return std::lerp(usual, std::max(1.0, kLanderOnMap * picture_m / radius_m), view.map_opacity());
}

Scene target_scene(const Scene& scene) {
    const glm::dvec3 target_m = scene.target_m();
    const Curvature there{scene.scenario->world.radius_m, target_m.x};
    const glm::dvec3 to_lander_m = there.bent(scene.lander_m()) - target_m;
    Scene target;
    target.scenario = scene.scenario;
    target.state.time_s = scene.state.time_s;
    target.state.position_m = target_m;
    target.state.downrange_m = target_m.x - target.lander_m().x;
    target.state.attitude = glm::angleAxis(std::atan2(-to_lander_m.x, to_lander_m.y), glm::dvec3(0, 0, 1));
    return target;
}

Stage::Stage(const Scene& shown, const Viewpoint& seen, const ShipModel& shape, Ground& moon)
    : scene(shown),
      view(seen),
      model(shape),
      ground(moon),
      lander_m(view.curvature.bent(scene.lander_m())),
      lander_axes(view.curvature.axes_at(scene.lander_m().x) * glm::mat3_cast(scene.state.attitude)),
      magnification(lander_magnification(scene, view)),
      sunlight(ground.sunlight(scene.lander_m(), kShadowEdge_radii * model.radius_m)),
      earthshine(sunlight > 0 ? 0 : earthshine_on(scene, ground.landform().sky())),
      sun(sun_at(ground.landform().sky(), view.curvature.x_m, 0)),
      light(earthshine > 0 ? toward_earthshine(sun) : sun),
      engine_power(scene.state.actuation.thrust_n / scene.scenario->vehicle.full_thrust_n()),
      glow_m(scene.crashed ? lander_m : lander_m + lander_axes * glm::dvec3(model.bell_m)),
      glow(scene.crashed ? crash_glow(scene.since_contact_s, model.radius_m)
                         : plume_glow(engine_power, model.radius_m)),
      blast(blast_of(scene, model.radius_m)) {}

void Stage::use(const gl::Program& program) const {
    program.use();
    program.set("view_projection", view.view_projection());
    program.set("sun", glm::vec3(light));
    program.set("glow_position", view.from_eye(glow_m));
    program.set("glow", glow);
    program.set("lander_position", view.from_eye(lander_m));
    program.set("lander_radius", model.radius_m);
    program.set("flat_range", view.curvature.is_round() ? 1e30 : kFlatRange_m);  // a globe has its own horizon
    program.set("moon_radius", kMoonRadius_m);
    program.set("globe_radius", view.curvature.radius_m);
}

}  // namespace lander
