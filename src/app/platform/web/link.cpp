#include "app/platform/web/link.hpp"

#include <algorithm>

#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

/// The shipped scenario that a setting was read from.
std::optional<std::string> scenario_holding(const Setting& setting) {
    const Path file = setting.origin.substr(0, setting.origin.rfind(':'));
    const bool is_shipped = file.parent_path() == data_folder() / kScenarios.folder;
    return is_shipped ? std::optional(file.stem().string()) : std::nullopt;
}

bool names_own_file(const Setting& setting) {
    const auto* name = std::get_if<std::string>(&setting.value);
    const bool is_terrain = setting.key == "world.terrain";
    if (name == nullptr || !(is_terrain || setting.key.ends_with(".base"))) return false;
    if (is_terrain && (*name == "random" || *name == "flat")) return false;
    const ShippedKind& kind = is_terrain ? kTerrains : kVehicles;
    return find_file(kind, *name, setting.folder, setting.origin).parent_path() != data_folder() / kind.folder;
}

Query::value_type option_for(const Setting& setting) {
    const auto* name = std::get_if<std::string>(&setting.value);
    if (setting.key == "world.seed") return {"seed", to_text(setting.value)};
    if (name != nullptr && setting.key == "world.terrain") return {"terrain", *name};
    if (name != nullptr && setting.key == "vehicle.base") return {"vehicle", *name};
    if (name != nullptr && setting.key == "pilot.name") return {"pilot", *name};
    return {"set", setting.key + "=" + to_text(setting.value)};
}

}  // namespace

std::optional<Query> query_for(const GameStart& start) {
    if (start.arcade_seed) return Query{{"arcade", ""}, {"seed", std::to_string(*start.arcade_seed)}};
    Query query;
    for (const Setting& setting : start.settings) {
        if (const std::optional<std::string> scenario = scenario_holding(setting)) {
            if (std::ranges::count(query, "scenario", &Query::value_type::first) == 0)
                query.insert(query.begin(), {"scenario", *scenario});
        } else if (find_setting(start.settings, setting.key) == &setting) {
            if (names_own_file(setting)) return std::nullopt;
            query.push_back(option_for(setting));
        }
    }
    if (!start.players.empty()) query.emplace_back("players", joined(start.players, ","));
    return query;
}

}  // namespace lander
