#include "lander/flight/external_pilot.hpp"

#include <iostream>
#include <utility>

#include "flight/periodic_pilot.hpp"
#include "lander/flight/pilot_process.hpp"
#include "lander/io/record.hpp"
#include "lander/sim/staging.hpp"

namespace lander {
namespace {

class ExternalPilot final : public PeriodicPilot {
public:
    ExternalPilot(PilotProgram program, const Scenario& scenario)
        : PeriodicPilot(scenario), program_(std::move(program)) {}

    std::string program() const override { return program_.command; }

private:
    PilotAnswer answer(const State& seen, const Navigation& navigation) override {
        try {
            return parse_answer(ask(observation_line(briefing(), seen, navigation)), *briefing().terrain);
        } catch (const PilotError&) {
            if (process_) process_->kill();
            throw;
        }
    }

    std::string ask(const std::string& observation) {
        if (process_) return process_->ask(observation, program_.timeout_s);
        process_.emplace(program_);
        return process_->ask(briefing_line(briefing()) + observation, 2 * program_.timeout_s);
    }

    PilotProgram program_;
    std::optional<PilotProcess> process_;
};

}  // namespace

std::unique_ptr<Pilot> make_external_pilot(PilotProgram program, const Scenario& scenario) {
    return std::make_unique<ExternalPilot>(std::move(program), scenario);
}

int serve_pilot(const PilotMaker& make) {
    try {
        std::ios::sync_with_stdio(false);
        std::string line;
        std::getline(std::cin, line);
        const Scenario briefing = parse_briefing(line);
        const std::unique_ptr<Pilot> pilot = make(briefing);
        bool has_staged = false;
        while (std::getline(std::cin, line)) {
            Navigation navigation;
            const State seen = parse_observation(line, navigation);
            if (seen.has_staged && !std::exchange(has_staged, true)) pilot->restage(staged(briefing));
            if (briefing.sensors.is_inertial()) pilot->sense(navigation);
            const Command command = pilot->command(seen);
            const PilotStatus& status = pilot->status();
            std::cout << answer_line({command, status.target_pad, status.trouble, status.phase_name, status.signals})
                      << std::flush;
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

}  // namespace lander
