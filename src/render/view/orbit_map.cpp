#include "render/view/orbit_map.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

// The map frames the conic as far from the centre as the greater of these two. Further, the Moon would be a speck.
constexpr double kWholeOrbit_radii = 6;
constexpr double kBeyondLander = 1.4;  // times the lander's own distance

constexpr double kDrawnPastFrame = 12;        // times as far, so that the path leaves the picture even when zoomed out
constexpr double kCircleEccentricity = 1e-5;  // below this the apsides would wander, and are not marked

double framed_reach_m(const Scene& scene) {
    const double radius_m = scene.scenario->world.radius_m;
    return std::max(kWholeOrbit_radii * radius_m, kBeyondLander * (radius_m + scene.state.position_m.y));
}

/// The anomalies between which the conic is within `reach_m` of the centre, on both sides of the nearest periapsis.
std::pair<double, double> stretch_within(const Orbit& orbit, double reach_m) {
    const double lap = orbit.anomaly_per_lap().value_or(INFINITY);
    const double next = orbit.periapsis_anomaly();
    const double middle = next > lap / 2 ? next - lap : next;
    const auto is_within = [&](double half) {
        return half <= lap / 2 && glm::length(orbit.at(middle + half).position_m) <= reach_m;
    };
    // The stretch may be of any size, so its half is doubled from next to nothing until it is bracketed, then bisected.
    constexpr int kMostDoublings = 80;
    constexpr int kHalvings = 30;
    double half = 1e-9;
    for (int i = 0; i < kMostDoublings && is_within(2 * half); ++i) half *= 2;
    double step = half;
    for (int i = 0; i < kHalvings; ++i) {
        step /= 2;
        if (is_within(half + step)) half += step;
    }
    return {middle - half, middle + half};
}

}  // namespace

OrbitMap orbit_map(const Scene& scene) {
    const Scenario& scenario = *scene.scenario;
    if (scene.state.on_start_pad || (has_ended(scene.state) && !scene.is_in_space())) return {};
    const Orbit orbit(scenario.world, glm::dvec2(scene.lander_m()), scene.state.velocity_mps);
    const auto place_m = [&](double anomaly) {
        const glm::dvec2 out_m = orbit.at(anomaly).position_m;
        return glm::dvec3(orbit.ground_x_m(out_m), glm::length(out_m) - scenario.world.radius_m, 0);
    };
    const double reach_m = kDrawnPastFrame * framed_reach_m(scene);
    const double lap = orbit.anomaly_per_lap().value_or(INFINITY);
    double end = orbit.apoapsis_m().value_or(INFINITY) < reach_m ? lap : stretch_within(orbit, reach_m).second;

    OrbitMap map;
    if (const std::optional<OrbitImpact> impact = coast_impact(scenario, scene.state);
        impact && impact->anomaly <= end) {
        end = impact->anomaly;
        map.impact_m = place_m(end) - glm::dvec3(0, scenario.vehicle.center_height_m, 0);
    }
    if (orbit.eccentricity() > kCircleEccentricity) {
        const double lowest = orbit.periapsis_anomaly();
        const double highest = lowest + (lowest > lap / 2 ? -lap : lap) / 2;
        if (lowest >= 0 && lowest <= end) map.periapsis_m = place_m(lowest);
        if (highest <= end) map.apoapsis_m = place_m(highest);
    }
    constexpr int kSegments = 360;
    for (int i = 0; i <= kSegments; ++i) map.path_m.push_back(place_m(end * i / kSegments));
    return map;
}

MapFrame map_frame(const Scene& scene) {
    const Scenario& scenario = *scene.scenario;
    const double radius_m = scenario.world.radius_m;
    const double roll_rad = wrap_angle(scene.state.downrange_m / radius_m);
    const SinCos roll = sin_cos(roll_rad);
    const auto in_map = [&](const glm::dvec2& out_m) {
        return glm::dvec2(roll.cos * out_m.x + roll.sin * out_m.y, roll.cos * out_m.y - roll.sin * out_m.x);
    };
    glm::dvec2 high_m(radius_m + std::max({scenario.terrain->peak_m(), scenario.target.y_m.value_or(0), 0.0}));
    glm::dvec2 low_m = -high_m;
    const auto hold = [&](const glm::dvec2& point_m) {
        low_m = glm::min(low_m, point_m);
        high_m = glm::max(high_m, point_m);
    };
    const glm::dvec2 lander_m = in_map({0, radius_m + scene.state.position_m.y});
    hold(lander_m);

    constexpr int kSamples = 128;
    const Orbit orbit(scenario.world, scene.state.position_m, scene.state.velocity_mps);
    const auto [from, to] = stretch_within(orbit, framed_reach_m(scene));
    for (int i = 0; i <= kSamples; ++i) hold(in_map(orbit.at(std::lerp(from, to, 1.0 * i / kSamples)).position_m));
    return {roll_rad, (low_m + high_m) / 2.0 - lander_m, (high_m - low_m) / 2.0};
}

}  // namespace lander
