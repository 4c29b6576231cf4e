// A navigator and the model that it leads to, for a pilot that runs its own. A NavigatedPilot needs none.
#pragma once

#include <glm/mat3x3.hpp>

#include <utility>

#include "lander/pilots/navigator.hpp"
#include "lander/sim/state.hpp"

namespace lander {

class Estimator {
public:
    explicit Estimator(Scenario briefing) : navigator_(briefing), model_(briefing_of(std::move(briefing))) {}

    /// Call once a tick.
    const State& update(const State& seen) {
        const Estimate& estimate = navigator_.update({seen});
        estimate.engine.apply_to(model_);
        return estimate.state;
    }

    /// Returns the command. How the throttle follows it shows the engine's real lag.
    const Command& note(const Command& command) {
        navigator_.note(command);
        return command_ = command;
    }

    /// The briefing, with the engine as it has turned out to be. Its strength is in errors.exhaust_scale.
    const Scenario& model() const { return model_; }

    /// True once the engine has run for long enough to be measured.
    bool knows_engine() const { return navigator_.estimate().engine.is_measured; }

private:
    Navigator navigator_;
    Scenario model_;
    Command command_;
};

}  // namespace lander
