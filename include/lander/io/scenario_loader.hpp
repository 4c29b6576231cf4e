// From settings to a checked scenario: finds the vehicle and the terrain, and lays the settings over them.
#pragma once

#include "lander/io/input_error.hpp"
#include "lander/io/setting.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

/// Later wins: the defaults, the vehicle file, the terrain file's header, then `settings` in order. Throws InputError.
Scenario load_scenario(const Settings& settings, const Warn& warn = {});

/// Refuses what is wrong only in combination, such as a start inside the terrain. `settings` say whom to blame.
void check_scenario(const Scenario& scenario, const Settings& settings);

Terrain random_terrain_of(const World& world);

struct ChangedSetting {
    Setting setting;
    SettingValue usual;
};

/// What differs from the defaults. A shipped vehicle's figures and a shipped terrain's header count as defaults.
std::vector<ChangedSetting> changed_settings(const Scenario& scenario);

/// The vehicle's name, with "(changed)" after that of a shipped one whose figures are not all as shipped.
std::string vehicle_text(const Scenario& scenario);

/// Writes a scenario file that gives this scenario wherever it is moved, with a terrain file beside it if the terrain
/// is the user's own. Throws std::system_error.
void save_scenario(const Path& path, Scenario scenario);

/// The last setting of this key, or null.
const Setting* find_setting(const Settings& settings, std::string_view key);

}  // namespace lander
