// The flight record: the JSON file beside a log, with all that is needed to judge the flight and fly it again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lander/io/files.hpp"
#include "lander/io/scenery_file.hpp"
#include "lander/io/summary.hpp"
#include "lander/pilots/pilot.hpp"

namespace lander {

inline constexpr int kRecordFormat = 1;

/// In force from `tick` until the next one.
struct TimedCommand {
    std::int64_t tick = 0;
    Command command;
    Phase phase = Phase::Manual;
};

struct Handover {
    std::int64_t tick = 0;
    std::string pilot;
    std::string program{};  ///< The command of the user's own pilot. It is only ever shown.
};

struct FlightRecord {
    Scenario scenario;
    std::string started_utc;  ///< ISO 8601.
    double log_hz = 0;
    // The rest is there once the flight has ended.
    std::optional<Summary> summary;
    std::int64_t ticks = 0;
    std::optional<double> coast_row_period_s;  ///< The time between rows in long coasts, if the log was thinned in any.
    std::vector<Handover> pilots;
    std::vector<TimedCommand> commands;
    std::optional<SceneryOrigin> scenery{};  ///< Only in a record that was read; load_flight fetches it.
    /// The name for each code: the built-in ones, and then those that the pilot named itself.
    std::vector<std::string> phases{kPhaseNames.begin(), kPhaseNames.end()};
};

std::string to_json(const FlightRecord& record);

/// Throws InputError.
FlightRecord read_record(const Path& path);

/// When the flight started, read from the head of its record alone. None if the file is missing or is no record.
std::optional<std::string> read_start_time(const Path& path);

/// On one line.
std::string to_json(const Summary& summary);

/// The first line that the user's own pilot is sent: a record's scenario and terrain, with the pads and without
/// what briefing_of hides.
std::string briefing_line(const Scenario& scenario);
/// Throws InputError.
Scenario parse_briefing(std::string_view line);

/// In quotes, and escaped.
std::string json_string(const std::string& text);

/// The log's path with .json for its extension. A name like `vx_2.5` has none, and keeps its number.
Path record_path(Path csv_path);

}  // namespace lander
