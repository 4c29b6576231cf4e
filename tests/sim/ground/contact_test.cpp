#include "lander/sim/contact.hpp"

#include "lander/sim/random.hpp"
#include "lander/sim/tick.hpp"
#include "lander/sim/verdict.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;
using enum CrashReason;
using Reasons = std::vector<CrashReason>;

namespace {

Reasons reasons_after_fall(const Scenario& scenario) {
    const State state = fly(scenario, {}, 100);
    REQUIRE(state.contact != Contact::None);
    return judge(scenario, state).reasons;
}

}  // namespace

TEST_CASE("a fall ends at the instant of contact, with the engine off", "[sim]") {
    const Scenario scenario = in_space({"start.altitude_m=3", "vehicle.unlimited_fuel=true"});
    const Command command{0.1, {}, false, {}};
    const State state = fly(scenario, command, 10);
    const double pull_mps2 = 1.62 - 34000.0 / 60532;
    CHECK_THAT(state.time_s, within(1e-9, std::sqrt(6 / pull_mps2)));
    CHECK_THAT(state.velocity_mps.y, within(1e-9, -std::sqrt(6 * pull_mps2)));
    CHECK_THAT(state.fuel_used_kg, within(1e-7, 20 * state.time_s));
    CHECK(state.actuation == Actuation{});
    CHECK(judge(scenario, state).landed());
    CHECK(step(scenario, state, command) == state);
}

TEST_CASE("a crash has every reason that applies", "[sim]") {
    CHECK(reasons_after_fall(in_space({"start.altitude_m=4.93"})).empty());  // 3.997 m/s
    CHECK(reasons_after_fall(in_space({"start.altitude_m=4.95"})) == Reasons{VerticalSpeed});
    CHECK(reasons_after_fall(in_space({"start.altitude_m=1", "start.vx_mps=-2.01"})) == Reasons{HorizontalSpeed});
    CHECK(reasons_after_fall(in_space({"start.altitude_m=1", "attitude.model=free", "start.angle_deg=4",
                                       "start.pitch_deg=4"})) == Reasons{Tilt});
    CHECK(reasons_after_fall(in_space({"start.altitude_m=50", "attitude.model=free", "start.angle_deg=180",
                                       "start.vx_mps=9"})) == Reasons{VerticalSpeed, HorizontalSpeed, Tilt, Hull});
}

TEST_CASE("both feet must be over one pad", "[sim]") {
    const auto at = [](const std::string& x) {
        return reasons_after_fall(on_terrain(in_space({"start.altitude_m=1", "start.x_m=" + x}),
                                             "0 0 1\n20 0\n40 0 1\n60 0 2\n80 0 1\n100 0"));
    };
    CHECK(at("15.9").empty());
    CHECK(at("16.1") == Reasons{OffPad});
    CHECK(at("60") == Reasons{OffPad});
    CHECK(at("99").empty());
}

TEST_CASE("a spike between the feet hits the hull, unless it is too short to reach", "[sim]") {
    const auto spiked = [](const std::string& height) {
        return on_terrain(in_space({"start.y_m=9"}), "0 0\n499.9 0\n500 " + height + "\n500.1 0\n1000 0");
    };
    const State hit = fly(spiked("2.5"), {}, 10);
    CHECK(hit.contact == Contact::Hull);
    CHECK_THAT(hit.position_m.y, within(1e-6, 5.5));
    CHECK(fly(spiked("1.9"), {}, 10).contact == Contact::Foot);
}

TEST_CASE("a thin ridge stops a lander at 2 km/s, across the seam too", "[sim]") {
    const Scenario scenario =
        on_terrain(in_space({"start.y_m=50", "start.vx_mps=2000", "start.x_m=987"}), "0 0\n3 0\n3 100\n3.01 0\n1000 0");
    const State state = fly(scenario, {}, 1);
    CHECK(state.contact == Contact::Foot);
    CHECK_THAT(state.position_m.x, within(1e-5, 999));
}

TEST_CASE("no tumbling lander gets into the ground, and each stops touching it", "[sim]") {
    Random random(11);
    for (int flight = 0; flight < cases(300, 30); ++flight) {
        Scenario scenario =
            scenario_of({"world.seed=" + std::to_string(flight), "attitude.model=free", "start.above_peak_m=10"});
        scenario.start.vx_mps = random.uniform(-300, 300);
        scenario.start.vy_mps = random.uniform(-60, 0);
        scenario.start.roll_rate_dps = random.uniform(-200, 200);
        const State state = fly(scenario, {}, 100);
        Pose pose = pose_of(state);
        REQUIRE(state.contact != Contact::None);
        REQUIRE(overlap(*scenario.terrain, scenario.vehicle, pose) == Contact::None);
        pose.center_m.y -= 1e-4;
        REQUIRE(overlap(*scenario.terrain, scenario.vehicle, pose) != Contact::None);
    }
}

TEST_CASE("the ground holds a lander that starts on a pad, until it is 0.1 m up", "[sim]") {
    const Scenario scenario = in_space({"start.altitude_m=0"});
    const State waiting = fly(scenario, {0.2, {1}, false, {}}, 5);
    CHECK(waiting.position_m.y == 5);
    CHECK(tilt_rad(waiting.attitude) == 0);
    const Command lift{1, {}, false, {}};
    CHECK(fly(scenario, fly(scenario, waiting, lift, 0.08), {}, 5).contact == Contact::None);
    CHECK(fly(scenario, fly(scenario, waiting, lift, 0.5), {}, 5).contact == Contact::Foot);
}

TEST_CASE("the score pays for fuel and for gentleness", "[sim]") {
    CHECK(score_parts({}, {0, 0}, 1).total(1) == 80000);
    CHECK(score_parts({}, {-1, -2}, 0.75).total(2) == 50000);
    CHECK(score_parts({}, {2, -4}, 0.1).total(2) == 1);
}
