// The last leg of a landing: straight down, at one constant throttle found by a simplex search.
#pragma once

#include "lander/pilots/aim.hpp"
#include "lander/pilots/look_ahead.hpp"

namespace lander {

class Descent {
public:
    enum class Style {
        /// Lights at once if one throttle can land from here, and keeps it unless it misses the ground altogether.
        OneThrottle,
        /// Falls first, to save fuel, and searches again whenever the flight drifts from its prediction.
        LateAndChecked,
    };

    Descent(Style style, const std::optional<Aim>& aim);

    /// Also keeps the phase, trouble and search of `status` up to date.
    Command command(const Scenario& model, const State& state, PilotStatus& status);

private:
    bool is_too_soon(const Scenario& model, const State& state);
    void try_early_ignition(const Scenario& model, const State& state, PilotStatus& status);
    void check_burn(const Scenario& model, const State& state, PilotStatus& status);
    ThrottleSearch search(const Scenario& model, const State& state, double guess) const;
    void adopt(ThrottleSearch search, const Scenario& model, const State& state, PilotStatus& status);

    Style style_;
    std::optional<Aim> aim_;
    bool may_ignite_early_;
    std::optional<double> throttle_;  ///< None while falling.
    double next_check_s_ = 0;
    double next_trial_s_ = 0;
};

/// The deceleration at which a late descent lights its engine.
double ignition_deceleration_mps2(const Scenario& model, const State& state);

}  // namespace lander
