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
    return scenario.attitude.model == AttitudeModel::Rcs && scenario.attitude.law == AttitudeLaw::Pd &&
           (gains.kd >= std::min(most_kd.x, most_kd.z) || gains.kd_yaw >= most_kd.y);
}

/// A key that does nothing without another is most likely a slip.
void warn_of_idle_keys(const Scenario& scenario, const Settings& settings, const Warn& warn) {
    const auto needs = [&](bool is_met, std::initializer_list<std::string_view> prefixes, std::string_view what) {
        const auto idle = std::ranges::find_if(settings, [&](const Setting& setting) {
            const std::string_view key =
                std::string_view(setting.key)
                    .substr(setting.key.starts_with(kDispersionsPrefix) ? kDispersionsPrefix.size() : 0);
            return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return key.starts_with(prefix); });
        });
        // A scenario may have them for what an option has turned off, or what only a campaign turns on.
        const std::string key(what.substr(0, what.find(' ')));
        const Setting* choice = find_setting(settings, key);
        const auto is_spread = [&](const Setting& setting) {
            return setting.key.starts_with(std::string(kDispersionsPrefix) + key);
        };
        if (!is_met && idle != settings.end() && (choice == nullptr || choice < &*idle) &&
            std::ranges::none_of(settings, is_spread))
            warn(fmt::format("{}: {} does nothing without {}", idle->origin, idle->key, what));
    };
    const AttitudeSettings& attitude = scenario.attitude;
    const Faults& faults = scenario.faults;
    needs(scenario.sensors.is_inertial(),
          {"errors.accel", "errors.gyro", "errors.radar", "errors.start", "sensors.radar", "faults.radar"},
          "sensors.model = inertial");
    needs(attitude.model == AttitudeModel::Rcs, {"attitude.thrusters", "attitude.law"}, "attitude.model = rcs");
    needs(attitude.law == AttitudeLaw::PhasePlane, {"attitude.deadband"}, "attitude.law = phase_plane");
    needs(attitude.law == AttitudeLaw::Pd || attitude.gains.ki == 0, {"attitude.ki"}, "attitude.law = pd");
    needs(attitude.thrusters == ThrusterKind::OnOff, {"vehicle.rcs_min_pulse"}, "attitude.thrusters = on_off");
    needs(!scenario.sensors.is_inertial(), {"errors.position_noise", "errors.velocity_noise"},
          "sensors.model = direct");
    needs(!scenario.vehicle.unlimited_fuel || faults.leak_kgps == 0, {"faults.leak_kgps"},
          "vehicle.unlimited_fuel = false");
    needs(scenario.ascent.is_fitted(), {"ascent.", "pilot.abort_at"}, "ascent.base");
    needs(scenario.world.is_round(), {"pilot.abort_at"}, "world.radius_m");
    needs(faults.stuck_thruster != Thruster::None, {"faults.stuck_level", "faults.stuck_at"}, "faults.stuck_thruster");
    needs(faults.thrust_loss != 0, {"faults.thrust_loss_at"}, "faults.thrust_loss");
    needs(faults.leak_kgps != 0, {"faults.leak_at"}, "faults.leak_kgps");
}

void warn_of_oddities(const Scenario& scenario, const Warn& warn) {
    if (const Vehicle& upper = scenario.ascent.vehicle;
        scenario.ascent.is_fitted() && upper.mass_kg(upper.fuel_kg) > scenario.vehicle.dry_mass_kg)
        warn("vehicle.dry_mass_kg should include the whole ascent stage, but is less");
    if (scenario.terrain->pads().empty() && scenario.contact.model == ContactModel::Classic)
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
        warn_of_idle_keys(loaded.scenario, settings, warn);
    }
    return loaded;
}

Scenario load_scenario(const Settings& settings, const Warn& warn) {
    return load_with_source(settings, warn).scenario;
}

}  // namespace lander
