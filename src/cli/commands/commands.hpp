// The commands, each in a file of its own, and what they are told. They throw InputError.
#pragma once

#include <optional>
#include <string>

#include "app/window_options.hpp"
#include "cli/options.hpp"
#include "io/base/overwriting.hpp"
#include "io/base/system.hpp"
#include "lander/flight/external_pilot.hpp"
#include "lander/flight/flight.hpp"
#include "lander/io/setting.hpp"

namespace lander {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadInput = 2;

/// What every command that flies is told.
struct FlightOptions {
    std::optional<std::string> scenario;
    Settings overrides;  ///< In the order given.
    std::optional<LogTarget> telemetry = LogTarget{};
    double log_hz = 20;
    double turbo = 1;
    std::optional<std::int64_t> run;  ///< Of a campaign, to fly again alone.
    std::string pilot_command;        ///< Only ever from --pilot-cmd.
    double pilot_timeout_s = 5;
    std::optional<double> pilot_budget_s;
    bool debugs_pilot = false;
    /// Starts `pilot_command`, in place of the scenario's pilot. Empty when there is none.
    PilotMaker make_own_pilot;
    /// The options that shape the flight, except the choice of pilot, as they could be typed again.
    std::vector<std::string> arguments;
    mutable bool has_warned_of_scenario = false;

    /// A pilot's command, under these options' limits.
    PilotProgram program(const std::string& command, bool shows_errors) const;
    /// The scenario file's, then the overrides, then what was drawn for `run`.
    Settings settings() const;
    Logging logging() const;
    /// For a command that flies once. Call it when the inputs have been read: it claims the log and its record.
    Logging claimed_logging() const;
    /// The same for the window, which may fly many times, and with two players has a log for each.
    void claim_logs(bool for_two_players) const;
};

/// Options that several commands take. They may stand before the command's name too.
struct CommonOptions {
    std::vector<std::string> arguments;  ///< As typed, without the program's name.
    FlightOptions flight;
    WindowOptions window;
    bool is_arcade = false;
    bool json = false;
};

/// Runs a command once its options are read, and gives the exit status.
using CommandAction = std::function<int()>;

CommandAction define_window(Options& options, CommonOptions& common);
CommandAction define_run(Options& options, CommonOptions& common);
CommandAction define_shot(Options& options, CommonOptions& common);
CommandAction define_report(Options& options, CommonOptions& common);
CommandAction define_replay(Options& options, CommonOptions& common);
CommandAction define_tune(Options& options, CommonOptions& common);
CommandAction define_plan(Options& options, CommonOptions& common);
CommandAction define_campaign(Options& options, CommonOptions& common);
CommandAction define_merge(Options& options, CommonOptions& common);
CommandAction define_rank(Options& options, CommonOptions& common);
CommandAction define_bench(Options& options, CommonOptions& common);

/// The words of a shell command that name files, without their quotes. What it redirects its output to is left out.
std::vector<Path> files_named_in(const std::string& command);

int run_command(const FlightOptions& options, bool json);

/// "lander: ..." on standard error, as one line.
void print_problem(const std::string& message);
void print_warning(const std::string& message);
/// The ending and the log's path, on standard output.
void print_ending(const Flight& flight);
int exit_status_of(const Summary& summary);

}  // namespace lander
