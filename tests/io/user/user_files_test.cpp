// Missions, scores and gamepad mappings.
#include "lander/io/user_files.hpp"

#include <algorithm>

#include "lander/flight/flight.hpp"
#include "lander/io/gamepad_mappings.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/score_book.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

struct Shelf {
    TemporaryFolder folder;
    std::vector<std::string> warnings;

    Warn warn() {
        return [this](const std::string& message) { warnings.push_back(message); };
    }
    ScoreBook book() { return {{{}, folder / ""}, warn()}; }
};

bool submit_score(ScoreBook& book, const std::string& key, std::int64_t score) {
    Flight flight(shipped("vertical", {"start.altitude_m=1"}), {{}, 20, true, {}});
    Summary summary = flight.fly_to_end();
    summary.score = score;
    FlightRecord record = flight.record();
    record.summary = summary;
    return book.submit(key, Aid::Unaided, flight.rows(), record);
}

}  // namespace

TEST_CASE("an autopilot can win gold on every shipped mission", "[io]") {
    const std::vector<Mission> missions = list_missions({}, [](const std::string& message) { FAIL(message); });
    REQUIRE(missions.size() == 19);
    for (const Mission& mission : missions) {
        CAPTURE(mission.title);
        CHECK(mission.number == &mission - missions.data() + 1);
        Scenario scenario = load_scenario(mission.settings);
        CHECK(mission.score_of(Flight(scenario).fly_to_end()) > 0);
        if (mission.pad) scenario.pilot.name = "optimal";
        Medal best = Medal::None;
        for (int pad = 0; pad < std::ssize(scenario.terrain->pads()) && best != Medal::Gold; ++pad) {
            scenario.pilot.pad = pad;
            best = std::max(best, mission.medal_for(mission.score_of(Flight(scenario).fly_to_end())));
        }
        CHECK(best == Medal::Gold);
    }
}

TEST_CASE("the missions of release 0.1 keep the names that its scores and ghosts are stored under", "[io]") {
    const std::vector<std::string> released{
        "straight-down-0ccca27c", "drift-87378b5d",           "double-or-nothing-14751790",
        "the-canyon-181f4ed3",    "across-the-seam-aa866d4c", "on-fumes-df369a76",
        "tumble-79ee13ac",        "weak-engine-19916908",     "hot-arrival-35672672",
        "check-ride-15763258"};
    const std::vector<Mission> missions = list_missions({}, {});
    for (std::size_t i = 0; i < released.size(); ++i) {
        CHECK(missions.at(i).score_key(*load_scenario(missions[i].settings).terrain) == released[i]);
    }
}

TEST_CASE("a faulty mission is reported with its line, and left out", "[io]") {
    const auto [toml, expected] = GENERATE(table<std::string, std::string>({
        {"titel = 'a'", "m.toml:2: unknown key 'mission.titel'; did you mean mission.title?"},
        {"title = 3", "m.toml:2: mission.title needs text"},
        {"title = ' '", "m.toml:2: mission.title needs 1 to 60"},
        {"title = 'a'", "m.toml:2: a mission needs mission.briefing"},
        {"title = 'a'\nbriefing = 'b'\nsilver = 9\ngold = 8", "m.toml:5: mission.gold is less than"},
        {"title = 'a'\nbriefing = 'b'\nsilver = 1\ngold = 2\npad = 5",
         "m.toml:6: mission.pad is 5, but the terrain has 5"},
        {"title = 'a'\nbriefing = 'b'\nsilver = 1\ngold = 2\n[start]\ny_m = -9", "m.toml:7: the start is inside"},
    }));
    Shelf shelf;
    shelf.folder.write("m.toml", "[mission]\n" + toml);
    CHECK(list_missions(shelf.folder / "", shelf.warn()).size() == 19);
    REQUIRE(shelf.warnings.size() == 1);
    CHECK(contains(shelf.warnings[0], expected));
}

TEST_CASE("two windows' scores are merged, and only a better one is kept", "[io]") {
    Shelf shelf;
    ScoreBook first = shelf.book();
    ScoreBook second = shelf.book();
    CHECK(submit_score(first, "a", 50));
    CHECK_FALSE(submit_score(second, "a", 40));
    CHECK(submit_score(second, "b", 7));
    CHECK(read_text_file(shelf.folder / "scores.toml", 1) == "format = 1\n\n[a]\nunaided = 50\n\n[b]\nunaided = 7\n");
    CHECK(shelf.book().best_flight("a"));
    CHECK(shelf.warnings.empty());
}

TEST_CASE("damaged scores and ghosts are set aside, and a later format is left alone", "[io]") {
    Shelf shelf;
    ScoreBook book = shelf.book();
    for (const std::int64_t score : {1, 2}) {
        shelf.folder.write("scores.toml", "format = 1\n[a]\nunaided = -" + std::to_string(score));
        submit_score(book, "a", score);
        CHECK(contains(shelf.warnings.back(), "scores.toml:3: a.unaided needs a whole number"));
    }
    CHECK(read_text_file(shelf.folder / "scores.toml.damaged", 1).ends_with("-1"));
    CHECK(read_text_file(shelf.folder / "scores.toml-2.damaged", 1).ends_with("-2"));

    shelf.folder.write("best-flights/a-unaided.json", "{");
    CHECK_FALSE(book.best_flight("a"));
    CHECK(read_text_file(shelf.folder / "best-flights/a-unaided.json.damaged", 1) == "{");

    shelf.folder.write("scores.toml", "format = 2");
    submit_score(book, "a", 3);
    CHECK(contains(shelf.warnings.back(), "later version"));
    CHECK(read_text_file(shelf.folder / "scores.toml", 1) == "format = 2");
}

TEST_CASE("mappings that are well formed are kept, and the first that is not is named", "[io]") {
    const std::string good = std::string(32, 'a') + ",Pad,a:b0,dpup:h0.1,lefty:a1~,guide:,platform:Linux,";
    Shelf shelf;
    CHECK(usable_mappings("# notes\n\n  " + good + "\nxinput,Any,a:b0,\n" + good + "b:7\nnonsense", "db",
                          shelf.warn()) == good + "\n");
    REQUIRE(shelf.warnings.size() == 1);
    CHECK(shelf.warnings[0].starts_with("db:5: 'b:7' is not a control"));
    CHECK(shelf.warnings[0].ends_with("2 lines are left out"));
}

TEST_CASE("a mapping from SDL's tools is put in the form that GLFW takes", "[io]") {
    CHECK(usable_mappings("0300BB4E5e0400008e02000014010000,Pad,crc:4ebb,+leftx:h0.2,-leftx:-a0,a:b0,", "db", {}) ==
          "030000005e0400008e02000014010000,Pad,crc:4ebb,plus_leftx:h0.2,minus_leftx:-a0,a:b0,\n");
    const std::string old_windows = "10000828000000000000504944564944,Pad,a:b0,";
    CHECK(usable_mappings(old_windows, "db", {}) == old_windows + "\n");
}
