// Coasting flight round a sphere, as a conic. Universal variables serve every shape alike, from a circle through the
// parabola to a hyperbola, and the straight line of a purely vertical flight too.
#pragma once

#include <optional>

#include "lander/sim/state.hpp"

namespace lander {

/// Positions are from the Moon's centre, in the axes of the starting point: +Y is up there, and +X to the right.
class Orbit {
public:
    Orbit(const World& world, const glm::dvec2& position_m, const glm::dvec2& velocity_mps);

    struct Point {
        double time_s = 0;  ///< From the start.
        glm::dvec2 position_m{0};
    };
    /// The universal anomaly, in √m, is 0 at the start and grows with time; equal steps of it crowd round periapsis.
    Point at(double anomaly) const;

    double eccentricity() const { return eccentricity_; }
    /// From the centre; the apoapsis and the period only of an orbit that is closed.
    double periapsis_m() const;
    std::optional<double> apoapsis_m() const;
    std::optional<double> period_s() const;
    std::optional<double> anomaly_per_lap() const;
    /// The next passage. It is negative when an open orbit has left its periapsis behind.
    double periapsis_anomaly() const;

    /// The x of the ground under a point, not wrapped, and within half a lap of the start.
    double ground_x_m(const glm::dvec2& position_m) const;

private:
    double moon_radius_m_;
    double start_x_m_;
    double radius_m_;
    glm::dvec2 velocity_mps_;
    double root_mu_;
    double inverse_axis_pm_;  ///< Of the semi-major axis: negative for a hyperbola.
    double radial_;           ///< r·v / √μ
    double eccentricity_;
};

struct OrbitImpact {
    double anomaly = 0;
    double time_s = 0;  ///< From now.
    double x_m = 0;
};

/// Where an upright lander that coasts from here meets the terrain, if it does within a lap.
std::optional<OrbitImpact> coast_impact(const Scenario& scenario, const State& state);

/// The speed of a circular orbit at a height.
double circular_speed_mps(const World& world, double y_m);

}  // namespace lander
