// The half of loading a scenario that reads files. resolve.hpp has the other.
#include "lander/io/scenario_loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/scenario/resolve.hpp"
#include "io/scenario/usual_start.hpp"
#include "io/scenario/vehicle_loader.hpp"
#include "lander/io/dispersions.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenery_file.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

struct TerrainReading {
    TerrainSource source;
    Settings header;  ///< What the file's header sets, and the scenario does not.
    std::optional<Setting>
        start_x;  ///< Apart from those, since it is still the usual start and no setting of the user's.
    std::vector<std::string> warnings;
};

/// Reads the terrain file that `settings` name, if they name one.
TerrainReading read_named_terrain(const World& world, const Settings& settings) {
    TerrainReading reading;
    reading.source.is_start_given = find_setting(settings, "start.x_m") != nullptr;
    const Setting* named = find_setting(settings, "world.terrain");
    if (named == nullptr || world.terrain == "random" || world.terrain == "flat") return reading;

    TerrainFile file = read_terrain(find_file(kTerrains, world.terrain, named->folder, named->origin));
    reading.source.terrain = std::make_shared<const Terrain>(std::move(file.terrain));
    reading.warnings = std::move(file.warnings);
    if (file.start_x_m && !std::exchange(reading.source.is_start_given, true)) {
        reading.start_x = Setting{"start.x_m", file.start_x_m->value, file.start_x_m->origin};
    }
    for (const auto& [key, given] :
         {std::pair{"world.radius_m", file.radius_m}, {"world.gravity_mps2", file.gravity_mps2}}) {
        if (given && find_setting(settings, key) == nullptr)
            reading.header.push_back({key, given->value, given->origin});
    }
    if (file.scenery.empty()) return reading;
    try {
        reading.source.scenery = read_scenery(find_ignoring_case(file.scenery).value_or(file.scenery));
    } catch (const InputError& error) {
        // A flight does not depend on its scenery.
        reading.warnings.push_back(std::string(error.what()) + "; the scenery will be made up");
    }
    return reading;
}

/// The sampled PD loop is stable while Kd·step < 2·inertia.
bool gains_chatter(const Scenario& scenario) {
    const Vehicle& vehicle = scenario.vehicle;
    const glm::dvec3 most_kd =
        vehicle.inertia_with_fuel_kgm2(scenario.start.fuel_fraction * vehicle.fuel_kg) * (2 / scenario.world.step_s);
    const PdGains& gains = scenario.attitude.gains;
    return scenario.attitude.model == AttitudeModel::Rcs &&
           (gains.kd >= std::min(most_kd.x, most_kd.z) || gains.kd_yaw >= most_kd.y);
}

void warn_of_oddities(const Scenario& scenario, const Warn& warn) {
    if (scenario.terrain->pads().empty())
        warn(scenario.world.terrain + ": the terrain has no pad, so no flight can land");
    if (const std::string why = unsuited_because(scenario); !why.empty()) warn(why);
    if (gains_chatter(scenario))
        warn("attitude.kd is too high for this inertia and step, so the thrusters will chatter");
}

}  // namespace

LoadedScenario load_with_source(const Settings& settings, const Warn& warn) {
    // Every setting is checked before any file is read, and [dispersions] and [mission] in every command.
    Scenario chosen;
    apply_settings(chosen, settings);
    read_dispersions(settings);
    const std::optional<Mission> mission = read_mission(settings);
    if (find_built_in_pilot(chosen.pilot.name) == nullptr) {
        throw InputError(origin_of_last(settings, {"pilot.name"}),
                         fmt::format("unknown pilot {}; the pilots are {}", quote(chosen.pilot.name),
                                     joined(built_in_pilot_names(), ", ")));
    }

    Scenario base;
    const std::vector<VehicleLayer> vehicle_files = load_vehicle(base, settings);
    TerrainReading terrain = read_named_terrain(chosen.world, settings);
    terrain.source.is_start_usual = !places_start(settings);
    if (terrain.start_x) apply_setting(base, *terrain.start_x);
    Settings all = std::move(terrain.header);
    all.insert(all.end(), settings.begin(), settings.end());
    LoadedScenario loaded{resolve_scenario(std::move(base), terrain.source, all), terrain.source};
    check_engine_figures(loaded.scenario.vehicle, settings);
    if (mission && mission->pad >= std::ssize(loaded.scenario.terrain->pads())) {
        throw InputError(origin_of_last(settings, {"mission.pad"}),
                         fmt::format("mission.pad is {}, but the terrain has {} pads, numbered from 0",
                                     mission->pad.value_or(0), loaded.scenario.terrain->pads().size()));
    }
    if (warn) {
        std::ranges::for_each(terrain.warnings, warn);
        warn_of_vehicle(loaded.scenario, vehicle_files, settings, warn);
        if (const Start& start = loaded.scenario.start; terrain.source.is_start_usual && start.datum != Start().datum) {
            warn(
                fmt::format("{}: no flight from the usual start could miss the terrain, so it starts at y = {:.0f} m; "
                            "--set start.altitude_m chooses another height",
                            chosen.world.terrain, start.height_m));
        }
        warn_of_oddities(loaded.scenario, warn);
    }
    return loaded;
}

Scenario load_scenario(const Settings& settings, const Warn& warn) {
    return load_with_source(settings, warn).scenario;
}

}  // namespace lander
