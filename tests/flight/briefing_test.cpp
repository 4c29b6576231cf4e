// No pilot may see a scenario's [errors], by any path.
#include <atomic>

#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/duel.hpp"
#include "lander/io/record.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/estimator.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// By the table of keys, so that an error that is added later is covered too.
std::string errors_in(const Scenario& scenario) {
    Settings settings = settings_of(scenario);
    std::erase_if(settings, [](const Setting& setting) { return !setting.key.starts_with("errors."); });
    return to_toml(settings);
}

Scenario with_errors(Scenario scenario) {
    scenario.errors = {0.8, 0.7, 0.2, 0.5, 0.05};
    return scenario;
}

/// Makes simplex pilots, and counts how many were told of errors.
struct Spy {
    std::atomic<int> made = 0;
    std::atomic<int> told = 0;

    PilotMaker maker() {
        return [this](const Scenario& briefing) {
            ++made;
            if (errors_in(briefing) != errors_in({})) ++told;
            return make_pilot("simplex", briefing);
        };
    }
};

}  // namespace

TEST_CASE("a briefing is the scenario without its errors", "[flight]") {
    const Scenario truth = with_errors(shipped("t1"));
    REQUIRE(errors_in(truth) != errors_in({}));
    CHECK(to_toml(settings_of(briefing_of(truth))) == to_toml(settings_of(shipped("t1"))));
    CHECK_FALSE(contains(briefing_line(truth), "errors"));
    Spy spy;
    pilot_for(truth, spy.maker());
    CHECK((spy.made == 1 && spy.told == 0));
}

TEST_CASE("a campaign's pilots are not told its errors", "[flight]") {
    Campaign campaign = load_campaign(read_settings(find_file(kScenarios, "dispersed", {}, "test")));
    campaign.runs = 2;
    campaign.pilots = {{"spy"}};
    REQUIRE(scenario_for_run(campaign, 0).errors.thrust_scale != 1);
    Spy spy;
    RunResults results;
    fly_campaign(campaign, {spy.maker()}, 2, {}, results);
    CHECK(find_stale_run(campaign, {spy.maker()}, results, [] { return false; }) == std::nullopt);
    CHECK(spy.made == 4);
    CHECK(spy.told == 0);
}

TEST_CASE("two players are not told the errors, nor when one is sent to another pad", "[flight]") {
    Spy spy;
    Duel duel(with_errors(shipped("t1", {"pilot.pad=1"})), {spy.maker(), spy.maker()}, {});
    duel.tick();
    CHECK(spy.made == 3);
    CHECK(spy.told == 0);
}

TEST_CASE("a built-in pilot that is handed the truth flies as if it had been briefed", "[flight]") {
    const auto rate_holder = [](const Scenario& scenario) -> std::unique_ptr<Pilot> {
        Controls controls;
        controls.holds_rate = true;
        return std::make_unique<ManualPilot>(scenario, std::make_shared<Controls>(controls), Command{});
    };
    const std::vector<PilotMaker> makers{make_vertical_pilot, make_simplex_pilot,    make_hold_pilot,
                                         make_optimal_pilot,  make_rendezvous_pilot, rate_holder};
    for (std::size_t i = 0; i < makers.size(); ++i) {
        const Scenario briefing =
            i == 4 ? shipped("rendezvous") : shipped("vertical", {"start.vy_mps=-3", "start.altitude_m=8"});
        const auto fuel_used_kg = [&](const Scenario& told) {
            Flight flight(with_errors(briefing), makers[i](told));
            while (!flight.ended() && flight.state().time_s < 60) flight.tick();
            return flight.state().fuel_used_kg;
        };
        CAPTURE(i);
        CHECK(fuel_used_kg(with_errors(briefing)) == fuel_used_kg(briefing));
    }
    CHECK(errors_in(Estimator(with_errors(shipped("t1"))).model()) == errors_in({}));
}

TEST_CASE("the burn cue does not give the errors away", "[flight]") {
    const Scenario briefing = shipped("vertical");
    const auto cue_s = [&](const Scenario& scenario) {
        return last_chance_to_burn(scenario, forecast(scenario, initial_state(briefing), {})).value().time_s;
    };
    CHECK(cue_s(with_errors(briefing)) == cue_s(briefing));
}
