// An autopilot's belief about its flight: sensor noise smoothed away, and the engine's real strength, flow and lag
// learnt.
#pragma once

#include <glm/mat3x3.hpp>

#include "lander/sim/state.hpp"

namespace lander {

/// A Kalman filter on the velocity and the engine's strength, and a running mean on the position. With true sensors and
/// a nominal engine, its estimate is the state itself.
class Estimator {
public:
    explicit Estimator(Scenario briefing);

    /// Call once a tick.
    const State& update(const State& seen);

    /// Returns the command. How the throttle follows it shows the engine's real lag.
    const Command& note(const Command& command) { return command_ = command; }

    /// The briefing, with the engine as it has turned out to be. Its strength is in errors.exhaust_scale.
    const Scenario& model() const { return model_; }

    /// True once the engine has run for long enough to be measured.
    bool knows_engine() const;

private:
    void learn_lag_and_flow(const State& before, const State& seen);
    void correct(int axis, double measured_mps, glm::dvec3& belief);

    Scenario model_;
    Command command_;
    State estimate_;
    glm::dmat3 covariance_{0};  ///< Of vx, vy and the strength.
    double samples_ = 0;
};

}  // namespace lander
