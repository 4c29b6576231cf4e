#include "lander/sim/target.hpp"

#include <glm/geometric.hpp>

#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"

namespace lander {

glm::dvec2 target_position_m(const Scenario& scenario, double time_s) {
    const World& world = scenario.world;
    const double y_m = scenario.target.y_m.value_or(0);
    const double ground_mps = circular_speed_mps(world, y_m) * world.radius_m / (world.radius_m + y_m);
    return {scenario.start.x_m + scenario.target.ahead_m.value_or(0) + ground_mps * time_s, y_m};
}

glm::dvec2 place_from_target_m(const Scenario& scenario, double time_s, const glm::dvec2& position_m) {
    const glm::dvec2 target_m = target_position_m(scenario, time_s);
    return {scenario.terrain->offset_m(target_m.x, position_m.x) * (1 + target_m.y / scenario.world.radius_m),
            position_m.y - target_m.y};
}

RelativeMotion target_from(const Scenario& scenario, const State& state) {
    const double radius_m = scenario.world.radius_m;
    const glm::dvec2 target_m = target_position_m(scenario, state.time_s);
    const SinCos ahead = sin_cos(scenario.terrain->offset_m(state.position_m.x, target_m.x) / radius_m);
    return {glm::dvec2(ahead.sin, ahead.cos) * (radius_m + target_m.y) - glm::dvec2(0, radius_m + state.position_m.y),
            glm::dvec2(ahead.cos, -ahead.sin) * circular_speed_mps(scenario.world, target_m.y) - state.velocity_mps};
}

double hatch_error_rad(const Scenario& scenario, const State& state) {
    const glm::dvec3 way_m(target_from(scenario, state).position_m, 0);
    const glm::dvec3 hatch = thrust_axis(state.attitude);
    return arctan2(glm::length(glm::cross(hatch, way_m)), glm::dot(hatch, way_m));
}

double RelativeMotion::range_m() const {
    return glm::length(position_m);
}

double RelativeMotion::speed_mps() const {
    return glm::length(velocity_mps);
}

double RelativeMotion::closing_mps() const {
    return range_m() > 0 ? -glm::dot(position_m, velocity_mps) / range_m() : 0;
}

}  // namespace lander
