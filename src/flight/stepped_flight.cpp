#include "flight/stepped_flight.hpp"

#include <utility>

#include "flight/periodic_pilot.hpp"

namespace lander {
namespace {

class ScriptedPilot final : public PeriodicPilot {
public:
    ScriptedPilot(const Scenario& scenario, std::vector<PilotAnswer> last_first)
        : PeriodicPilot(scenario), last_first_(std::move(last_first)) {}

private:
    PilotAnswer answer(const State& /*seen*/, const Navigation& /*navigation*/) override {
        if (last_first_.empty()) throw PilotError("it has no more answers");
        PilotAnswer next = std::move(last_first_.back());
        last_first_.pop_back();
        return next;
    }

    std::vector<PilotAnswer> last_first_;
};

}  // namespace

SteppedFlight::Answers::Answers(PilotAnswer answer, std::shared_ptr<Answers> before)
    : latest(std::move(answer)), earlier(std::move(before)) {}

SteppedFlight::Answers::~Answers() {
    // One at a time, since a long chain of destructors would overflow the stack.
    while (earlier.use_count() == 1) earlier = std::shared_ptr(std::move(earlier->earlier));
}

SteppedFlight::SteppedFlight(Scenario scenario, bool keeps_answers)
    : period_ticks_(scenario.world.ticks_in_period(scenario.pilot.period_s)),
      keeps_answers_(keeps_answers),
      simulation_(std::move(scenario)) {}

Summary SteppedFlight::summary() const {
    Summary summary = summarize(simulation_.scenario(), simulation_.state(),
                                simulation_.is_over() ? Outcome::Timeout : Outcome::Aborted);
    if (answers_ && !is_success(summary.outcome)) summary.pilot_trouble = answers_->latest.trouble;
    return summary;
}

std::unique_ptr<Flight> SteppedFlight::again(const Logging& logging) const {
    std::vector<PilotAnswer> last_first;
    for (const Answers* link = answers_.get(); link != nullptr; link = link->earlier.get())
        last_first.push_back(link->latest);
    const Scenario& scenario = simulation_.given_scenario();
    return std::make_unique<Flight>(scenario, std::make_unique<ScriptedPilot>(scenario, std::move(last_first)),
                                    logging);
}

StoredFlight stored(const Flight& flight) {
    return {"flight",
            {flight.rows(), {}, column_set_of(flight.record().scenario), {}, flight.signals()},
            flight.record(),
            {}};
}

}  // namespace lander
