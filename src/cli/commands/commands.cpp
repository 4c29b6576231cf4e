// What the commands share.
#include "cli/commands/commands.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "io/log/log_pair.hpp"
#include "lander/io/dispersions.hpp"
#include "lander/io/text.hpp"

namespace lander {

PilotProgram FlightOptions::program(const std::string& command, bool shows_errors) const {
    return {command, pilot_timeout_s, shows_errors, interrupted, pilot_budget_s, debugs_pilot};
}

Settings FlightOptions::settings() const {
    Settings all = scenario ? read_settings(find_file(kScenarios, *scenario, {}, "--scenario")) : Settings{};
    if (scenario && all.empty() && !std::exchange(has_warned_of_scenario, true)) {
        print_warning(*scenario + ": it sets nothing, so this is the default flight");
    }
    all.insert(all.end(), overrides.begin(), overrides.end());
    return run ? settings_for_run(std::move(all), *run) : all;
}

Logging FlightOptions::logging() const {
    return {telemetry, log_hz, false, print_warning};
}

Logging FlightOptions::claimed_logging() const {
    claim_logs(false);
    Logging claimed = logging();
    if (claimed.target) claimed.target->refuses_if_taken = true;
    return claimed;
}

void FlightOptions::claim_logs(bool for_two_players) const {
    std::ranges::for_each(files_named_in(pilot_command), note_input);
    // At the usual path, whatever is there is moved aside.
    if (!telemetry || telemetry->keep_earlier) return;
    const std::string option = "--telemetry";
    if (!for_two_players) {
        claim_output(telemetry->path, option);
        return claim_record_of(telemetry->path, option);
    }
    for (std::size_t player = 0; player < 2 && !is_stream(telemetry->path); ++player) {
        const Path log = log_of_player(telemetry->path, player);
        claim_implied_output(log, option, "an earlier flight's log", is_own_log);
        claim_record_of(log, option);
    }
}

std::vector<Path> files_named_in(const std::string& command) {
    std::vector<Path> files;
    const auto add = [&](std::string word) {
        word.erase(0, word.starts_with('-') ? word.find('=') + 1 : 0);
        std::string module = word;  // as in python3 -m package.module
        std::ranges::replace(module, '.', '/');
        for (const std::string& name : {word, module + ".py"}) {
            if (std::error_code ignored; std::filesystem::is_regular_file(name, ignored)) files.emplace_back(name);
        }
        if (word.size() < command.size() && word.find(' ') != std::string::npos) {  // as in sh -c "..."
            std::ranges::copy(files_named_in(word), std::back_inserter(files));
        }
    };
    std::string word;
    char open_quote = 0;
    for (const char letter : command) {
        if (open_quote == 0 && letter == '>') break;
        if (open_quote == 0 ? letter == '"' || letter == '\'' : letter == open_quote) {
            open_quote = open_quote == 0 ? letter : '\0';
        } else if (open_quote == 0 && std::string_view(" \t\n<|;&").find(letter) != std::string_view::npos) {
            add(std::exchange(word, {}));
        } else {
            word += letter;
        }
    }
    add(word);
    return files;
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

int exit_status_of(const Summary& summary) {
    return summary.succeeded() || summary.outcome == Outcome::Aborted ? kExitSuccess : kExitFailure;
}

}  // namespace lander
