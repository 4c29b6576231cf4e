// Which of the ground a view draws.
#include <glm/geometric.hpp>

#include <set>

#include "lander/sim/random.hpp"
#include "render/ground/ground.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr GroundDetail kCoarseDetail{0.02};

Viewpoint looking(const glm::dvec3& from_m, const glm::dvec3& at_m) {
    Viewpoint view;
    view.eye_m = from_m;
    view.forward = glm::normalize(at_m - from_m);
    view.right = glm::normalize(glm::cross(view.forward, glm::dvec3(0, 1, 0)));
    view.up = glm::cross(view.right, view.forward);
    return view;
}

std::set<TileKey> drawn_quarters(const GroundInView& in_view) {
    std::set<TileKey> keys;
    for (const TileInView& shown : in_view.tiles) {
        for (int number = 0; number < 4; ++number) {
            if (shown.cut[static_cast<std::size_t>(number)]) keys.insert(shown.tile->key.child(number));
        }
    }
    return keys;
}

std::ptrdiff_t times_drawn(const std::set<TileKey>& quarters, double x_m, double z_m) {
    return std::ranges::count_if(quarters,
                                 [&](const TileKey& key) { return TileKey::at(x_m, z_m, key.level, 1) == key; });
}

}  // namespace

TEST_CASE("a place on the flight line that the eye can see is drawn exactly once", "[render]") {
    const Scenario scenario = shipped("t4");
    const Terrain& terrain = *scenario.terrain;
    Ground ground(scenario, 8);
    Random random(11);
    int seen = 0;
    for (int round = 0; round < cases(6, 2); ++round) {
        const double eye_x_m = random.uniform(0, terrain.width_m());
        const glm::dvec3 eye_m(eye_x_m, terrain.height_m(eye_x_m) + random.uniform(20, 120), 0);
        const Viewpoint view = looking(eye_m, eye_m + glm::dvec3(1, -0.2, 0));
        const std::set<TileKey> quarters = drawn_quarters(ground.in_view(view, eye_m, kCoarseDetail));
        double skyline = -1e9;
        for (int ahead_m = 1; ahead_m < 900; ++ahead_m) {
            const glm::dvec3 place_m(eye_x_m + ahead_m, terrain.height_m(eye_x_m + ahead_m), 0);
            const double slope = (place_m.y - eye_m.y) / ahead_m;
            if (slope > skyline && view.sees(place_m)) {
                REQUIRE(times_drawn(quarters, place_m.x, 0) == 1);
                ++seen;
            }
            skyline = std::max(skyline, slope);
        }
    }
    CHECK(seen > 50);
}

TEST_CASE("ground behind a hill is not drawn, until the eye rises over it", "[render]") {
    Ground ground(on_terrain(shipped("t1"), "0 0\n200 0\n300 200\n400 0\n4000 0"), 8);
    const auto times_from = [&](double height_m) {
        const Viewpoint view = looking({100, height_m, 0}, {900, 0, 0});
        return times_drawn(drawn_quarters(ground.in_view(view, view.eye_m, kCoarseDetail)), 1100, 0);
    };
    CHECK(times_from(20) == 0);
    CHECK(times_from(400) == 1);
}

TEST_CASE("with few new tiles a frame, coarse ground stands in and then gives way to the same picture", "[render]") {
    const Scenario scenario = shipped("t1");
    const Viewpoint view = looking({500, 400, 300}, {500, 100, 0});
    const std::set<TileKey> all = drawn_quarters(Ground(scenario, 8).in_view(view, view.eye_m, kCoarseDetail));
    Ground ground(scenario, 8);
    GroundDetail sparing = kCoarseDetail;
    sparing.most_new_tiles = 4;
    int frames = 1;
    for (;; ++frames) {
        const std::set<TileKey> quarters = drawn_quarters(ground.in_view(view, view.eye_m, sparing));
        REQUIRE(times_drawn(quarters, 500, 0) == 1);
        if (quarters == all) break;
        REQUIRE(frames < 100);
    }
    CHECK(frames > 3);
}

TEST_CASE("skirts hang where the size of the tiles changes, and not between equals", "[render]") {
    Ground ground(shipped("vertical"), 8);
    const Viewpoint view = looking({500, 60, -300}, {500, 0, -500});
    const GroundInView in_view = ground.in_view(view, view.eye_m, {0.006});
    const std::set<TileKey> quarters = drawn_quarters(in_view);
    int equals = 0;
    int steps = 0;
    for (const TileInView& shown : in_view.tiles) {
        for (int number = 0; number < 4; ++number) {
            const std::optional<SideSet>& skirts = shown.cut[static_cast<std::size_t>(number)];
            const TileKey key = shown.tile->key.child(number);
            const TileKey east{key.level, key.column + 1, key.row};
            if (!skirts) continue;
            if (quarters.contains(east)) equals += (*skirts)[1] ? 0 : 1;
            if (!quarters.contains(east.parent())) continue;
            CHECK((*skirts)[1]);
            ++steps;
        }
    }
    CHECK(steps > 0);
    CHECK(equals > std::ssize(quarters) / 2);
}
