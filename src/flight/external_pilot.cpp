#include "lander/flight/external_pilot.hpp"

#include <iostream>
#include <utility>

#include "lander/flight/pilot_process.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/record.hpp"
#include "lander/sim/staging.hpp"

namespace lander {
namespace {

class ExternalPilot final : public Pilot {
public:
    ExternalPilot(PilotProgram program, const Scenario& scenario)
        : program_(std::move(program)),
          scenario_(briefing_of(scenario)),
          period_ticks_(scenario_.world.ticks_in_period(scenario_.pilot.period_s)) {
        scenario_.pilot.period_s = static_cast<double>(period_ticks_) * scenario_.world.step_s;
    }

    std::string_view name() const override { return "external"; }
    std::string program() const override { return program_.command; }

    void sense(const Navigation& navigation) override { navigation_ = navigation; }

    void restage(const Scenario& briefing) override {
        if (process_) scenario_.vehicle = briefing.vehicle;
    }

    Command command(const State& seen) override {
        if (seen.tick < next_tick_) return command_;
        next_tick_ = seen.tick + period_ticks_;
        try {
            PilotAnswer answer = parse_answer(ask(observation_line(scenario_, seen, navigation_)), *scenario_.terrain);
            command_ = answer.command;
            status_.target_pad = answer.pad;
            status_.trouble = std::move(answer.trouble);
            status_.phase_name = std::move(answer.phase);
            status_.signals = std::move(answer.signals);
        } catch (const PilotError&) {
            if (process_) process_->kill();
            throw;
        }
        return command_;
    }

private:
    std::string ask(const std::string& observation) {
        if (process_) return process_->ask(observation, program_.timeout_s);
        process_.emplace(program_);
        return process_->ask(briefing_line(scenario_) + observation, 2 * program_.timeout_s);
    }

    PilotProgram program_;
    Scenario scenario_;
    std::int64_t period_ticks_;
    std::int64_t next_tick_ = 0;
    Command command_;
    Navigation navigation_;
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
