// Leaves rows out of the log during a long coast in orbit, where a lap of the Moon would take 130,000 of them. It goes
// by the flight alone, so the log is the same at any warp, and when flown again.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

class CoastThinner {
public:
    /// A flat world is never thinned, nor a log of every tick.
    CoastThinner(const Scenario& scenario, double rate_hz);

    /// Call every tick.
    void note(const State& state, const Actuation& actuation);
    /// Call for each row that is due.
    bool skips(const Scenario& scenario, const State& state);

    double period_s() const { return period_s_; }

private:
    double quiet_radps_;
    double period_s_ = 0;
    double busy_s_ = 0;
    double kept_s_ = 0;
};

}  // namespace lander
