#include "app/player.hpp"
#include "lander/flight/replay.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("two players on one keyboard end with a winner and two logs", "[app]") {
    Player player;
    player.start();
    player.key(GLFW_KEY_M);
    player.choose("Two players");
    player.choose("Terrain");  // from random to flat
    player.choose("Fly");
    player.key(GLFW_KEY_ENTER);
    const auto work_keys = [&](const FlightView& view, double touchdown_mps,
                               std::array<std::size_t, 4> up_down_left_right) {
        const State& state = view.scene.state;
        const double more = Player::gentle_throttle(view.scene, touchdown_mps) - view.command.throttle;
        const double turn = std::clamp(0.1 * state.velocity_mps.x, -0.3, 0.3) - roll_angle_rad(state.attitude) -
                            0.5 * state.body_rate_radps.z;
        const std::array held{more > 0.02, -more > 0.02, turn > 0.03, turn < -0.03};
        for (std::size_t i = 0; i < held.size(); ++i) player.raw.held[up_down_left_right[i]] = held[i];
    };
    FlightView view = player.view();
    for (int frame = 0; frame < 9000 && !(view.summary && view.rival->summary); ++frame) {
        work_keys(view, 2.5, {GLFW_KEY_W, GLFW_KEY_S, GLFW_KEY_A, GLFW_KEY_D});
        work_keys(*view.rival, 0.8, {GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_LEFT, GLFW_KEY_RIGHT});
        player.wait();
        view = player.view();
    }
    std::vector<std::int64_t> scores;
    for (const char* name : {"telemetry-p1.csv", "telemetry-p2.csv"}) {
        const StoredFlight log = load_flight(player.folder / name, RecordNeed::Required, {});
        CHECK_FALSE(first_difference(log));
        scores.push_back(log.record.value_or(FlightRecord{}).summary.value_or(Summary{}).score);
    }
    CHECK(scores[0] > 0);
    CHECK(scores[1] > scores[0]);
    CHECK(view.verdict == std::vector<std::string>{"Player 2 wins"});
}
