// A user's pilot that is asked once every `pilot.period_s`, and whose answer holds in between: another program, a
// Python function, a script in a browser, or a list of answers given before.
#pragma once

#include "lander/io/pilot_protocol.hpp"

namespace lander {

class PeriodicPilot : public Pilot {
public:
    explicit PeriodicPilot(const Scenario& scenario);

    std::string_view name() const override { return "external"; }
    void sense(const Navigation& navigation) final { navigation_ = navigation; }
    void restage(const Scenario& briefing) final;
    Command command(const State& seen) final;
    /// Whether `command` can be called without waiting.
    bool is_ready(const State& seen) { return seen.tick < next_tick_ || has_answer(seen, navigation_); }

protected:
    /// Its period is a whole number of ticks, and its vehicle is the stage that flies.
    const Scenario& briefing() const { return briefing_; }

private:
    /// For a pilot that cannot be waited for: it sends the observation at the first call, and then looks for the
    /// answer.
    virtual bool has_answer(const State& /*seen*/, const Navigation& /*navigation*/) { return true; }
    virtual PilotAnswer answer(const State& seen, const Navigation& navigation) = 0;

    Scenario briefing_;
    std::int64_t period_ticks_;
    std::int64_t next_tick_ = 0;
    Command command_;
    Navigation navigation_;
};

/// briefing_of, with the period that such a pilot is really asked at.
Scenario periodic_briefing_of(const Scenario& scenario);

}  // namespace lander
