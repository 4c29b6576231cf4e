#include "lander/io/pilot_protocol.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "lander/io/input_error.hpp"
#include "lander/io/record.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLongestTrouble_bytes = 200;

/// An object that is left open for more members.
std::string number_members(std::initializer_list<std::pair<const char*, double>> members) {
    std::string text;
    for (const auto& [name, value] : members) {
        text.append(text.empty() ? "{\"" : ",\"").append(name).append("\":");
        append_number(text, value);
    }
    return text;
}

std::string fault_in_text(std::string_view line) {
    const std::string lower = lower_case(line.substr(0, 1000));
    const bool not_finite =
        lower.starts_with('{') && (lower.find("nan") != std::string::npos || lower.find("inf") != std::string::npos);
    return not_finite ? "a number that is not finite" : "a line that is not a JSON object";
}

/// Returns what is wrong with the member, or nothing.
std::string take_member(const std::string& name, const nlohmann::json& value, const Terrain& terrain,
                        PilotAnswer& answer) {
    Command& command = answer.command;
    for (const auto& [key, place] : {std::pair{"throttle", &command.throttle},
                                     {"angle_rad", &command.desired.angle_rad},
                                     {"pitch_rad", &command.desired.pitch_rad},
                                     {"yaw_rad", &command.desired.yaw_rad}}) {
        if (name != key) continue;
        if (!value.is_number()) return name + " as something other than a finite number";
        *place = value.get<double>();
        return {};
    }
    if (name == "afterburner") {
        if (!value.is_boolean()) return "afterburner as neither true nor false";
        command.afterburner = value.get<bool>();
    } else if (name == "pad") {
        if (value.is_null()) return {};
        if (!value.is_number_unsigned() || value.get<std::size_t>() >= terrain.pads().size())
            return "a pad that does not exist";
        answer.pad = value.get<int>();
    } else if (name == "trouble") {
        if (value.is_null()) return {};
        if (!value.is_string()) return "trouble as something other than text";
        answer.trouble = printable(value.get<std::string>().substr(0, kLongestTrouble_bytes));
    } else {
        return fmt::format(
            "the unknown member {} (did you mean '{}'?)", quote(name),
            nearest_word(name, {"throttle", "angle_rad", "pitch_rad", "yaw_rad", "afterburner", "pad", "trouble"}));
    }
    return {};
}

}  // namespace

std::string observation_line(const Scenario& scenario, const State& seen) {
    const AttitudeAngles angles = to_angles(seen.attitude);
    return number_members({{"tick", static_cast<double>(seen.tick)},
                           {"time_s", seen.time_s},
                           {"x_m", seen.position_m.x},
                           {"y_m", seen.position_m.y},
                           {"vx_mps", seen.velocity_mps.x},
                           {"vy_mps", seen.velocity_mps.y},
                           {"altitude_m", altitude_m(scenario, seen)},
                           {"downrange_m", seen.downrange_m},
                           {"angle_rad", angles.angle_rad},
                           {"pitch_rad", angles.pitch_rad},
                           {"yaw_rad", angles.yaw_rad},
                           {"roll_rate_radps", seen.body_rate_radps.z},
                           {"pitch_rate_radps", seen.body_rate_radps.x},
                           {"yaw_rate_radps", seen.body_rate_radps.y},
                           {"mass_kg", scenario.vehicle.mass_kg(seen.fuel_kg)},
                           {"fuel_kg", seen.fuel_kg},
                           {"fuel_used_kg", seen.fuel_used_kg},
                           {"throttle", seen.actuation.throttle}}) +
           fmt::format(",\"on_start_pad\":{}}}\n", seen.on_start_pad);
}

State parse_observation(std::string_view line) {
    try {
        const auto json = nlohmann::json::parse(line);
        const auto number = [&](const char* name) { return json.at(name).get<double>(); };
        State seen;
        json.at("tick").get_to(seen.tick);
        seen.time_s = number("time_s");
        seen.position_m = {number("x_m"), number("y_m")};
        seen.velocity_mps = {number("vx_mps"), number("vy_mps")};
        seen.downrange_m = number("downrange_m");
        seen.attitude = to_quaternion({number("angle_rad"), number("pitch_rad"), number("yaw_rad")});
        seen.body_rate_radps = {number("pitch_rate_radps"), number("yaw_rate_radps"), number("roll_rate_radps")};
        seen.fuel_kg = number("fuel_kg");
        seen.fuel_used_kg = number("fuel_used_kg");
        seen.actuation.throttle = number("throttle");
        json.at("on_start_pad").get_to(seen.on_start_pad);
        return seen;
    } catch (const nlohmann::json::exception&) {
        throw InputError("standard input", "not an observation: " + quote(line));
    }
}

std::string answer_line(const PilotAnswer& answer) {
    const Command& command = answer.command;
    std::string line = number_members({{"throttle", command.throttle},
                                       {"angle_rad", command.desired.angle_rad},
                                       {"pitch_rad", command.desired.pitch_rad},
                                       {"yaw_rad", command.desired.yaw_rad}});
    if (command.afterburner) line += R"(,"afterburner":true)";
    if (answer.pad) line += fmt::format(R"(,"pad":{})", *answer.pad);
    if (!answer.trouble.empty()) line += R"(,"trouble":)" + json_string(answer.trouble);
    return line + "}\n";
}

PilotAnswer parse_answer(std::string_view line, const Terrain& terrain) {
    const auto refusal = [&](const std::string& fault) {
        return PilotError(printable(fmt::format("the pilot sent {}: {}", fault, quote(line))));
    };
    const auto json = nlohmann::json::parse(line, nullptr, false);
    if (!json.is_object()) throw refusal(fault_in_text(line));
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
