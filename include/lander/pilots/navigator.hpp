// An autopilot's belief about its flight: sensor noise smoothed away, and the engine's real strength and lag learnt.
#pragma once

#include <optional>

#include "lander/sim/state.hpp"

namespace lander {

/// A complementary filter. With true sensors and a nominal engine, its estimate is the state itself.
class Navigator {
public:
    explicit Navigator(Scenario briefing);

    /// Call once a tick.
    const State& update(const State& seen);

    /// Returns the command. How the throttle follows it shows the engine's real lag.
    const Command& note(const Command& command) { return command_ = command; }

    /// The briefing, with the engine as it has turned out to be.
    const Scenario& model() const { return model_; }

private:
    void learn_lag(double throttle_before, double throttle);

    Scenario model_;
    Command command_;
    State estimate_;
    double samples_ = 0;
};

}  // namespace lander
