#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a dropped terrain, scenario or log opens, and anything else is refused", "[app]") {
    Player player;
    player.start("t1");
    const auto drop = [&](const Path& path) {
        player.raw.dropped_files = {path.string()};
        player.wait();
        player.raw.dropped_files.clear();
        player.wait(3);
        return player.view();
    };
    CHECK(drop(player.folder.write("mine.ter", "width 700\n0 5 1\n")).scene.scenario->terrain->width_m() == 700);
    CHECK(drop(player.folder.write("sheet.csv", "0,5,1\n800,5\n")).scene.scenario->terrain->width_m() == 800);
    CHECK(drop(player.folder.write("mine.TOML", "[start]\nvx_mps = -17\n")).scene.state.velocity_mps.x == -17);
    Flight(shipped("t3"), {LogTarget{player.folder / "old.csv", false}, 20, false, {}}).fly_to_end();
    CHECK(drop(player.folder / "old.csv").scene.scenario->world.terrain == "t3");

    const FlightView refused = drop(player.folder.write("bad.ter", "0 0\n-5 0\n"));
    CHECK(contains(refused.notice, "bad.ter:2"));
    CHECK(refused.scene.scenario->world.terrain == "t3");
    CHECK(contains(drop(player.folder.write("map.tif", "")).notice, "lander terrain import"));
}
