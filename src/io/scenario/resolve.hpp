// Loading a scenario has two halves. The first reads files. The second reads none, so that a campaign can do it again
// for each run, and get just what loading that run alone would.
#pragma once

#include <memory>

#include "lander/io/input_error.hpp"
#include "lander/io/setting.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

/// What the terrain file gave, before it was fitted to a world.
struct TerrainSource {
    std::shared_ptr<const Terrain> terrain;  ///< Null for `flat` and `random`, which have no file.
    std::shared_ptr<const SceneryMap> scenery;
    bool is_start_given = false;  ///< By the file or a setting. Otherwise the start is over the terrain's middle.
    bool is_start_usual = false;  ///< No setting gave its x or its height, so it may be raised to clear a wall.
};

/// Lays `settings` over the scenario, makes the terrain that its world then needs, and checks the whole. Throws
/// InputError.
Scenario resolve_scenario(Scenario scenario, const TerrainSource& source, const Settings& settings);

struct LoadedScenario {
    Scenario scenario;
    TerrainSource source;
};

/// load_scenario, with what is needed to resolve it again under more settings.
LoadedScenario load_with_source(const Settings& settings, const Warn& warn);

/// Applies all but those of [mission] and [dispersions], which are no part of a Scenario.
void apply_settings(Scenario& scenario, const Settings& settings);

/// Refuses a step in which the lander could cover so much of a round world that the tick would go wrong. It is no part
/// of check_scenario, since a stored flight must verify however it was flown.
void check_step_on_round_world(const Scenario& scenario, const Settings& settings);

/// The origin of the last setting whose key starts with one of these, for a message.
std::string origin_of_last(const Settings& settings, std::initializer_list<std::string_view> prefixes);

}  // namespace lander
