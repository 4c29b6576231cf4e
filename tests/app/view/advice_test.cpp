#include "app/view/advice.hpp"

#include "app/session/sessions.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// The throttle is `first` for `first_s`, and then `last` to the end.
std::vector<std::string> advice_after(std::vector<std::string> start, double first, double first_s = 0,
                                      double last = 0) {
    start.insert(start.begin(), {"world.terrain=basin", "start.x_m=500", "start.vx_mps=0", "start.altitude_m=10"});
    Session session = session_of(start);
    hold(session, {0, first}, first_s);
    hold(session, {0, first_s > 0 ? last : first}, 1000);
    REQUIRE(session.flight().summary().value_or(Summary{}).outcome == Outcome::Crashed);
    return crash_advice(session.flight());
}

}  // namespace

// The classic lander hovers on 29% of its throttle.
TEST_CASE("the advice after a crash names what went wrong", "[app]") {
    const std::vector<std::pair<std::vector<std::string>, std::string>> crashes{
        {advice_after({}, 0), "never lit"},
        {advice_after({"start.altitude_m=100"}, 0.2), "never passed the hover mark"},
        {advice_after({"start.vy_mps=-20"}, 1), "Full throttle came too late"},
        {advice_after({"start.vy_mps=-10"}, 0.4), "too gently"},
        {advice_after({"start.altitude_m=30"}, 0.3, 1, 0), "eased off 30 m up"},
        {advice_after({"start.vy_mps=-5"}, 0.288), "steady speed"},
        {advice_after({"start.roll_rate_dps=60"}, 0), "never stopped the spin"},
        {advice_after({"start.fuel_fraction=0.001"}, 0.3), "ran dry"},
        {advice_after({"vehicle.burn_rate_kgps=20", "start.altitude_m=50"}, 1), "cannot hold this weight"},
        {advice_after({"start.angle_deg=26", "start.altitude_m=3", "start.vy_mps=-5"}, 0.1), "leaning by 26°"},
        {advice_after({"start.vx_mps=-4"}, 0.25), "sliding left. Lean right"},
        {advice_after({"start.x_m=558"}, 0.25), "foot was off the pad's right edge"},
        {advice_after({"start.x_m=400"}, 0.25), "40 m to the left of the nearest pad"},
    };
    for (const auto& crash : crashes) {
        CAPTURE(crash.first, crash.second);
        CHECK(contains(crash.first.at(0), crash.second));
    }
}

TEST_CASE("a canyon wall is blamed on the wall, and not on the throttle", "[app]") {
    const std::vector<std::string> advice =
        advice_after({"world.terrain=canyon", "start.altitude_m=100", "start.vx_mps=9"}, 0.1);
    REQUIRE(advice.size() == 1);
    CHECK(contains(advice[0], "hit a wall, to the right"));
}
