// From measurements to an estimate: sensor noise smoothed away, and the engine's real strength, flow and lag learnt,
// with any torque that disturbs the lander.
#pragma once

#include <glm/mat3x3.hpp>

#include "lander/sim/sensors.hpp"

namespace lander {

/// The engine as it has turned out to be.
struct EngineEstimate {
    double strength = 1;        ///< The thrust for each kg/s of flow, as a share of what the briefing says.
    double burn_rate_kgps = 0;  ///< At full throttle.
    double lag_s = 0;
    bool is_measured = false;  ///< It has run for long enough that `strength` can be trusted.

    /// Turns a briefing into a model: a scenario in which the tick flies this engine.
    void apply_to(Scenario& model) const;
};

/// The best guess at the truth.
struct Estimate {
    State state;
    EngineEstimate engine;
    glm::dvec3 disturbance_nm{0};  ///< The torque that the working thrusters do not explain.
    double turning_share = 1;      ///< Of the briefed torque in roll: the least that has been left, either way.
};

/// With true sensors and an engine that is as briefed, the estimate is the state itself. navigator.cpp has the method.
class Navigator {
public:
    explicit Navigator(const Scenario& briefing);

    /// Call once a tick.
    const Estimate& update(const Measurement& measurement);

    /// Call with the command that followed. How the throttle answers it shows the engine's real lag.
    void note(const Command& command) { command_ = command; }

    const Estimate& estimate() const { return estimate_; }

private:
    /// Of vx, vy and the strength.
    struct Covariance {
        double xx = 0, yy = 0, xy = 0, xs = 0, ys = 0, ss = 0;
    };

    void learn_lag_and_flow(const State& before, const State& seen);
    void learn_disturbance(const State& before, const State& seen);
    void learn_turning_share(const State& before, double roll_level);
    void learn_strength(const State& before, const State& seen, double felt_mps2);
    void filter_velocity(const State& before, const State& seen);
    void filter_position(const State& before, const State& seen);

    Scenario briefing_;
    Command command_;
    Estimate estimate_;
    Covariance covariance_;
    double samples_ = 0;
    bool is_disturbed_ = false;
    double unanswered_s_ = 0;
};

}  // namespace lander
