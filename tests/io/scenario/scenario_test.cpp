#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("later wins: defaults, the terrain's header, the file, the options", "[io]") {
    const TemporaryFolder folder;
    folder.write("sites/hill.ter", "start_x 20\ngravity 3\n0 7 1\n100 7");
    Settings settings = read_settings(folder.write(
        "s.toml", "[world]\nterrain = 'sites/hill.ter'\n[start]\nx_m = 30\nvx_mps = 1\ny_m = 90\naltitude_m = 40"));
    settings.push_back(parse_assignment("start.vx_mps=-2"));
    const Scenario scenario = load_scenario(settings);
    CHECK(scenario.world.gravity_mps2 == 3);
    CHECK(initial_state(scenario).position_m == glm::dvec2(30, 52));
    CHECK(scenario.start.vx_mps == -2);
    CHECK(scenario_of({"world.terrain=t1.ter"}).start.x_m == 200);
    CHECK(initial_state(scenario_of({"world.terrain=t1", "start.above_peak_m=10"})).position_m.y == 245);
}

TEST_CASE("a vehicle file builds on its base, and gets gains to suit its inertia", "[io]") {
    const TemporaryFolder folder;
    const Path path = folder.write(
        "v.toml", "[vehicle]\nbase = 'trainer'\nfuel_kg = 600\ninertia_kgm2 = [100, 200, 100]\n[attitude]\nkd_yaw = 5");
    const Scenario scenario = scenario_of({"vehicle.dry_mass_kg=900", "vehicle.base=" + path.string()});
    CHECK(scenario.vehicle.mass_kg(scenario.vehicle.fuel_kg) == 1500);
    CHECK(scenario.vehicle.exhaust_mps == 2750);
    CHECK(scenario.attitude.gains.kp == 1600);
    CHECK(scenario.attitude.gains.kd_yaw == 5);
    const Path loop = folder.write("loop.toml", "vehicle.base = 'loop.toml'");
    CHECK(contains(error_of([&] { scenario_of({"vehicle.base=" + loop.string()}); }),
                   "loop.toml:1: vehicle files are based on each other"));
}

TEST_CASE("every shipped scenario loads, and its resolved settings give it back", "[io]") {
    for (const std::string& name : shipped_names(kScenarios)) {
        Settings resolved = settings_of(shipped(name));
        std::erase_if(resolved, [](const Setting& setting) { return setting.value.index() == 0; });
        CHECK(initial_state(load_scenario(resolved)) == initial_state(shipped(name)));
    }
}

TEST_CASE("a bad setting is refused with its place and cause", "[io]") {
    const auto [toml, expected] = GENERATE(table<std::string, std::string>({
        {"[start]\nvx_mpss = 3", "s.toml:2: unknown key 'start.vx_mpss'; did you mean 'start.vx_mps'?"},
        {"gravity = 3", "did you mean 'world.gravity_mps2'?"},
        {"[start]\n\nvx_mps = 'fast'", "s.toml:3: start.vx_mps must be a number, not 'fast'"},
        {"world.step_s = 0", "world.step_s must be from 0.0001 to 0.1, not 0"},
        {"start.vy_mps = nan", "start.vy_mps must be from"},
        {"vehicle.rcs_arm_m = [1, 2]", "three numbers"},
        {"attitude.model = 'magic'", "rcs, ideal or free"},
        {"pilot.name = 'ace'", "unknown pilot 'ace'"},
        {"pilot.pad = 1.5", "a whole number, not 1.5"},
        {"pilot.pad = 5.0", "there is no pad 5"},
        {"\nstart.altitude_m = -1", "s.toml:2: the start is inside the terrain"},
        {"world.terrain = 'nowhere'", "no terrain file 'nowhere'"},
        {"[start\n", "s.toml:1:"},
    }));
    const std::string message = error_of([toml = toml] { load_scenario(parse_settings(toml, "s.toml")); });
    INFO(message);
    CHECK(contains(message, expected));
}
