// The Kalman filter that turns inertial sensors and a radar into what every pilot sees. inertial_navigator.cpp has the
// method.
#pragma once

#include <glm/mat3x3.hpp>

#include <array>

#include "lander/sim/inertial_sensors.hpp"
#include "lander/sim/rigid_body.hpp"
#include "lander/sim/sensors.hpp"

namespace lander {

struct NavigationFigures {
    glm::dvec2 position_m{0};
    glm::dvec2 velocity_mps{0};
    double angle_rad = 0;
};

/// What is logged of the navigator at one moment.
struct Navigation {
    NavigationFigures estimate;
    NavigationFigures sigma;
    InertialReading reading;
};

class InertialNavigator {
public:
    /// It starts from the true start, plus the scenario's starting errors. After that it knows only the briefing.
    explicit InertialNavigator(const Scenario& scenario);

    /// Call at the start, and after each tick.
    void update(const InertialReading& reading, double time_s);

    /// Call at staging, when the centre that is being navigated moves up the body.
    void shift_along_axis(double distance_m);

    const Rotation& rotation() const { return rotation_; }
    /// The estimate, with the clock, the gauges and the throttle taken from `instruments`.
    Measurement measurement(const State& instruments) const;
    Navigation navigation() const;

    /// Of the errors in x, y, vx, vy, the attitude about the world's three axes, the accelerometers' three biases, the
    /// gyros' three, and the scales of the accelerometers, the gyros and the radar.
    static constexpr std::size_t kStates = 16;
    using Vector = std::array<double, kStates>;
    const std::array<Vector, kStates>& covariance() const { return covariance_; }

private:
    /// Integrals over the time since the covariance was last brought up to date, in the world's axes.
    struct Sums {
        double time_s = 0;
        glm::dmat3 body_axes_s{0};
        glm::dvec3 push_mps{0};
        glm::dvec3 turn_rad{0};
    };

    void dead_reckon(const glm::dvec3& rate_radps, double duration_s);
    void grow_covariance();
    void weigh_velocity(Vector& errors);
    void weigh_range(Vector& errors);
    void weigh_target(Vector& errors);
    void weigh(const Vector& slopes, double surprise, double variance, Vector& errors);
    void correct(const Vector& errors);

    Scenario briefing_;
    InertialReading reading_;
    double time_s_ = 0;
    glm::dvec2 position_m_;
    double downrange_m_ = 0;
    glm::dvec2 velocity_mps_;
    Rotation rotation_;
    glm::dvec3 accel_mps2_{0};
    glm::dvec3 accel_bias_mps2_{0};
    glm::dvec3 gyro_bias_radps_{0};
    double accel_scale_ = 1;
    double gyro_scale_ = 1;
    double radar_scale_ = 1;
    Sums sums_;
    std::array<Vector, kStates> covariance_{};
};

}  // namespace lander
