#include "lander/io/scenario_loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/io/dispersions.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenery_file.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/attitude_control.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/round_terrain.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

constexpr int kMostVehicleBases = 8;
constexpr double kLeastRadius_m = 100;  // room for five pads
constexpr double kMostAcceleration_mps2 = 1e4;

void apply_all(Scenario& scenario, const Settings& settings) {
    for (const Setting& setting : settings) {
        if (setting.key.starts_with("mission.") || setting.key.starts_with(kDispersionsPrefix)) continue;
        apply_setting(scenario, setting);
    }
}

/// The origin of the last setting whose key starts with one of these.
std::string blame(const Settings& settings, std::initializer_list<std::string_view> prefixes) {
    const auto last = std::find_if(settings.rbegin(), settings.rend(), [&](const Setting& setting) {
        return std::any_of(prefixes.begin(), prefixes.end(),
                           [&](std::string_view p) { return setting.key.starts_with(p); });
    });
    return last != settings.rend() ? last->origin : "scenario";
}

/// Fills in the vehicle and its gains from the file that `settings` name as their base.
void load_vehicle(Scenario& scenario, const Settings& settings, int depth) {
    const Path classic = data_folder() / kVehicles.folder / "classic.toml";
    Path path = classic;
    if (const Setting* base = find_setting(settings, "vehicle.base")) {
        if (depth > kMostVehicleBases) {
            throw InputError(base->origin, "vehicle files are based on each other in a loop");
        }
        apply_setting(scenario, *base);
        path = find_file(kVehicles, scenario.vehicle.base, base->folder, base->origin);
    }
    const Settings figures = read_settings(path);
    if (path != classic) load_vehicle(scenario, figures, depth + 1);
    apply_all(scenario, figures);
    for (const Setting& figure : figures) {
        if (!figure.key.starts_with("vehicle.") && !figure.key.starts_with("attitude.k")) {
            throw InputError(figure.origin, "a vehicle file holds only [vehicle] and the gains, not " + figure.key);
        }
    }
    // The base's gains would not suit another inertia, or other thrusters.
    const auto sets = [&](std::string_view key) { return find_setting(figures, key) != nullptr; };
    if (sets("vehicle.inertia_kgm2") || sets("vehicle.rcs_thrust_n") || sets("vehicle.rcs_arm_m")) {
        scenario.attitude.gains = fitted_gains(scenario.vehicle);
        apply_all(scenario, figures);
    }
}

std::uint64_t terrain_seed_of(const World& world) {
    return static_cast<std::uint64_t>(world.terrain_seed.value_or(world.seed));
}

/// A flight does not depend on its scenery, so trouble with it is only a warning.
void load_scenery(Scenario& scenario, const Path& path, std::vector<std::string>& warnings) {
    try {
        scenario.scenery = read_scenery(find_ignoring_case(path).value_or(path));
    } catch (const InputError& error) {
        warnings.push_back(std::string(error.what()) + "; the scenery will be made up");
    }
}

/// Returns its warnings.
std::vector<std::string> load_terrain(Scenario& scenario, const Settings& settings) {
    const Setting* named = find_setting(settings, "world.terrain");
    const World& world = scenario.world;
    const bool is_random = named == nullptr || world.terrain == "random";
    const bool is_file = !is_random && world.terrain != "flat";
    TerrainFile file = is_file ? read_terrain(find_file(kTerrains, world.terrain, named->folder, named->origin))
                               : TerrainFile{flat_terrain()};
    std::string radius_origin = blame(settings, {"world.radius_m"});
    if (file.radius_m && find_setting(settings, "world.radius_m") == nullptr) {
        radius_origin = file.radius_m->origin;
        apply_setting(scenario, {"world.radius_m", file.radius_m->value, radius_origin});
    }
    if (world.is_round() && world.radius_m < kLeastRadius_m) {
        throw InputError(radius_origin,
                         fmt::format("world.radius_m must be 0, for a flat world, or at least {:g}", kLeastRadius_m));
    }
    if (is_random) {
        file.terrain = random_terrain_of(world);
    } else if (!is_file && world.is_round()) {
        file.terrain = Terrain({{0, 0, 1}}, circumference_m(world.radius_m));
    }
    if (!file.scenery.empty()) load_scenery(scenario, file.scenery, file.warnings);
    // A globe's scenery fits only the globe that it was made for.
    if (scenario.scenery && scenario.scenery->is_global &&
        !(world.is_round() && spans_world(file.terrain, world.radius_m))) {
        scenario.scenery.reset();
    }
    scenario.start.x_m = file.terrain.width_m() / 2;
    if (file.start_x_m) apply_setting(scenario, {"start.x_m", file.start_x_m->value, file.start_x_m->origin});
    if (file.gravity_mps2) {
        apply_setting(scenario, {"world.gravity_mps2", file.gravity_mps2->value, file.gravity_mps2->origin});
    }
    if (world.is_round() && file.terrain.width_m() != circumference_m(world.radius_m)) {
        if (file.terrain.width_m() > circumference_m(world.radius_m) && !spans_world(file.terrain, world.radius_m)) {
            throw InputError(radius_origin,
                             fmt::format("the terrain is {:.9g} m wide, and this world only {:.9g} m round",
                                         file.terrain.width_m(), circumference_m(world.radius_m)));
        }
        file.terrain = set_into_relief(file.terrain, terrain_seed_of(world), world.radius_m);
    }
    scenario.terrain = std::make_shared<const Terrain>(std::move(file.terrain));
    return file.warnings;
}

/// Runge-Kutta diverges when the body's rates change by as much as their own size in a step.
bool spins_too_fast(const Scenario& scenario, const State& start) {
    if (scenario.attitude.model == AttitudeModel::Ideal) return false;
    const glm::dvec3& i = scenario.vehicle.inertia_kgm2;
    const glm::dvec3& w = start.body_rate_radps;
    const double coupling =
        std::max({1.0, std::abs(i.y - i.z) / i.x, std::abs(i.z - i.x) / i.y, std::abs(i.x - i.y) / i.z});
    const double driven_radps = scenario.attitude.model == AttitudeModel::Rcs ? scenario.vehicle.turn_rate_radps : 0;
    return std::max(std::hypot(w.x, w.y, w.z), driven_radps) * coupling * scenario.world.step_s > 1;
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

}  // namespace

Terrain random_terrain_of(const World& world) {
    return world.radius_m >= kLeastRadius_m ? random_round_terrain(terrain_seed_of(world), world.radius_m)
                                            : random_terrain(terrain_seed_of(world));
}

const Setting* find_setting(const Settings& settings, std::string_view key) {
    const auto last = std::find_if(settings.rbegin(), settings.rend(), [&](const Setting& s) { return s.key == key; });
    return last != settings.rend() ? &*last : nullptr;
}

void check_scenario(const Scenario& scenario, const Settings& settings) {
    const auto refuse_if = [&](bool wrong, std::initializer_list<std::string_view> keys, const std::string& cause) {
        if (wrong) throw InputError(blame(settings, keys), cause);
    };
    const World& world = scenario.world;
    if (world.is_round()) {
        refuse_if(scenario.terrain->width_m() != circumference_m(world.radius_m), {"world.radius_m"},
                  "the terrain's width is not the world's circumference");
        const auto is_too_deep = [&](const TerrainPoint& point) { return point.y_m < -world.radius_m / 2; };
        refuse_if(std::ranges::any_of(scenario.terrain->points(), is_too_deep), {"world.radius_m"},
                  "the terrain goes more than half way down to the world's centre");
    }
    refuse_if(scenario.target.ahead_m && !has_target(scenario), {"target."},
              "a target needs target.y_m, the height of its orbit");
    refuse_if(has_target(scenario) && !world.is_round(), {"target."},
              "a target is in orbit, so it needs world.radius_m");
    refuse_if(scenario.target.y_m && scenario.target.y_m <= scenario.terrain->peak_m(), {"target.y_m"},
              fmt::format("the target's orbit must be above the highest peak, {:g} m", scenario.terrain->peak_m()));
    refuse_if(scenario.pilot.name == "rendezvous" && !has_target(scenario), {"pilot.name"},
              "the rendezvous pilot needs a [target]; try --scenario rendezvous");
    const std::size_t pads = scenario.terrain->pads().size();
    const int pad = scenario.pilot.pad.value_or(-1);
    refuse_if(pad >= static_cast<int>(pads), {"pilot.pad"},
              fmt::format("there is no pad {}; this terrain has {}, numbered from 0", pad, pads));

    const Vehicle& vehicle = scenario.vehicle;
    refuse_if(vehicle.full_thrust_n() / vehicle.dry_mass_kg > kMostAcceleration_mps2, {"vehicle."},
              "the engine would give the dry lander over 10,000 m/s²; check its mass, burn rate and exhaust speed");
    const State start = initial_state(scenario);
    refuse_if(spins_too_fast(scenario, start),
              {"world.step_s", "vehicle.", "start.roll_rate", "start.pitch_rate", "start.yaw_rate"},
              "the lander turns too fast for world.step_s; shorten the step");
    refuse_if(!start.on_start_pad && overlap(*scenario.terrain, vehicle, pose_of(start)) != Contact::None,
              {"start.x_m", "start.y_m", "start.a", "world.terrain"},
              fmt::format("the start is inside the terrain, at x = {:g} m and an altitude of {:.4g} m",
                          start.position_m.x, altitude_m(scenario, start)));
}

Scenario load_scenario(const Settings& settings, const Warn& warn) {
    Scenario chosen;
    apply_all(chosen, settings);  // checks every key, and tells which terrain and seed
    // So that a mistake in either shows in any command.
    read_dispersions(settings);
    read_mission(settings);
    if (std::find(kPilotNames.begin(), kPilotNames.end(), chosen.pilot.name) == kPilotNames.end()) {
        throw InputError(blame(settings, {"pilot.name"}),
                         fmt::format("unknown pilot {}; the pilots are {}", quote(chosen.pilot.name),
                                     joined({kPilotNames.begin(), kPilotNames.end()}, ", ")));
    }
    Scenario scenario;
    scenario.world = chosen.world;
    load_vehicle(scenario, settings, 0);
    const std::vector<std::string> terrain_warnings = load_terrain(scenario, settings);
    apply_all(scenario, settings);
    check_scenario(scenario, settings);

    if (warn) std::for_each(terrain_warnings.begin(), terrain_warnings.end(), warn);
    if (warn && scenario.terrain->pads().empty()) {
        warn(scenario.world.terrain + ": the terrain has no pad, so no flight can land");
    }
    if (const std::string why = unsuited_because(scenario); warn && !why.empty()) warn(why);
    if (warn && gains_chatter(scenario)) {
        warn("attitude.kd is too high for this inertia and step, so the thrusters will chatter");
    }
    return scenario;
}

}  // namespace lander
