// One whole flight of each autopilot, pinned to the last bit. A hash may change only on purpose: if you meant to change
// how a pilot flies, paste the new one in, and say so in the commit. If you did not, you have found a bug.
#include <fmt/core.h>

#include "lander/flight/flight.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

struct PinnedFlight {
    std::string pilot;
    std::string scenario;
    std::vector<std::string> changes;
    std::string hash;
};

const std::vector<std::string> kNoisyWeakEngine{"errors.thrust_scale=0.98", "errors.throttle_lag_s=0.1",
                                                "errors.position_noise_m=0.5", "errors.velocity_noise_mps=0.05"};

/// Of the text of a log that has a row for every tick.
std::string hash_of_flight(const Scenario& scenario) {
    Flight flight(scenario, {std::nullopt, 1 / scenario.world.step_s, true, {}});
    REQUIRE(is_success(flight.fly_to_end().outcome));
    std::string text;
    for (const TelemetryRow& row : flight.rows()) append_csv_row(text, row, column_set_of(scenario));
    return fmt::format("{:016x}", text_hash(text));
}

}  // namespace

TEST_CASE("each autopilot flies its pinned flight", "[pilots]") {
    const PinnedFlight pinned =
        GENERATE(PinnedFlight{"vertical", "vertical", {"start.vx_mps=3", "start.vy_mps=-20"}, "2186a8ea2c716e9e"},
                 PinnedFlight{"simplex", "t4-hard", kNoisyWeakEngine, "8a6dcc7fe2729f4a"},
                 PinnedFlight{"hold", "descent", {"start.altitude_m=150"}, "9c72d12d656d69fa"},
                 PinnedFlight{"optimal", "t4-hard", kNoisyWeakEngine, "5f6c99a26fb14ee7"},
                 PinnedFlight{"optimal", "small-moon", {}, "7afd84a97f231add"},
                 PinnedFlight{"apollo", "high-gate", {}, "bf86a56d2169801d"},
                 PinnedFlight{"apollo", "apollo11-ascent", {}, "7a105cacc119f0f3"},
                 PinnedFlight{"rendezvous",
                              "rendezvous",
                              {"target.ahead_m=300", "start.y_m=110900", "start.vx_mps=1628.4"},
                              "c09ea343f9d32cc1"});
    Scenario scenario = shipped(pinned.scenario, pinned.changes);
    scenario.pilot.name = pinned.pilot;
    CAPTURE(pinned.pilot, pinned.scenario);
    CHECK(hash_of_flight(scenario) == pinned.hash);
}

TEST_CASE("an autopilot flies the same in a loop of the user's own as in a Flight", "[pilots]") {
    Scenario scenario = shipped("t2", kNoisyWeakEngine);
    scenario.pilot.name = GENERATE("simplex", "optimal");
    const std::unique_ptr<Pilot> pilot = pilot_for(scenario);
    State state = initial_state(scenario);
    while (!has_ended(state)) state = step(scenario, state, pilot->command(observe(scenario, state)));
    Flight flight(scenario);
    flight.fly_to_end();
    CHECK(state == flight.state());
}

TEST_CASE("each row of the pilot table makes the pilot of its name", "[pilots]") {
    const Scenario scenario = shipped("rendezvous");
    for (const BuiltInPilot& row : built_in_pilots()) {
        CHECK(make_pilot(row.name, scenario)->name() == row.name);
        CHECK(find_built_in_pilot(row.name) == &row);
        CHECK(row.summary.ends_with('.'));
    }
    for (const std::string_view name : kPilotNames) CHECK(find_built_in_pilot(name) != nullptr);
    CHECK((is_automatic("external") && !is_automatic("none") && !is_automatic("manual")));
}
