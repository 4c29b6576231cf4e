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
namespace {

// In radii of the lander's outline.
constexpr double kHighestCrater_radii = 3;  // a crash higher than this cannot have been into the ground below
constexpr double kLowestSpace_radii = 30;   // above this, the ground is too far to show that debris does not fall

/// The gap that one picture can hold. Near the ground a pilot needs to see the feet; high up, it is wide anyway.
double widest_shared_gap_m(const Scene& one, const Scene& other) {
    constexpr double kOnTheGround_radii = 20;
    constexpr double kWideningPerHeight = 0.8;
    const double lowest_m = std::min(altitude_m(*one.scenario, one.state), altitude_m(*other.scenario, other.state));
    return kOnTheGround_radii * outline_radius_m(one.scenario->vehicle) + kWideningPerHeight * std::max(lowest_m, 0.0);
}

/// Braking at a over a height h takes 2·a·h off the square of the speed.
bool sinks_too_fast(const Scenario& scenario, const State& state, double height_m) {
    constexpr double kBrakingShare = 0.75;  // of the spare thrust, so that the warning comes while there is time to act
    const Vehicle& vehicle = scenario.vehicle;
    const double spare_mps2 = vehicle.full_thrust_n() / vehicle.mass_kg(state.fuel_kg) - scenario.world.gravity_mps2;
    const double sink_mps = std::max(0.0, -state.velocity_mps.y);
    return square(sink_mps) >
           square(scenario.limits.vertical_mps) + 2 * kBrakingShare * std::max(spare_mps2, 0.0) * height_m;
}

/// A hovering lander that leans by an angle is pushed sideways at gravity times the angle's tangent.
bool drifts_too_fast(const Scenario& scenario, const State& state, double height_m) {
    constexpr double kTanLean = 0.27;       // 15°
    constexpr double kSlowestSink_mps = 1;  // keeps the time of a hover finite
    constexpr double kLeeway_ps = 0.05;     // m/s for each metre of height: higher up, the warning is slower to come
    // Slowing evenly to rest takes twice as long as falling at the present speed.
    const double fall_s = 2 * height_m / std::max(-state.velocity_mps.y, kSlowestSink_mps);
    return std::abs(state.velocity_mps.x) >
           scenario.limits.horizontal_mps + kTanLean * scenario.world.gravity_mps2 * fall_s + kLeeway_ps * height_m;
}

}  // namespace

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

void Scene::leave_behind(const Scenario& whole, State parting) {
    constexpr double kFurthestSeen_m = 5000;
    const double since_s = state.time_s - parting.time_s;
    if (glm::length(parting.velocity_mps) > 0) {  // in an abort it falls, until it is lost against the ground
        const double radius_m = whole.world.is_round() ? whole.world.radius_m + parting.position_m.y : 1e30;
        const double pull_mps2 = whole.world.gravity_mps2 - square(parting.velocity_mps.x) / radius_m;
        const glm::dvec2 moved_m = parting.velocity_mps * since_s - glm::dvec2(0, pull_mps2 * square(since_s) / 2);
        parting.position_m += moved_m;
        parting.downrange_m += moved_m.x;
        if (altitude_m(whole, parting) < 0) return;
    }
    parting.actuation = {};
    Scene left;
    left.scenario = &whole;
    left.state = parting;
    left.lap_shift_m = lap_shift_m;
    if (glm::distance(left.lander_m(), lander_m()) < kFurthestSeen_m)
        descent_stage = std::make_shared<const Scene>(std::move(left));
}

bool Scene::has_crater() const {
    return crashed && !has_met_target(state) &&
           altitude_m(*scenario, state) < kHighestCrater_radii * outline_radius_m(scenario->vehicle);
}

bool Scene::is_in_space() const {
    return has_met_target(state) ||
           (scenario->world.is_round() &&
            altitude_m(*scenario, state) > kLowestSpace_radii * outline_radius_m(scenario->vehicle));
}

glm::dvec3 Scene::target_m() const {
    const glm::dvec2 place_m = target_position_m(*scenario, state.time_s);
    const double x_m = lander_m().x;
    return {x_m + scenario->terrain->offset_m(x_m, place_m.x), place_m.y, 0};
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
    constexpr double kFunnelSlope = 0.5;  // the approach widens by this much to each side, for each metre of height
    // A plan brakes harder than this rule allows for, and knows that it can.
    if (has_ended(state) || planned_x_m) return false;
    const glm::dvec3 gap_m = lander_m() - pad_m(pad);
    const double height_m = std::max(0.0, gap_m.y - scenario->vehicle.center_height_m);
    if (std::abs(gap_m.x) > scenario->terrain->pad(pad).width_m() / 2 + kFunnelSlope * height_m) return false;
    return sinks_too_fast(*scenario, state, height_m) || drifts_too_fast(*scenario, state, height_m);
}

bool are_far_apart(const Scene& scene, bool were_apart) {
    constexpr double kRejoinShare = 0.7;  // of the gap that split the picture, so that it does not flicker
    if (!scene.other) return false;
    return glm::distance(scene.lander_m(), scene.other->lander_m()) >
           (were_apart ? kRejoinShare : 1) * widest_shared_gap_m(scene, *scene.other);
}

State blend(const State& from, const State& to, double share) {
    State state = to;
    state.time_s = std::lerp(from.time_s, to.time_s, share);
    state.downrange_m = std::lerp(from.downrange_m, to.downrange_m, share);
    state.position_m = {to.position_m.x + (state.downrange_m - to.downrange_m),
                        std::lerp(from.position_m.y, to.position_m.y, share)};
    state.velocity_mps = from.velocity_mps + (to.velocity_mps - from.velocity_mps) * share;
    state.gear.stroke_m = from.gear.stroke_m + (to.gear.stroke_m - from.gear.stroke_m) * share;
    state.attitude = glm::slerp(from.attitude, to.attitude, share);
    return state;
}

void Trail::add(const Scenario& scenario, const State& state) {
    constexpr std::size_t kMostPoints = 800;  // more are smoother, and slower to draw
    if (!points_.empty() && state.time_s < points_.back().time_s + interval_s_) return;
    if (points_.size() == kMostPoints) {
        for (std::size_t i = 0; i < kMostPoints / 2; ++i) points_[i] = points_[2 * i];
        points_.resize(kMostPoints / 2);
        interval_s_ *= 2;
    }
    points_.push_back({state.time_s, scene_position_m(scenario, state), glm::length(state.velocity_mps)});
}

}  // namespace lander
