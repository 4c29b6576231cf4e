// Accelerometers, gyros and a landing radar. All readings are in body axes.
#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "lander/sim/state.hpp"

namespace lander {

inline constexpr double kRadarPeriod_s = 0.1;

struct InertialReading {
    glm::dvec3 accel_mps2{0};  ///< The mean over the last tick of all but gravity, in the axes at its end.
    glm::dvec3 gyro_radps{0};
    /// From the centre, down the engine's axis to the ground. It and the velocity are 0 without a lock.
    double radar_range_m = 0;
    glm::dvec3 radar_velocity_mps{0};
    bool is_radar_new = false;  ///< Between its measurements, the radar repeats the last.
    /// From the rendezvous radar, which has the same noise and outages: where the target is. 0 without a lock.
    glm::dvec3 target_m{0};

    bool has_lock() const { return radar_range_m > 0; }
};

/// The sensors of one flight. Their noise depends only on the seed and the tick.
class InertialSensors {
public:
    /// Call at the start, and after each tick.
    const InertialReading& read(const Scenario& scenario, const State& truth);

private:
    void read_radar(const Scenario& scenario, const State& truth);
    void read_target(const Scenario& scenario, const State& truth);

    InertialReading reading_;
    double time_s_ = 0;
    double y_m_ = 0;
    glm::dvec2 velocity_mps_{0};
    glm::dquat attitude_{1, 0, 0, 0};
};

/// The rates of x, y, vx and vy with the engine off.
struct Coasting {
    glm::dvec2 travel_mps;
    glm::dvec2 acceleration_mps2;
};
Coasting coasting_at(const World& world, double y_m, const glm::dvec2& velocity_mps);

/// How far a straight beam goes, in the plane of flight, before it meets the terrain. `direction` has length 1. None if
/// that is over `longest_m`.
std::optional<double> beam_range_m(const Scenario& scenario, const glm::dvec2& from_m, const glm::dvec2& direction,
                                   double longest_m);

}  // namespace lander
