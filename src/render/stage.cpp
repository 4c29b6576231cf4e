#include "lander/render/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include "lander/render/gl.hpp"
#include "lander/render/ground.hpp"
#include "lander/render/scenery.hpp"
#include "lander/sim/contact.hpp"

namespace lander {
namespace {

constexpr double kSmallestLander = 0.04;  // its radius, as a share of the picture's height
constexpr double kFlashTime_s = 0.22;

}  // namespace

double lander_magnification(const Scene& scene, const Viewpoint& view) {
    const double radius_m = outline_radius_m(scene.scenario->vehicle);
    const glm::dvec3 lander_m = scene.lander_m();
    const double wanted = kSmallestLander * 2 * kTanHalfFieldOfView * glm::distance(view.eye_m, lander_m) / radius_m;
    const double room = altitude_m(*scene.scenario, scene.state) / (5 * radius_m);
    return scene.state.contact == Contact::None ? std::max(1.0, std::min(wanted, room)) : 1;
}

Stage::Stage(const Scene& shown, const Viewpoint& seen_from, const LanderModel& shape, Ground& moon)
    : scene(shown),
      view(seen_from),
      model(shape),
      ground(moon),
      lander_m(scene.lander_m()),
      lander_axes(glm::mat3_cast(scene.state.attitude)),
      magnification(lander_magnification(scene, view)),
      sunlight(lander_m.y > ground.ceiling_m() ? 1 : ground.sunlight(lander_m, 1.5 * model.radius_m)),
      engine_power(scene.state.actuation.thrust_n / scene.scenario->vehicle.full_thrust_n()),
      glow_m(lander_m + lander_axes * glm::dvec3(model.bell_m)),
      glow(glm::dvec3(1, 0.62, 0.3) * (0.55 * engine_power * square(model.radius_m))) {
    if (!scene.crashed) return;
    glow_m = lander_m;
    glow = glm::dvec3(1, 0.7, 0.4) * (40 * square(model.radius_m) * std::exp(-scene.since_contact_s / kFlashTime_s));
}

void Stage::use(const gl::Program& program) const {
    program.use();
    program.set("view_projection", view.view_projection());
    program.set("sun", glm::vec3(toward_sun()));
    program.set("glow_position", view.from_eye(glow_m));
    program.set("glow", glow);
    program.set("lander_position", view.from_eye(lander_m));
    program.set("lander_radius", model.radius_m);
    program.set("horizon", glm::vec2(kFlatRange_m, kMoonRadius_m));
}

}  // namespace lander
