#include "io/scenario/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/scenario/usual_start.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/round_terrain.hpp"
#include "lander/sim/scenery_map.hpp"

namespace lander {
namespace {

constexpr double kLeastRadius_m = 100;  // room for five pads

std::uint64_t terrain_seed_of(const World& world) {
    return static_cast<std::uint64_t>(world.terrain_seed.value_or(world.seed));
}

/// The terrain that the world names, which may be narrower than a round world is.
std::shared_ptr<const Terrain> named_terrain(const World& world, const TerrainSource& source) {
    if (world.terrain == "random") return std::make_shared<const Terrain>(random_terrain_of(world));
    if (source.terrain) return source.terrain;
    return std::make_shared<const Terrain>(world.is_round() ? Terrain({{0, 0, 1}}, circumference_m(world.radius_m))
                                                            : flat_terrain());
}

std::shared_ptr<const Terrain> fitted_to_world(std::shared_ptr<const Terrain> site, const World& world,
                                               const Settings& settings) {
    const double width_m = circumference_m(world.radius_m);
    if (!world.is_round() || site->width_m() == width_m) return site;
    if (site->width_m() > width_m && !spans_world(*site, world.radius_m)) {
        throw InputError(
            origin_of_last(settings, {"world.radius_m"}),
            fmt::format("the terrain is {:.9g} m wide, and this world only {:.9g} m round", site->width_m(), width_m));
    }
    return std::make_shared<const Terrain>(set_into_relief(*site, terrain_seed_of(world), world.radius_m));
}

/// Returns the middle of the named terrain.
double lay_terrain(Scenario& scenario, const TerrainSource& source, const Settings& settings) {
    const World& world = scenario.world;
    if (world.is_round() && world.radius_m < kLeastRadius_m) {
        throw InputError(origin_of_last(settings, {"world.radius_m"}),
                         fmt::format("world.radius_m must be 0, for a flat world, or at least {:g}", kLeastRadius_m));
    }
    const std::shared_ptr<const Terrain> site = named_terrain(world, source);
    scenario.terrain = fitted_to_world(site, world, settings);
    // A globe's scenery fits only the globe that it was made for.
    const bool is_other_globe =
        source.scenery && source.scenery->is_global && !(world.is_round() && spans_world(*site, world.radius_m));
    scenario.scenery = is_other_globe ? nullptr : source.scenery;
    return site->width_m() / 2;
}

}  // namespace

Scenario resolve_scenario(Scenario scenario, const TerrainSource& source, const Settings& settings) {
    const World before = scenario.world;
    if (source.is_start_usual) {  // an earlier resolving may have raised it
        scenario.start.height_m = Start().height_m;
        scenario.start.datum = Start().datum;
    }
    apply_settings(scenario, settings);
    const World& world = scenario.world;
    // A terrain may have millions of points, so one that would come out the same is kept.
    const bool is_new_world = !scenario.terrain || world.radius_m != before.radius_m || world.terrain != before.terrain;
    if (is_new_world || world.terrain == "random" || terrain_seed_of(world) != terrain_seed_of(before)) {
        const double middle_m = lay_terrain(scenario, source, settings);
        if (is_new_world && !source.is_start_given && find_setting(settings, "start.x_m") == nullptr) {
            scenario.start.x_m = middle_m;
        }
    }
    check_step_on_round_world(scenario, settings);
    if (source.is_start_usual && !places_start(settings)) raise_if_doomed(scenario);
    check_scenario(scenario, settings);
    return scenario;
}

Terrain random_terrain_of(const World& world) {
    return world.radius_m >= kLeastRadius_m ? random_round_terrain(terrain_seed_of(world), world.radius_m)
                                            : random_terrain(terrain_seed_of(world));
}

void apply_settings(Scenario& scenario, const Settings& settings) {
    for (const Setting& setting : settings) {
        if (setting.key.starts_with("mission.") || setting.key.starts_with(kDispersionsPrefix)) continue;
        apply_setting(scenario, setting);
    }
}

const Setting* find_setting(const Settings& settings, std::string_view key) {
    const auto last = std::find_if(settings.rbegin(), settings.rend(), [&](const Setting& s) { return s.key == key; });
    return last != settings.rend() ? &*last : nullptr;
}

std::string origin_of_last(const Settings& settings, std::initializer_list<std::string_view> prefixes) {
    const auto last = std::find_if(settings.rbegin(), settings.rend(), [&](const Setting& setting) {
        return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return setting.key.starts_with(prefix); });
    });
    return last != settings.rend() ? last->origin : "scenario";
}

}  // namespace lander
