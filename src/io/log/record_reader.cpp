// From JSON to a flight record.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "lander/io/record.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

using ParsedJson = nlohmann::json;

constexpr std::size_t kLargestRecord_MiB = 512;

SettingValue value_of(const ParsedJson& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    return json.get<std::vector<double>>();
}

template <class Integer>
Integer whole(const ParsedJson& json, double most, const char* what) {
    const double value = json.get<double>();
    if (!(value >= 0 && value <= most && value == std::floor(value))) {
        throw std::invalid_argument(fmt::format("{} is {}", what, value));
    }
    return static_cast<Integer>(value);
}

std::int64_t tick_of(const ParsedJson& json) {
    return whole<std::int64_t>(json, 1e12, "a tick");
}

Scenario scenario_of(const ParsedJson& record, const std::string& source) {
    Scenario scenario = load_scenario({});  // for keys that are newer than the record
    for (const auto& section : record.at("scenario").items()) {
        for (const auto& entry : section.value().items()) {
            const std::string key = section.key() + "." + entry.key();
            if (entry.value().is_object()) {
                for (const auto& param : entry.value().items())
                    apply_setting(scenario, {key + "." + param.key(), value_of(param.value()), source});
            } else if (!entry.value().is_null()) {
                apply_setting(scenario, {key, value_of(entry.value()), source});
            }
        }
    }
    if (record.at("scenario").at("limits").at("time_s").is_null()) scenario.limits.time_s.reset();
    std::vector<TerrainPoint> points;
    for (const ParsedJson& point : record.at("terrain").at("points")) {
        points.push_back(
            {point.at(0).get<double>(), point.at(1).get<double>(), whole<int>(point.at(2), 1000, "a multiplier")});
    }
    scenario.terrain =
        std::make_shared<const Terrain>(std::move(points), record.at("terrain").at("width_m").get<double>());
    return scenario;
}

/// The first value of the enumeration, up to `last`, that has this name.
template <class Enum>
Enum named(const ParsedJson& json, Enum last) {
    const auto name = json.get<std::string>();
    for (int value = 0; value <= static_cast<int>(last); ++value) {
        if (name_of(static_cast<Enum>(value)) == name) return static_cast<Enum>(value);
    }
    throw std::invalid_argument(quote(name) + " is not an outcome or a reason");
}

Summary summary_of(const ParsedJson& json) {
    Summary summary;
    summary.outcome = named(json.at("outcome"), Outcome::InOrbit);
    for (const ParsedJson& reason : json.at("reasons")) summary.reasons.push_back(named(reason, kLastCrashReason));
    json.at("time_s").get_to(summary.time_s);
    json.at("x_m").get_to(summary.x_m);
    json.at("vx_mps").get_to(summary.vx_mps);
    json.at("vy_mps").get_to(summary.vy_mps);
    json.at("tilt_deg").get_to(summary.tilt_deg);
    if (!json.at("pad").is_null()) summary.pad = whole<int>(json.at("pad"), 1e9, "the pad");
    summary.multiplier = whole<int>(json.at("multiplier"), 1000, "the multiplier");
    json.at("fuel_used_kg").get_to(summary.fuel_used_kg);
    json.at("fuel_fraction").get_to(summary.fuel_fraction);
    summary.score = whole<std::int64_t>(json.at("score"), 1e15, "the score");
    for (const auto& [name, place] : {std::pair{"target_speed_mps", &summary.target_speed_mps},
                                      {"periapsis_m", &summary.periapsis_m},
                                      {"apoapsis_m", &summary.apoapsis_m},
                                      {"stroke_m", &summary.stroke_m}}) {
        if (json.contains(name)) *place = json.at(name).get<double>();
    }
    if (!json.at("pilot_trouble").is_null()) json.at("pilot_trouble").get_to(summary.pilot_trouble);
    return summary;
}

std::vector<TimedCommand> commands_of(const ParsedJson& record, const PdGains& given, std::size_t phases) {
    const ParsedJson& changes = record.at("gain_changes");
    std::size_t next_change = 0;
    std::optional<PdGains> gains;
    std::vector<TimedCommand> commands;
    for (const ParsedJson& row : record.at("commands")) {
        const std::int64_t tick = tick_of(row.at(0));
        if (!commands.empty() && tick <= commands.back().tick) {
            throw std::invalid_argument("the commands are out of order");
        }
        for (; next_change < changes.size() && tick_of(changes.at(next_change).at(0)) <= tick; ++next_change) {
            const ParsedJson& change = changes.at(next_change);
            const auto values = change.get<std::array<double, 5>>();
            gains = PdGains{values[1], values[2], values[3], values[4], given.ki, given.deadband_deg};
            if (change.size() == values.size()) continue;
            change.at(5).get_to(gains->ki);
            change.at(6).get_to(gains->deadband_deg);
        }
        const auto values = row.get<std::array<double, 7>>();
        commands.push_back({tick,
                            {values[1], {values[2], values[3], values[4]}, values[5] != 0, gains},
                            whole<Phase>(row.at(6), static_cast<double>(phases) - 1, "a phase")});
        Command& command = commands.back().command;
        if (row.size() > values.size()) row.at(7).get_to(command.desired_roll_rate_radps);
        if (row.size() > values.size() + 1)
            command.rcs = {row.at(8).get<double>(), row.at(9).get<double>(), row.at(10).get<double>()};
    }
    const auto command_at = [&](const ParsedJson& row) {
        return std::ranges::lower_bound(commands, tick_of(row.at(0)), {}, &TimedCommand::tick);
    };
    const ParsedJson translations = record.value("translations", ParsedJson::array());
    for (std::size_t i = 0; i < translations.size(); ++i) {
        const ParsedJson& row = translations.at(i);
        const auto end = i + 1 < translations.size() ? command_at(translations.at(i + 1)) : commands.end();
        for (auto timed = command_at(row); timed < end; ++timed)
            timed->command.translate = {row.at(1).get<double>(), row.at(2).get<double>()};
    }
    for (const ParsedJson& row : record.value("stagings", ParsedJson::array())) {
        if (const auto timed = command_at(row); timed != commands.end()) timed->command.stage = true;
    }
    return commands;
}

FlightRecord record_of(const ParsedJson& json, const std::string& source) {
    const int format = whole<int>(json.at("format"), 1e6, "the format");
    if (format != kRecordFormat) {
        throw InputError(source,
                         fmt::format("the record has format {}, and this version reads {}", format, kRecordFormat));
    }
    FlightRecord record;
    record.scenario = scenario_of(json, source);
    json.at("started_utc").get_to(record.started_utc);
    json.at("log_hz").get_to(record.log_hz);
    if (!(record.log_hz > 0 && record.log_hz <= kHighestLogRate_hz)) {
        throw std::invalid_argument("log_hz is out of range");
    }
    if (const auto scenery = json.find("scenery"); scenery != json.end()) {
        record.scenery = {scenery->at("file").get<std::string>(), scenery->at("checksum").get<std::string>()};
    }
    if (const auto phases = json.find("phases"); phases != json.end()) phases->get_to(record.phases);
    for (std::string& name : record.phases) name = printable(name.substr(0, kLongestPhaseName_bytes));
    if (!json.contains("summary")) return record;
    record.summary = summary_of(json.at("summary"));
    compare_with_goal(record.scenario, *record.summary);
    record.ticks = tick_of(json.at("ticks"));
    if (json.contains("coast_row_period_s")) record.coast_row_period_s = json.at("coast_row_period_s").get<double>();
    for (const ParsedJson& pilot : json.at("pilots")) {
        record.pilots.push_back(
            {tick_of(pilot.at("tick")), pilot.at("name").get<std::string>(), pilot.value("program", "")});
    }
    record.commands = commands_of(json, record.scenario.attitude.gains, record.phases.size());
    return record;
}

/// Before the parser builds a tree, which may take fifty times the memory of its text.
void check_json_limits(std::string_view text) {
    constexpr int kDeepest = 32;
    constexpr int kMostValues = 64'000'000;
    int depth = 0;
    int values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') in_string = !in_string;
        if (letter == '\\') ++at;
        if (in_string) continue;
        if (letter == ']' || letter == '}') --depth;
        if ((letter == '[' || letter == '{') && ++depth > kDeepest) {
            throw std::invalid_argument("it is nested deeper than the limit of 32");
        }
        if (letter == ',' && ++values > kMostValues) {
            throw std::invalid_argument("it has more values than the limit of 64 million");
        }
    }
}

template <class Result>
Result parsed_as(const char* what, Result (*read)(const ParsedJson&, const std::string&), std::string_view text,
                 const std::string& source) {
    const auto refusal = [&](std::string_view cause) {
        return InputError(source, fmt::format("not {}: {}", what, one_line(cause.substr(0, 200))));
    };
    try {
        check_json_limits(text);
        return read(ParsedJson::parse(text), source);
    } catch (const ParsedJson::exception& error) {
        const std::string_view cause = error.what();
        throw refusal(cause.substr(cause.find("] ") + 2));  // past the library's own code for it
    } catch (const std::invalid_argument& error) {
        throw refusal(error.what());
    }
}

}  // namespace

FlightRecord read_record(const Path& path) {
    return parsed_as("a flight record", record_of, read_text_file(path, kLargestRecord_MiB), path.string());
}

std::optional<std::string> read_start_time(const Path& path) {
    constexpr std::size_t kHead_bytes = 256;  // it is the second member, and the whole may be hundreds of megabytes
    std::optional<std::string> started_utc;
    bool is_next = false;
    const auto watch = [&](int depth, ParsedJson::parse_event_t event, ParsedJson& item) {
        if (is_next && item.is_string()) started_utc = item.get<std::string>();
        is_next = depth == 1 && event == ParsedJson::parse_event_t::key && item == "started_utc";
        return true;
    };
    try {
        // The head is cut short, so the parse always fails, but only after `watch` has seen what is there.
        std::ignore = ParsedJson::parse(read_head(path, kHead_bytes), watch, false);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return started_utc;
}

Scenario parse_briefing(std::string_view line) {
    Scenario briefing = parsed_as("a briefing", scenario_of, line, "standard input");
    if (briefing.sensors.is_inertial()) briefing.start.x_m = 0;  // which the target is then ahead of
    return briefing;
}

}  // namespace lander
