#include "lander/sim/orbit.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

struct Stumpff {
    double c0, c1, c2, c3;
};

/// Stumpff's functions: cos √z, sin √z / √z, (1 - c0)/z and (1 - c1)/z, which are real for z < 0 too. z is quartered
/// until a short series serves, and the double-angle formulas then undo the quartering.
Stumpff stumpff(double z) {
    constexpr double kLargestSeriesArgument = 0.1;  // seven terms are then right to the last bit
    constexpr int kMostQuarterings = 60;            // ends the loop for an infinite z
    int quarterings = 0;
    for (; std::abs(z) > kLargestSeriesArgument && quarterings < kMostQuarterings; ++quarterings) z /= 4;
    double c2 = 1;
    double c3 = 1;
    for (int n = 14; n >= 4; n -= 2) {
        c2 = 1 - z * c2 / (n * (n - 1));
        c3 = 1 - z * c3 / (n * (n + 1));
    }
    Stumpff c{1 - z * c2 / 2, 1 - z * c3 / 6, c2 / 2, c3 / 6};
    for (; quarterings > 0; --quarterings)
        c = {2 * c.c0 * c.c0 - 1, c.c0 * c.c1, c.c1 * c.c1 / 2, (c.c2 + c.c0 * c.c3) / 4};
    return c;
}

}  // namespace

double circular_speed_mps(const World& world, double y_m) {
    return world.radius_m * std::sqrt(world.gravity_mps2 / (world.radius_m + y_m));
}

Orbit::Orbit(const World& world, const glm::dvec2& position_m, const glm::dvec2& velocity_mps)
    : moon_radius_m_(world.radius_m),
      start_x_m_(position_m.x),
      radius_m_(world.radius_m + position_m.y),
      velocity_mps_(velocity_mps),
      // With no gravity at all the conic is a line, which a trace of gravity gives as well.
      root_mu_(world.radius_m * std::sqrt(std::max(world.gravity_mps2, 1e-9))),
      inverse_axis_pm_(2 / radius_m_ - glm::dot(velocity_mps, velocity_mps) / square(root_mu_)),
      radial_(radius_m_ * velocity_mps.y / root_mu_),
      eccentricity_(glm::length(glm::dvec2(square(velocity_mps.x), velocity_mps.x * velocity_mps.y) *
                                    (radius_m_ / square(root_mu_)) -
                                glm::dvec2(1, 0))) {}

Orbit::Point Orbit::at(double anomaly) const {
    const Stumpff c = stumpff(inverse_axis_pm_ * square(anomaly));
    const double g_s = (radial_ * square(anomaly) * c.c2 + radius_m_ * anomaly * c.c1) / root_mu_;
    return {g_s + anomaly * square(anomaly) * c.c3 / root_mu_,
            glm::dvec2(0, radius_m_ - square(anomaly) * c.c2) + velocity_mps_ * g_s};
}

double Orbit::periapsis_m() const {
    return square(radius_m_ * velocity_mps_.x / root_mu_) / (1 + eccentricity_);
}

std::optional<double> Orbit::apoapsis_m() const {
    if (inverse_axis_pm_ <= 0) return std::nullopt;
    return (1 + eccentricity_) / inverse_axis_pm_;
}

std::optional<double> Orbit::anomaly_per_lap() const {
    if (inverse_axis_pm_ <= 0) return std::nullopt;
    return 2 * kPi / std::sqrt(inverse_axis_pm_);
}

std::optional<double> Orbit::period_s() const {
    const std::optional<double> lap = anomaly_per_lap();
    return lap ? std::optional(*lap / (inverse_axis_pm_ * root_mu_)) : std::nullopt;
}

double Orbit::periapsis_anomaly() const {
    const double root = std::sqrt(std::abs(inverse_axis_pm_));
    // e·sin E and e·cos E of the eccentric anomaly E. On a hyperbola they are e·sinh H and e·cosh H.
    const double sine = radial_ * root;
    const double cosine = 1 - inverse_axis_pm_ * radius_m_;
    if (inverse_axis_pm_ > 0) return wrap_positive(-arctan2(sine, cosine), 2 * kPi) / root;
    constexpr double kNearlyParabolic = 1e-5;  // the logarithm below would lose its digits, and sinh H = H serves
    if (std::abs(sine) < kNearlyParabolic) return -radial_ / eccentricity_;
    return -std::copysign(natural_log((std::abs(sine) + cosine) / eccentricity_), sine) / root;
}

double Orbit::ground_x_m(const glm::dvec2& position_m) const {
    return start_x_m_ + moon_radius_m_ * arctan2(position_m.x, position_m.y);
}

std::optional<OrbitImpact> coast_impact(const Scenario& scenario, const State& state) {
    constexpr int kSamples = 128;  // of the path; a peak between two of them can be missed
    constexpr int kHalvings = 40;  // narrows a stretch to 1e-12 of its length
    const Orbit orbit(scenario.world, state.position_m, state.velocity_mps);
    const double datum_m = scenario.world.radius_m + scenario.vehicle.center_height_m;
    const double top_m = datum_m + scenario.terrain->peak_m();
    if (orbit.periapsis_m() > top_m) return std::nullopt;

    const auto first_where = [&](double clear, double past, const auto& is_past) {
        for (int i = 0; i < kHalvings; ++i) {
            const double middle = (clear + past) / 2;
            (is_past(middle) ? past : clear) = middle;
        }
        return past;
    };
    const auto is_under_peak = [&](double anomaly) { return glm::length(orbit.at(anomaly).position_m) <= top_m; };
    const auto is_underground = [&](double anomaly) {
        const glm::dvec2 position_m = orbit.at(anomaly).position_m;
        return glm::length(position_m) < datum_m + scenario.terrain->height_m(orbit.ground_x_m(position_m));
    };
    // The ground can be met only where the conic is under the highest peak, which is a stretch about periapsis.
    const double lowest = std::max(0.0, orbit.periapsis_anomaly());
    const double from = is_under_peak(0) ? 0 : first_where(0, lowest, is_under_peak);
    const double to = std::max(2 * lowest - from, from + std::sqrt(datum_m));
    double clear = from;
    for (int i = 1; i <= kSamples; ++i) {
        // Closer together at first, where a steep path meets the ground.
        const double anomaly = from + (to - from) * square(static_cast<double>(i) / kSamples);
        if (is_underground(anomaly)) {
            const double found = first_where(clear, anomaly, is_underground);
            const Orbit::Point point = orbit.at(found);
            return OrbitImpact{found, point.time_s,
                               wrap_positive(orbit.ground_x_m(point.position_m), scenario.terrain->width_m())};
        }
        clear = anomaly;
    }
    return std::nullopt;
}

}  // namespace lander
