// From a scenario back to the settings that make it.
#include <algorithm>

#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/scenery_file.hpp"
#include "lander/io/terrain_file.hpp"

namespace lander {
namespace {

bool is_shipped(const ShippedKind& kind, const std::string& name) {
    const std::vector<std::string> names = shipped_names(kind);
    return std::any_of(names.begin(), names.end(), [&](const std::string& shipped) {
        return name == shipped || name == shipped + std::string(kind.extension);
    });
}

/// The defaults, with the scenario's vehicle and terrain where those are shipped ones.
Scenario usual_scenario(const Scenario& scenario) {
    Settings chosen{{"start.above_peak_m", 100.0}, {"world.radius_m", scenario.world.radius_m}};
    if (is_shipped(kVehicles, scenario.vehicle.base)) {
        chosen.push_back({"vehicle.base", scenario.vehicle.base, {}, data_folder() / kVehicles.folder});
    }
    if (is_shipped(kVehicles, scenario.ascent.vehicle.base)) {
        chosen.push_back({"ascent.base", scenario.ascent.vehicle.base, {}, data_folder() / kVehicles.folder});
    }
    if (scenario.world.terrain == "flat" || is_shipped(kTerrains, scenario.world.terrain)) {
        chosen.push_back({"world.terrain", scenario.world.terrain, {}, data_folder() / kTerrains.folder});
    }
    chosen.push_back({"world.seed", scenario.world.seed});
    Scenario usual = load_scenario(chosen);
    usual.start.height_m = Start().height_m;
    usual.start.datum = Start().datum;
    return usual;
}

}  // namespace

std::vector<ChangedSetting> changed_settings(const Scenario& scenario) {
    Scenario usual = usual_scenario(scenario);
    usual.world.radius_m = World().radius_m;
    if (scenario.terrain && *scenario.terrain != *usual.terrain) usual.start.x_m = scenario.terrain->width_m() / 2;
    usual.vehicle.base = Vehicle().base;
    usual.world.terrain = World().terrain;
    usual.world.seed = World().seed;
    Settings defaults = settings_of(usual);
    std::erase_if(defaults, [](const Setting& setting) { return setting.key == "ascent.base"; });
    std::vector<ChangedSetting> changes;
    for (const Setting& setting : settings_of(scenario)) {
        const Setting* normal = find_setting(defaults, setting.key);
        if (normal == nullptr || normal->value != setting.value) {
            changes.push_back({setting, normal != nullptr ? normal->value : SettingValue()});
        }
    }
    return changes;
}

std::string vehicle_text(const Scenario& scenario) {
    const auto is_figure = [](const ChangedSetting& change) {
        return change.setting.key.starts_with("vehicle.") && change.setting.key != "vehicle.base";
    };
    const std::string& name = scenario.vehicle.base;
    return is_shipped(kVehicles, name) && std::ranges::any_of(changed_settings(scenario), is_figure)
               ? name + " (changed)"
               : name;
}

void save_scenario(const Path& path, Scenario scenario) {
    if (!is_shipped(kVehicles, scenario.vehicle.base)) scenario.vehicle.base = Vehicle().base;
    if (scenario.ascent.is_fitted() && !is_shipped(kVehicles, scenario.ascent.vehicle.base))
        scenario.ascent.vehicle.base = Vehicle().base;
    if (*scenario.terrain != *usual_scenario(scenario).terrain) {
        const Path terrain_path = Path(path).replace_extension(".ter");
        TerrainHeader header;
        if (scenario.scenery) header.scenery = write_scenery_beside(terrain_path, *scenario.scenery);
        write_file_atomically(terrain_path, to_text(*scenario.terrain, header));
        scenario.world.terrain = terrain_path.filename().string();
    }
    const std::vector<ChangedSetting> changes = changed_settings(scenario);
    Settings kept;
    for (const Setting& setting : settings_of(scenario)) {
        const bool changed = std::any_of(changes.begin(), changes.end(), [&](const ChangedSetting& change) {
            return change.setting.key == setting.key;
        });
        // The window has its own defaults for the seed and the pilot, and the gains are what people save a scenario
        // for.
        const bool always =
            setting.key == "world.seed" || setting.key == "pilot.name" || setting.key.starts_with("attitude.k");
        if (changed || always) kept.push_back(setting);
    }
    write_file_atomically(path, to_toml(kept));
}

}  // namespace lander
