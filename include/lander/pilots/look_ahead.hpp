// Flies a copy of the lander into the future with the real tick, and searches for the throttle that ends it best.
#pragma once

#include <cstdint>

#include "lander/pilots/pilot.hpp"
#include "lander/sim/tick.hpp"

namespace lander {

/// One decision's worth of trial flights. They share a budget of ticks, and not of time, so that a pilot never stalls
/// the window and yet decides the same on every machine.
class LookAhead {
public:
    explicit LookAhead(const Scenario& model);

    const Scenario& model() const { return fine_; }
    std::int64_t ticks_flown() const { return ticks_; }
    bool out_of_budget() const { return ticks_ >= kBudgetTicks; }

    /// Flies until the flight ends, or until `policy` returns no command. A policy is a copyable callable from State to
    /// optional<Command>.
    ///
    /// While the attitude and throttle are steady it takes long strides. A stride in which something happens is flown
    /// again in single ticks. So the result's time_s is right, but its tick is not.
    template <class Policy>
    State fly(State state, Policy& policy);

    /// Minimises |miss| over the throttles that the engine can hold, until it is under `tolerance`.
    using Miss = std::function<double(LookAhead&, double throttle)>;
    ThrottleSearch search(const Miss& miss, double guess, double tolerance);

private:
    static constexpr std::int64_t kBudgetTicks = 250'000;  // some tens of milliseconds
    static constexpr std::int64_t kTrialTicks = 20'000;    // so that one trial that never ends cannot spend it all
    static constexpr int kStrideTicks =
        25;  // longer would save little, since each event costs a stride of single ticks

    bool is_steady(const State& state, const Command& command) const;
    static bool is_same_course(const Command& before, const Command& after);
    State flown(const Scenario& scenario, const State& state, const Command& command);
    State strode(const State& state, Command command);

    Scenario fine_;
    Scenario coarse_;
    std::int64_t ticks_ = 0;
    double gap_left_ = 1;  ///< Of the gap between a lagging engine and its command, the share that outlasts a stride,
    double mean_gap_ = 0;  ///< and its mean over the stride.
};

template <class Policy>
State LookAhead::fly(State state, Policy& policy) {
    const std::int64_t last_tick = ticks_ + kTrialTicks;
    std::int64_t next_stride_tick = 0;
    std::optional<Command> command = policy(state);
    while (command && !has_ended(state) && ticks_ < last_tick) {
        if (ticks_ >= next_stride_tick && is_steady(state, *command)) {
            const State ahead = strode(state, *command);
            Policy policy_ahead = policy;
            const std::optional<Command> next = policy_ahead(ahead);
            if (next && !has_ended(ahead) && is_same_course(*command, *next)) {
                state = ahead;
                policy = policy_ahead;
                command = next;
                continue;
            }
            next_stride_tick = ticks_ + kStrideTicks;
        }
        state = flown(fine_, state, *command);
        command = policy(state);
    }
    return state;
}

}  // namespace lander
