// The commands, each in a file of its own, and what they are told. They throw InputError.
#pragma once

#include <optional>
#include <string>

#include "lander/analysis/tuning.hpp"
#include "lander/app/window_options.hpp"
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

    /// The scenario file's, then the overrides.
    Settings settings() const;
    Logging logging() const;
};

struct ShotOptions {
    double time_s = 0;
    bool from_end = false;  ///< `time_s` counts from the end of the flight.
    Path output;
    double zoom_steps = 0;
    glm::dvec2 swing_rad{0};
};

int run_command(const FlightOptions& options, bool json);
int shot_command(const FlightOptions& options, const ViewOptions& view, const ShotOptions& shot);
int report_command(std::vector<std::string> logs, const Path& folder);
int replay_command(const Path& log, const FlightOptions& options, WindowOptions window);
int verify_command(const Path& log);
int tune_command(const FlightOptions& options, const TuningGoal& goal, bool json);
int bench_command(ViewOptions view, bool json);
/// With no display, says so and lands on autopilot if `may_fall_back`.
int window_command(const FlightOptions& options, WindowOptions window, bool may_fall_back);

/// "lander: ..." on standard error, as one line.
void print_problem(const std::string& message);
void print_warning(const std::string& message);
/// The ending and the log's path, on standard output.
void print_ending(const Flight& flight);
int exit_status_of(Outcome outcome);

/// From now on Ctrl-C and SIGTERM only set a flag, so that a flight can close its log.
void catch_interrupts();
bool interrupted();

}  // namespace lander
