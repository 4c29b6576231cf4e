#include "lander/io/pilot_protocol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <variant>

#include "io/base/json.hpp"
#include "io/base/suggestion.hpp"
#include "io/log/flight_fields.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLongestTrouble_bytes = 200;

/// Not Json, which copies its members as it grows: a line of nested brackets would overflow the stack.
using ReadJson = nlohmann::json;

/// The word in which the parser gave up, so that NaN and inf can be named as what they are.
std::string_view word_at(std::string_view line, std::size_t bytes_read) {
    constexpr std::string_view kDividers = " \t,:{}[]\"";
    const std::size_t start = line.find_last_of(kDividers, bytes_read - 1) + 1;
    return line.substr(start, line.find_first_of(kDividers, start) - start);
}

/// Gives the object, or else what is wrong with the line.
std::variant<ReadJson, std::string> answer_object(std::string_view line) {
    constexpr const char* kNotFinite = "a number that is not finite";
    try {
        if (ReadJson json = ReadJson::parse(line); json.is_object()) return json;
    } catch (const ReadJson::parse_error& error) {
        const std::optional<double> number = parse_number(word_at(line, error.byte));
        if (number && !std::isfinite(*number) && line.starts_with('{')) return std::string(kNotFinite);
    } catch (const ReadJson::out_of_range&) {
        return std::string(kNotFinite);
    }
    return std::string("a line that is not a JSON object");
}

// Each of these returns what is wrong with the member, or nothing.

template <int Size>
bool take_levels(const ReadJson& value, glm::vec<Size, double>& levels) {
    if (!value.is_array() || value.size() != Size ||
        !std::all_of(value.begin(), value.end(), std::mem_fn(&ReadJson::is_number)))
        return false;
    for (int i = 0; i < Size; ++i) levels[i] = value[static_cast<std::size_t>(i)].get<double>();
    return true;
}

std::string take_signals(const ReadJson& value, PilotAnswer& answer) {
    if (!value.is_object()) return "signals as something other than an object of numbers";
    if (value.size() > kMostSignals) return fmt::format("more than {} signals", kMostSignals);
    for (const auto& signal : value.items()) {
        const ReadJson& figure = signal.value();
        if (!is_plain_name(signal.key()))
            return "a signal named " + quote(signal.key()) + ", and not with up to 64 letters, digits and _";
        if (figure.is_null()) continue;
        if (!figure.is_number() && !figure.is_boolean())
            return "the signal " + signal.key() + " as something other than a number";
        answer.signals[signal.key()] =
            figure.is_boolean() ? static_cast<double>(figure.get<bool>()) : figure.get<double>();
    }
    return {};
}

std::string take_member(const std::string& name, const ReadJson& value, const Terrain& terrain, PilotAnswer& answer) {
    Command& command = answer.command;
    for (const auto& [key, place] : {std::pair{"throttle", &command.throttle},
                                     {"angle_rad", &command.desired.angle_rad},
                                     {"pitch_rad", &command.desired.pitch_rad},
                                     {"yaw_rad", &command.desired.yaw_rad},
                                     {"roll_rate_radps", &command.desired_roll_rate_radps}}) {
        if (name != key) continue;
        if (!value.is_number()) return name + " as something other than a finite number";
        *place = value.get<double>();
        return {};
    }
    if (name == "afterburner" || name == "stage") {
        if (!value.is_boolean()) return name + " as neither true nor false";
        (name == "stage" ? command.stage : command.afterburner) = value.get<bool>();
    } else if (name == "pad") {
        if (value.is_null()) return {};
        if (!value.is_number_unsigned() || value.get<std::size_t>() >= terrain.pads().size())
            return "a pad that does not exist";
        answer.pad = value.get<int>();
    } else if (name == "trouble" || name == "phase") {
        if (value.is_null()) return {};
        if (!value.is_string()) return name + " as something other than text";
        (name == "phase" ? answer.phase : answer.trouble) =
            printable(value.get<std::string>().substr(0, kLongestTrouble_bytes));
    } else if (name == "rcs") {
        if (!value.is_null() && !take_levels(value, command.rcs.emplace()))
            return "rcs as something other than three numbers, [X, Y, Z]";
    } else if (name == "translate") {
        if (!value.is_null() && !take_levels(value, command.translate))
            return "translate as something other than two numbers, [X, Y]";
    } else if (name == "signals") {
        return value.is_null() ? "" : take_signals(value, answer);
    } else {
        return fmt::format(
            "the unknown member {} ({})", quote(name),
            suggestion_for(name,
                           {"throttle", "angle_rad", "pitch_rad", "yaw_rad", "afterburner", "pad", "trouble", "rcs",
                            "signals", "phase", "roll_rate_radps", "translate", "stage"},
                           "'"));
    }
    return {};
}

}  // namespace

std::string observation_line(const Scenario& scenario, const State& seen) {
    return observation_line(scenario, seen, {});
}

std::string observation_line(const Scenario& scenario, const State& seen, const Navigation& navigation) {
    Moment moment = moment_of(scenario, seen);
    moment.navigation = navigation;
    const ColumnSet groups = column_set_of(scenario);
    Json json;
    for (const FlightField& field : told_fields()) {
        if (!has_group(groups, field.group)) continue;
        const double value = field.source.get(moment);
        json.emplace(field.name, field.source.is_flag ? Json(value != 0) : json_number(value));
    }
    return json_text(json) + '\n';
}

State parse_observation(std::string_view line) {
    Navigation unwanted;
    return parse_observation(line, unwanted);
}

State parse_observation(std::string_view line, Navigation& navigation) {
    try {
        const ReadJson json = ReadJson::parse(line);
        Moment moment;
        for (const FlightField& field : told_fields()) {
            const std::string name(field.name);
            if (field.source.set == nullptr || (field.group != ColumnSet::Usual && !json.contains(name))) continue;
            const ReadJson& value = json.at(name);
            field.source.set(moment,
                             field.source.is_flag ? static_cast<double>(value.get<bool>()) : value.get<double>());
        }
        navigation = moment.navigation;
        navigation.estimate = {moment.state.position_m, moment.state.velocity_mps, moment.angles.angle_rad};
        return moment.state_as_read();
    } catch (const ReadJson::exception&) {
        throw InputError("standard input", "not an observation: " + quote(line));
    }
}

std::string answer_line(const PilotAnswer& answer) {
    const Command& command = answer.command;
    Json json{{"throttle", json_number(command.throttle)},
              {"angle_rad", json_number(command.desired.angle_rad)},
              {"pitch_rad", json_number(command.desired.pitch_rad)},
              {"yaw_rad", json_number(command.desired.yaw_rad)}};
    if (command.afterburner) json["afterburner"] = true;
    if (answer.pad) json["pad"] = *answer.pad;
    if (!answer.trouble.empty()) json["trouble"] = answer.trouble;
    if (command.rcs)
        json["rcs"] = {json_number(command.rcs->x), json_number(command.rcs->y), json_number(command.rcs->z)};
    if (command.desired_roll_rate_radps != 0) json["roll_rate_radps"] = json_number(command.desired_roll_rate_radps);
    if (command.translate != glm::dvec2(0))
        json["translate"] = {json_number(command.translate.x), json_number(command.translate.y)};
    if (command.stage) json["stage"] = true;
    if (!answer.phase.empty()) json["phase"] = answer.phase;
    if (!answer.signals.empty()) json["signals"] = answer.signals;
    return json_text(json) + '\n';
}

PilotAnswer parse_answer(std::string_view line, const Terrain& terrain) {
    const auto refusal = [&](const std::string& fault) {
        return PilotError(printable(fmt::format("the pilot sent {}: {}", fault, quote(line))));
    };
    const auto parsed = answer_object(line);
    if (const auto* fault = std::get_if<std::string>(&parsed)) throw refusal(*fault);
    const auto& json = std::get<ReadJson>(parsed);
    PilotAnswer answer;
    for (const auto& member : json.items()) {
        if (const std::string fault = take_member(member.key(), member.value(), terrain, answer); !fault.empty()) {
            throw refusal(fault);
        }
    }
    if (!json.contains("throttle")) throw refusal("no throttle");
    return answer;
}

}  // namespace lander
