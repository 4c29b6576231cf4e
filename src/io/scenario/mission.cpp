#include "lander/io/mission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/io/user_files.hpp"

namespace lander {
namespace {

constexpr std::size_t kLongestTitle_bytes = 60;
constexpr std::size_t kLongestBriefing_bytes = 240;
constexpr std::int64_t kHighestPadNumber = 1'000'000;

std::string mission_line(const Setting& setting, std::size_t longest_bytes) {
    const std::string text = text_in(setting);
    if (trimmed(text).empty() || text.size() > longest_bytes) {
        throw InputError(setting.origin, fmt::format("{} needs 1 to {} bytes of text", setting.key, longest_bytes));
    }
    return printable(trimmed(text));
}

void apply_mission_key(Mission& mission, const Setting& setting) {
    if (setting.key == "mission.title") {
        mission.title = mission_line(setting, kLongestTitle_bytes);
    } else if (setting.key == "mission.briefing") {
        mission.briefing = mission_line(setting, kLongestBriefing_bytes);
    } else if (setting.key == "mission.number") {
        mission.number = integer_in(setting, 1, 9999);
    } else if (setting.key == "mission.silver") {
        mission.silver = integer_in(setting, 1, kHighestScore);
    } else if (setting.key == "mission.gold") {
        mission.gold = integer_in(setting, 1, kHighestScore);
    } else if (setting.key == "mission.pad") {
        mission.pad = static_cast<int>(integer_in(setting, 0, kHighestPadNumber));
    } else {
        refuse_unknown_key(setting, {"mission.title", "mission.briefing", "mission.number", "mission.silver",
                                     "mission.gold", "mission.pad"});
    }
}

std::vector<Mission> missions_in(const Path& folder, const Warn& warn) {
    std::vector<Mission> missions;
    for (const Path& path : files_in(folder, ".toml")) {
        try {
            if (std::optional<Mission> mission = read_mission(read_settings(path))) {
                load_scenario(mission->settings);
                missions.push_back(std::move(*mission));
            }
        } catch (const InputError& error) {
            if (warn) warn(error.what());
        }
    }
    std::stable_sort(missions.begin(), missions.end(), [](const Mission& a, const Mission& b) {
        return std::pair(a.number == 0, a.number) < std::pair(b.number == 0, b.number);
    });
    return missions;
}

}  // namespace

std::int64_t Mission::score_of(const Summary& summary) const {
    return summary.succeeded() && (!pad || summary.pad == pad) ? summary.score : 0;
}

Medal Mission::medal_for(std::int64_t score) const {
    if (score >= gold) return Medal::Gold;
    if (score >= silver) return Medal::Silver;
    return score > 0 ? Medal::Bronze : Medal::None;
}

std::string Mission::score_key(const Terrain& terrain) const {
    std::string flown;
    for (const Setting& setting : settings) {
        if (!setting.key.starts_with("mission.") && !setting.key.starts_with("pilot.")) {
            flown += setting.key + to_text(setting.value);
        }
    }
    if (pad) flown += fmt::format(" to pad {}", *pad);
    for (const TerrainPoint& point : terrain.points()) {
        flown += fmt::format(" {} {} {}", point.x_m, point.y_m, point.multiplier);
    }
    std::string key;
    for (const char letter : lower_case(title)) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
            key += letter;
        } else if (!key.empty() && key.back() != '-') {
            key += '-';
        }
    }
    return fmt::format("{}{}{:08x}", key, key.empty() || key.back() == '-' ? "" : "-", text_hash(flown) & 0xffffffffU);
}

std::optional<Mission> read_mission(const Settings& settings) {
    Mission mission;
    const Setting* last = nullptr;
    for (const Setting& setting : settings) {
        if (!setting.key.starts_with("mission.")) continue;
        apply_mission_key(mission, setting);
        last = &setting;
    }
    if (last == nullptr) return std::nullopt;
    for (const std::string key : {"mission.title", "mission.briefing", "mission.silver", "mission.gold"}) {
        if (find_setting(settings, key) == nullptr) throw InputError(last->origin, "a mission needs " + key);
    }
    if (mission.gold < mission.silver) {
        throw InputError(find_setting(settings, "mission.gold")->origin, "mission.gold is less than mission.silver");
    }
    mission.settings = settings;
    return mission;
}

std::vector<Mission> list_missions(const Path& own_folder, const Warn& warn) {
    std::vector<Mission> missions = missions_in(data_folder() / kScenarios.folder, warn);
    for (Mission& own : missions_in(own_folder, warn)) missions.push_back(std::move(own));
    return missions;
}

}  // namespace lander
