#include "lander/io/record.hpp"

#include <utility>

#include "io/base/json.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/pilots/trouble.hpp"

namespace lander {
namespace {

struct ValueToJson {
    Json operator()(std::monostate /*unset*/) const { return nullptr; }
    Json operator()(const auto& value) const { return value; }
};

Json scenario_json(const Scenario& scenario) {
    Json json;
    for (const Setting& setting : settings_of(scenario)) {
        if (setting.key.starts_with("target.") && !scenario.target.y_m) continue;
        if (setting.key.starts_with(kParamsPrefix)) continue;
        const std::size_t dot = setting.key.find('.');
        json[setting.key.substr(0, dot)][setting.key.substr(dot + 1)] = std::visit(ValueToJson{}, setting.value);
    }
    json["pilot"]["params"] = scenario.pilot.params;
    return json;
}

Json summary_json(const Summary& summary) {
    Json reasons = Json::array();
    for (const CrashReason reason : summary.reasons) reasons.push_back(name_of(reason));
    Json json{{"outcome", name_of(summary.outcome)},
              {"reasons", reasons},
              {"time_s", summary.time_s},
              {"x_m", summary.x_m},
              {"vx_mps", summary.vx_mps},
              {"vy_mps", summary.vy_mps},
              {"tilt_deg", summary.tilt_deg},
              {"pad", json_or_null(summary.pad)},
              {"multiplier", summary.multiplier},
              {"fuel_used_kg", summary.fuel_used_kg},
              {"fuel_fraction", summary.fuel_fraction},
              {"score", summary.score},
              {"pilot_trouble", summary.pilot_trouble.empty() ? Json() : Json(summary.pilot_trouble)}};
    if (summary.target_speed_mps) json["target_speed_mps"] = *summary.target_speed_mps;
    for (const auto& [name, figure] : {std::pair{"periapsis_m", summary.periapsis_m},
                                       {"apoapsis_m", summary.apoapsis_m},
                                       {"stroke_m", summary.stroke_m}}) {
        if (figure) json[name] = *figure;
    }
    const std::string_view code = trouble_code(summary);
    json["trouble_code"] = code.empty() ? Json() : Json(code);
    return json;
}

/// Tables go straight to text, a row to a line: a JSON tree of a long flight would take many times the memory.
class Table {
public:
    void add(std::initializer_list<double> row) {
        text_ += text_.empty() ? "\n    []" : ",\n    []";
        extend(row);
    }
    /// Makes the last row longer.
    void extend(std::initializer_list<double> more) {
        text_.pop_back();
        for (const double value : more) {
            if (text_.back() != '[') text_ += ',';
            append_number(text_, value);
        }
        text_ += ']';
    }
    bool is_empty() const { return text_.empty(); }
    std::string json() const { return "[" + text_ + (text_.empty() ? "]" : "\n  ]"); }

private:
    std::string text_;
};

std::string terrain_member(const Terrain& terrain) {
    Table points;
    for (const TerrainPoint& point : terrain.points()) {
        points.add({point.x_m, point.y_m, static_cast<double>(point.multiplier)});
    }
    return R"("terrain": {"width_m": )" + json_text(terrain.width_m()) + R"(, "points": )" + points.json() + "}";
}

std::string command_members(const FlightRecord& record) {
    Table commands;
    Table gain_changes;
    Table translations;
    Table stagings;
    glm::dvec2 translate(0);
    PdGains gains = record.scenario.attitude.gains;
    for (const auto& [tick, command, phase] : record.commands) {
        const auto at = static_cast<double>(tick);
        commands.add({at, command.throttle, command.desired.angle_rad, command.desired.pitch_rad,
                      command.desired.yaw_rad, command.afterburner ? 1.0 : 0.0, static_cast<double>(phase)});
        if (command.rcs || command.desired_roll_rate_radps != 0) commands.extend({command.desired_roll_rate_radps});
        if (command.rcs) commands.extend({command.rcs->x, command.rcs->y, command.rcs->z});
        if (std::exchange(translate, command.translate) != command.translate)
            translations.add({at, translate.x, translate.y});
        if (command.stage) stagings.add({at});
        if (const PdGains next = command.gains.value_or(record.scenario.attitude.gains); next != gains) {
            gains = next;
            gain_changes.add({at, gains.kp, gains.kd, gains.kp_yaw, gains.kd_yaw});
            const PdGains& given = record.scenario.attitude.gains;
            if (gains.ki != given.ki || gains.deadband_deg != given.deadband_deg)
                gain_changes.extend({gains.ki, gains.deadband_deg});
        }
    }
    const auto if_any = [](const char* name, const Table& table) {
        return table.is_empty() ? "" : json_string(name) + ": " + table.json() + ",\n  ";
    };
    return if_any("translations", translations) + if_any("stagings", stagings) + R"("gain_changes": )" +
           gain_changes.json() + ",\n  \"commands\": " + commands.json();
}

}  // namespace

Path record_path(Path csv_path) {
    const bool is_numbered = csv_path.extension().string().find_first_of("0123456789") != std::string::npos;
    return is_numbered ? csv_path.concat(".json") : csv_path.replace_extension(".json");
}

std::string to_json(const Summary& summary) {
    return json_text(summary_json(summary));
}

std::string json_string(const std::string& text) {
    return json_text(text);
}

std::string briefing_line(const Scenario& scenario) {
    Json terrain{{"width_m", scenario.terrain->width_m()}, {"points", Json::array()}, {"pads", Json::array()}};
    for (const TerrainPoint& point : scenario.terrain->points()) {
        terrain["points"].push_back({point.x_m, point.y_m, point.multiplier});
    }
    for (const Pad& pad : scenario.terrain->pads()) {
        terrain["pads"].push_back(
            {{"left_m", pad.left_m}, {"right_m", pad.right_m}, {"y_m", pad.y_m}, {"multiplier", pad.multiplier}});
    }
    Json briefing{{"format", kPilotProtocolFormat},
                  {"scenario", scenario_json(briefing_of(scenario))},
                  {"terrain", std::move(terrain)}};
    Json& sections = briefing["scenario"];
    sections.erase("errors");
    sections.erase("faults");
    if (scenario.sensors.is_inertial()) {
        sections["world"]["seed"] = nullptr;
        sections["start"] = {{"fuel_fraction", scenario.start.fuel_fraction}};
    }
    return json_text(briefing) + "\n";
}

std::string to_json(const FlightRecord& record) {
    Json head{{"format", kRecordFormat}, {"started_utc", record.started_utc}, {"log_hz", record.log_hz}};
    if (record.summary) {
        head["summary"] = summary_json(*record.summary);
        head["ticks"] = record.ticks;
        if (record.coast_row_period_s) head["coast_row_period_s"] = *record.coast_row_period_s;
        head["pilots"] = Json::array();
        for (const Handover& handover : record.pilots) {
            head["pilots"].push_back({{"tick", handover.tick}, {"name", handover.pilot}});
            if (!handover.program.empty()) head["pilots"].back()["program"] = handover.program;
        }
    }
    head["scenario"] = scenario_json(record.scenario);
    if (const SceneryOrigin* scenery = origin_of(record.scenario.scenery)) {
        head["scenery"] = {{"file", scenery->path.string()}, {"checksum", scenery->checksum}};
    }
    head["phases"] = record.phases;

    // The tables go inside the head's braces, after its last member.
    constexpr std::string_view kClosing = "\n}";
    std::string text = json_text(head, 2);
    text.resize(text.size() - kClosing.size());
    text += ",\n  " + terrain_member(*record.scenario.terrain);
    if (record.summary) text += ",\n  " + command_members(record);
    return text + "\n}\n";
}

}  // namespace lander
