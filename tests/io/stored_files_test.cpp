// The files in stored/ are as release 0.1 wrote or read them. Every later release must open them, so never replace one.
#include "lander/flight/replay.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/terrain_file.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Path stored(const Path& name) {
    return data_folder() / "tests/io/stored" / name;
}

}  // namespace

TEST_CASE("stored flights fly again, bit for bit", "[io]") {
    const StoredFlight flight = load_flight(stored(GENERATE("flight.csv", "orbit.csv")), RecordNeed::Required, {});
    CHECK(flight.telemetry.missing.empty());
    CHECK(first_difference(flight).value_or("none") == "none");
}

TEST_CASE("a stored scenario finds its vehicle, terrain and scenery, and takes them along when saved", "[io]") {
    const auto no_warning = [](const std::string& warning) { FAIL(warning); };
    Scenario scenario = load_scenario(read_settings(stored("scenario.toml")), no_warning);
    const TemporaryFolder folder;
    if (GENERATE(false, true)) {
        save_scenario(folder / "mine #2.toml", scenario);
        scenario = load_scenario(read_settings(folder / "mine #2.toml"), no_warning);
    }
    CHECK(scenario.vehicle.dry_mass_kg == 1100);
    CHECK(scenario.terrain->height_m(300) == 29.5);
    REQUIRE(scenario.scenery != nullptr);
    CHECK(scenario.scenery->spacing_m == 50);
    CHECK(scenario.scenery->heights_m.at(1) == 23);
}

TEST_CASE("a replay finds its scenery beside the log, and takes no other", "[io]") {
    const TemporaryFolder folder;
    for (const char* name : {"flight.csv", "flight.json", "site.scenery"})
        std::filesystem::copy(stored(name), folder / name);
    std::string warning;
    const auto has_scenery = [&] {
        const StoredFlight flight =
            load_flight(folder / "flight.csv", RecordNeed::Required, [&](const std::string& w) { warning = w; });
        return flight.record && flight.record->scenario.scenery != nullptr;
    };
    CHECK(has_scenery());
    const auto [replacement, cause] = GENERATE(table<std::string, std::string>({
        {"lander-scenery 1 2 2 0 0 1 0\n" + std::string(16, '\0'), "changed since"},
        {"lander-scenery 1 2 2 0 0 1 0\n" + std::string(16, '\xFF'), "not finite"},
        {"lander-scenery 1 4000 4000 0 0 1 0\n", "its size"},
        {"lander-scenery 2 whatever comes next\n", "format '2'"},
    }));
    folder.write("site.scenery", replacement);
    CHECK_FALSE(has_scenery());
    CHECK(contains(warning, cause));
}

TEST_CASE("a map of the course game loads", "[io]") {
    const Scenario scenario = scenario_of({"world.terrain='" + stored("course.moon").string() + "'"});
    CHECK(scenario.world.gravity_mps2 == 2);
    CHECK(*scenario.terrain == Terrain({{0, 40.5}, {100, 20.25, 1}, {130, 20.25}, {250, 75, 2}, {265, 75}}, 400));
    CHECK(contains(error_of([] { parse_terrain("Name\n1\n2.0\n0,0,0", "f.moon"); }),
                   "f.moon:3: a .moon map has its width"));
}

TEST_CASE("a record past its limits is refused, and a bad member is named", "[io]") {
    const TemporaryFolder folder;
    const auto refusal = [&](const std::string& text) {
        return error_of([&] { read_record(folder.write("f.json", text)); });
    };
    CHECK(contains(refusal(std::string(100'000, '[')), "limit of 32"));
    CHECK(contains(refusal(R"({"format": "one"})"), "/format"));
    std::filesystem::resize_file(folder / "f.json", 600U << 20U);
    CHECK(contains(error_of([&] { read_record(folder / "f.json"); }), "limit of 512 MiB"));
}
