#include "render/scene.hpp"

#include <glm/ext/quaternion_common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/sim/contact.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"

namespace lander {

glm::dvec2 scene_position_m(const Scenario& scenario, const State& state) {
    return {wrap_positive(scenario.start.x_m, scenario.terrain->width_m()) + state.downrange_m, state.position_m.y};
}

glm::dvec3 Scene::lander_m() const {
    return {scene_position_m(*scenario, state) + glm::dvec2(lap_shift_m, 0), 0};
}

void Scene::set_other(Scene scene) {
    const double width_m = scenario->terrain->width_m();
    scene.lap_shift_m += width_m * std::round((lander_m().x - scene.lander_m().x) / width_m);
    scene.other.reset();
    other = std::make_shared<const Scene>(std::move(scene));
}

bool Scene::has_crater() const {
    return crashed && state.contact != Contact::Target &&
           altitude_m(*scenario, state) < 3 * outline_radius_m(scenario->vehicle);
}

bool Scene::is_in_space() const {
    return state.contact == Contact::Target ||
           (scenario->world.is_round() && altitude_m(*scenario, state) > 30 * outline_radius_m(scenario->vehicle));
}

glm::dvec3 Scene::target_m() const {
    const glm::dvec2 place_m = target_position_m(*scenario, state.time_s);
    const double x_m = lander_m().x;
    return {x_m + scenario->terrain->offset_m(x_m, place_m.x), place_m.y, 0};
}

bool are_far_apart(const Scene& scene, bool were_apart) {
    if (!scene.other) return false;
    // High up, the picture is wide anyway. Near the ground, a pilot needs to see the feet.
    const double lowest_m =
        std::min(altitude_m(*scene.scenario, scene.state), altitude_m(*scene.other->scenario, scene.other->state));
    const double most_m = 20 * outline_radius_m(scene.scenario->vehicle) + 0.8 * std::max(lowest_m, 0.0);
    return glm::distance(scene.lander_m(), scene.other->lander_m()) > (were_apart ? 0.7 : 1) * most_m;
}

glm::dvec3 Scene::pad_m(int pad) const {
    const Terrain& terrain = *scenario->terrain;
    const Pad& place = terrain.pad(pad);
    const double x_m = lander_m().x;
    const bool follows_plan = planned_x_m && pad == target_pad && !scenario->world.is_round();
    const double near_m = follows_plan ? *planned_x_m + lap_shift_m : x_m;
    return {terrain.is_endless(place) ? x_m : near_m + terrain.offset_m(near_m, place.center_m()), place.y_m, 0};
}

bool Scene::is_approach_too_fast(int pad) const {
    const Vehicle& vehicle = scenario->vehicle;
    const glm::dvec3 gap_m = lander_m() - pad_m(pad);
    const double height_m = std::max(0.0, gap_m.y - vehicle.center_height_m);
    // A plan brakes harder than this rule allows for, and knows that it can.
    if (state.contact != Contact::None || planned_x_m ||
        std::abs(gap_m.x) > scenario->terrain->pad(pad).width_m() / 2 + 0.5 * height_m) {
        return false;
    }
    // The speeds that three quarters of the spare thrust, or a 15° lean, can still take off in this height.
    const double gravity_mps2 = scenario->world.gravity_mps2;
    const double spare_mps2 = vehicle.full_thrust_n() / vehicle.mass_kg(state.fuel_kg) - gravity_mps2;
    const double sink_mps = std::max(0.0, -state.velocity_mps.y);
    const double fall_s = 2 * height_m / std::max(sink_mps, 1.0);
    return square(sink_mps) > square(scenario->limits.vertical_mps) + 1.5 * std::max(spare_mps2, 0.0) * height_m ||
           std::abs(state.velocity_mps.x) >
               scenario->limits.horizontal_mps + 0.27 * gravity_mps2 * fall_s + 0.05 * height_m;
}

State blend(const State& from, const State& to, double share) {
    State state = to;
    state.time_s = std::lerp(from.time_s, to.time_s, share);
    state.downrange_m = std::lerp(from.downrange_m, to.downrange_m, share);
    state.position_m = {to.position_m.x + (state.downrange_m - to.downrange_m),
                        std::lerp(from.position_m.y, to.position_m.y, share)};
    state.velocity_mps = from.velocity_mps + (to.velocity_mps - from.velocity_mps) * share;
    state.attitude = glm::slerp(from.attitude, to.attitude, share);
    return state;
}

void Trail::add(const Scenario& scenario, const State& state) {
    constexpr std::size_t kMostPoints = 800;
    if (!points_.empty() && state.time_s < points_.back().time_s + interval_s_) return;
    if (points_.size() == kMostPoints) {
        for (std::size_t i = 0; i < kMostPoints / 2; ++i) points_[i] = points_[2 * i];
        points_.resize(kMostPoints / 2);
        interval_s_ *= 2;
    }
    points_.push_back({state.time_s, scene_position_m(scenario, state), glm::length(state.velocity_mps)});
}

}  // namespace lander
