// Scenarios and vehicles that would fly otherwise than their author meant.
#include <regex>

#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/flight.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

struct Loading {
    TemporaryFolder folder;
    std::vector<std::string> warnings;

    Settings settings(const std::string& toml) const { return parse_settings(toml, folder / "s.toml"); }
    Scenario load(const std::string& toml) {
        warnings.clear();
        return load_scenario(settings(toml), [this](const std::string& warning) { warnings.push_back(warning); });
    }
};

constexpr const char* kTowerTerrain = "width 1000\n0 100\n200 100 1\n240 100\n502 100\n510 700\n560 700\n600 100\n";

}  // namespace

TEST_CASE("an engine may be given by its thrust and specific impulse, in any order", "[io]") {
    const auto keys = GENERATE(as<std::string>{}, "thrust_n = 44e4\nisp_s = 310", "isp_s = 310\nthrust_n = 44e4",
                               "thrust_n = 44e4\nexhaust_mps = 3040.06", "burn_rate_kgps = 144.734\nisp_s = 310",
                               "thrust_n = 44e4\nisp_s = 310\nburn_rate_kgps = 144.734");
    Loading loading;
    const Vehicle vehicle = loading.load("[vehicle]\n" + keys).vehicle;
    CHECK(vehicle.burn_rate_kgps == Approx(144.734));
    CHECK(vehicle.exhaust_mps == Approx(3040.06));
    CHECK(contains(error_of([&] { loading.load("[vehicle]\nburn_rate_kgps = 100\nthrust_n = 44e4"); }),
                   "s.toml:2: vehicle.burn_rate_kgps is 100, but vehicle.thrust_n makes it 258.8"));
}

TEST_CASE("a spread on the specific impulse keeps a given thrust, in a campaign and alone", "[io]") {
    const Settings settings =
        parse_settings("[vehicle]\nthrust_n = 44e4\n[dispersions]\n'vehicle.isp_s' = {uniform = [200, 300]}", "s.toml");
    const Vehicle in_campaign = scenario_for_run(load_campaign(settings, {}), 3).vehicle;
    CHECK(in_campaign.full_thrust_n() == Approx(44e4));
    CHECK(in_campaign.burn_rate_kgps == load_scenario(settings_for_run(settings, 3)).vehicle.burn_rate_kgps);
}

TEST_CASE("a small vehicle is told what it inherits, and flies on the advice", "[io]") {
    Loading loading;
    const std::string small = "[vehicle]\ndry_mass_kg = 100\nfuel_kg = 200\nthrust_n = 1500\nisp_s = 310\n";
    loading.folder.write("v.toml", small);
    const bool is_in_vehicle_file = GENERATE(false, true);
    loading.load(is_in_vehicle_file ? "[vehicle]\nbase = 'v.toml'" : small);
    REQUIRE(loading.warnings.size() == 1);
    std::string advice = loading.warnings[0].substr(loading.warnings[0].find("inertia_kgm2"));
    CHECK(advice.starts_with("inertia_kgm2 = [54.7, 43.2, 54.7]"));  // 380,000 × (300 / 60,532)^(5/3)
    advice = std::regex_replace(advice, std::regex(", and in (.attitude.) "), "\n$1\n");
    advice = std::regex_replace(advice, std::regex(", ([a-z])"), "\n$1");
    loading.folder.write("v.toml", small + advice);
    Flight flight(loading.load(is_in_vehicle_file ? "[vehicle]\nbase = 'v.toml'" : small + advice));
    CHECK(loading.warnings.empty());
    CHECK(flight.fly_to_end().outcome == Outcome::Landed);
    CHECK(flight.fly_to_end().fuel_used_kg < 20);

    loading.folder.write("v.toml", "# to do\n[vehicle]\n");
    loading.load("[vehicle]\nbase = 'v.toml'");
    CHECK(contains(loading.warnings.at(0), "v.toml: it sets nothing"));
}

TEST_CASE("no shipped scenario or vehicle gets a warning", "[io]") {
    const Warn fail = [](const std::string& warning) { FAIL(warning); };
    for (const std::string& name : shipped_names(kScenarios)) {
        CHECK(load_scenario(read_settings(find_file(kScenarios, name, {}, "test")), fail).terrain);
    }
    for (const std::string& name : shipped_names(kVehicles))
        CHECK(load_scenario({{"vehicle.base", name}}, fail).terrain);
}

TEST_CASE("a scenario may have been pasted", "[io]") {
    Loading loading;
    const Scenario scenario =
        loading.load("```toml\n[world]\n\u00A0\u00A0terrain\u00A0= “flat”\n[start]\nvx_mps =\u00A0−3\n```\n");
    CHECK(scenario.world.terrain == "flat");
    CHECK(scenario.start.vx_mps == -3);
    CHECK(contains(error_of([&] { loading.load("```\n[start]\nvx_mps = 1 2\n```"); }), "s.toml:3:"));
}

TEST_CASE("a usual start is moved only if it cannot be survived", "[io]") {
    Loading loading;
    loading.folder.write("tower.ter", kTowerTerrain);
    const std::string world = "[world]\nterrain = 'tower.ter'\n";
    for (const char* pilot : {"[pilot]\nname = 'simplex'", "[pilot]\nname = 'optimal'"}) {
        Flight flight(loading.load(world + pilot));
        CHECK(contains(loading.warnings.at(0), "start.altitude_m"));
        CHECK(flight.fly_to_end().outcome == Outcome::Landed);
    }
    for (const char* start : {"vx_mps = -10", "vx_mps = 0", "x_m = 500", "altitude_m = 500"}) {
        CHECK(initial_state(loading.load(world + "[start]\n" + start)).position_m == glm::dvec2(500, 605));
        CHECK(loading.warnings.empty());
    }

    const Settings dispersed = loading.settings(world + "[dispersions]\n'start.vx_mps' = {uniform = [-20, 20]}");
    const Campaign campaign = load_campaign(dispersed, {});
    for (std::int64_t run = 0; run < 8; ++run) {
        CHECK(initial_state(scenario_for_run(campaign, run)) ==
              initial_state(load_scenario(settings_for_run(dispersed, run))));
    }
}

TEST_CASE("a step that a round world cannot take is refused, and the one advised keeps the energy", "[io]") {
    const auto motion = GENERATE(as<std::string>{}, "vx_mps = 1e5", "vx_mps = 1500", "vx_mps = 300\nvy_mps = 1e5");
    Loading loading;
    const auto toml = [&](const std::string& step_s) {
        return "[world]\nradius_m = 100\nstep_s = " + step_s + "\n[pilot]\nname = 'none'\n[start]\nabove_peak_m = 5\n" +
               motion;
    };
    const std::string refusal = error_of([&] { loading.load(toml("0.1")); });
    REQUIRE(contains(refusal, "world.step_s must be under "));
    Flight flight(loading.load(toml(refusal.substr(refusal.rfind(' ') + 1))));
    const auto speed_mps = [&] { return std::hypot(flight.state().velocity_mps.x, flight.state().velocity_mps.y); };
    const double first_mps = speed_mps();
    for (int tick = 0; tick < 200; ++tick) flight.tick();
    CHECK(speed_mps() == Approx(first_mps).epsilon(1e-3));
}
