// A flight that its caller drives, one `pilot.period_s` at a time. It goes just as it would under a PeriodicPilot with
// the same answers, and is cheap to copy however long it has flown.
#pragma once

#include <memory>

#include "lander/flight/flight.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/stored_flight.hpp"

namespace lander {

class SteppedFlight {
public:
    /// It can give its log only if it keeps its answers.
    SteppedFlight(Scenario scenario, bool keeps_answers);

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }

    /// Flies until a pilot would next be asked. It calls `before_tick` with the command that is about to act.
    template <class BeforeTick>
    void step(const PilotAnswer& answer, BeforeTick before_tick) {
        if (keeps_answers_) answers_ = std::make_shared<Answers>(answer, std::move(answers_));
        const Command command = is_plainly_sane(answer.command) ? answer.command : sanitized(answer.command);
        const State& state = simulation_.state();
        const std::int64_t next_tick = state.tick + period_ticks_;
        while (!simulation_.is_over() && (state.tick < next_tick || state.gear.is_settling)) {
            before_tick(command);
            simulation_.advance(simulation_.actuation(command));
        }
    }
    void step(const PilotAnswer& answer) {
        step(answer, [](const Command& /*command*/) {});
    }

    /// As if it stopped now.
    Summary summary() const;
    /// A Flight that has yet to start, and will be given the same answers. Stop it at this one's tick.
    std::unique_ptr<Flight> again(const Logging& logging) const;

private:
    /// The latest answer, and those before it, which copies share.
    struct Answers {
        Answers(PilotAnswer answer, std::shared_ptr<Answers> before);
        Answers(const Answers&) = delete;
        Answers& operator=(const Answers&) = delete;
        ~Answers();

        PilotAnswer latest;
        std::shared_ptr<Answers> earlier;
    };

    std::int64_t period_ticks_;
    bool keeps_answers_;
    std::shared_ptr<Answers> answers_;
    Simulation simulation_;
};

/// A flight that kept its rows, as if its log had been read back.
StoredFlight stored(const Flight& flight);

}  // namespace lander
