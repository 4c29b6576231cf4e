// What the commands share.
#include "cli/commands/commands.hpp"

#include <cstdio>

#include "lander/io/dispersions.hpp"
#include "lander/io/text.hpp"

namespace lander {

Settings FlightOptions::settings() const {
    Settings all = scenario ? read_settings(find_file(kScenarios, *scenario, {}, "--scenario")) : Settings{};
    all.insert(all.end(), overrides.begin(), overrides.end());
    return run ? settings_for_run(std::move(all), *run) : all;
}

Logging FlightOptions::logging() const {
    return {telemetry, log_hz, false, print_warning};
}

void print_problem(const std::string& message) {
    std::fprintf(stderr, "lander: %s\n", one_line(message).c_str());
}

void print_warning(const std::string& message) {
    print_problem("warning: " + message);
}

void print_ending(const Flight& flight) {
    if (const std::optional<Summary>& summary = flight.summary()) {
        std::fputs(describe(*summary, flight.scenario().limits).c_str(), stdout);
    }
    if (!flight.log_path().empty()) std::printf("Telemetry: %s\n", one_line(flight.log_path().string()).c_str());
    if (const std::optional<double> period_s = flight.record().coast_row_period_s;
        period_s && !flight.log_path().empty()) {
        std::printf("In long coasts it has a row every %g s; --log-hz %g keeps every tick.\n", *period_s,
                    1 / flight.scenario().world.step_s);
    }
    std::fflush(stdout);
}

int exit_status_of(Outcome outcome) {
    return is_success(outcome) || outcome == Outcome::Aborted ? kExitSuccess : kExitFailure;
}

}  // namespace lander
