// A user's program, written against release 0.1. Like names.cpp it is frozen. It flies again any logs that it is given.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "lander/analysis/campaign_report.hpp"
#include "lander/analysis/tuning.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/duel.hpp"
#include "lander/flight/flight.hpp"
#include "lander/flight/pilot_process.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/estimator.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/tick.hpp"

using namespace lander;

namespace {

void expect(bool holds, const char* what) {
    std::printf("%s: %s\n", holds ? "ok" : "FAILED", what);
    if (!holds) std::exit(1);
}

Scenario loaded(const std::vector<std::string>& assignments) {
    Settings settings;
    for (const std::string& assignment : assignments) settings.push_back(parse_assignment(assignment));
    return load_scenario(settings);
}

/// Hands on what a built-in pilot says, and runs an estimator beside it.
class Wrapper final : public Pilot {
public:
    explicit Wrapper(const Scenario& briefing) : inner_(make_simplex_pilot(briefing)), estimator_(briefing) {}

    std::string_view name() const override { return "wrapper"; }
    Command command(const State& seen) override {
        estimator_.update(seen);
        status_ = inner_->status();
        return estimator_.note(inner_->command(seen));
    }
    const Estimator& estimator() const { return estimator_; }

private:
    std::unique_ptr<Pilot> inner_;
    Estimator estimator_;
};

void check_flights() {
    Scenario scenario = loaded({"world.terrain=t1", "pilot.name=simplex"});
    const Scenario briefing = scenario;
    scenario.errors = {1, 0.95, 0, 0.5, 0.05};
    Flight flight(scenario, {std::nullopt, 20, true, {}});
    const Summary summary = flight.fly_to_end();
    expect(summary.outcome == Outcome::Landed && headline(summary).starts_with("Landed"), "a built-in pilot lands");

    Wrapper pilot(briefing);
    State state = initial_state(scenario);
    while (state.contact == Contact::None) state = step(scenario, state, pilot.command(observe(scenario, state)));
    expect(to_json(summarize(scenario, state, Outcome::Timeout)) == to_json(summary),
           "a loop of our own flies the same");
    expect(std::abs(pilot.estimator().model().errors.exhaust_scale - 0.95) < 0.01, "the estimator learns the engine");
    expect(plain_trouble(briefing, initial_state(briefing)).empty(), "nothing is wrong at the start");
    expect(first_plan(scenario, summary.pad).plan.value().fuel_kg < summary.fuel_used_kg, "a plan is cheaper");

    const TelemetryRow last = flight.rows().back();
    expect(last.vy_mps == summary.vy_mps && state_of(last, scenario).contact == Contact::Foot,
           "the last row is the end");
    const Duel::PilotMaker maker = [](const Scenario& own) { return std::make_unique<Wrapper>(own); };
    Duel duel(briefing, {maker, maker}, {});
    while (!duel.ended()) duel.tick();
    expect(duel.pad_taken_by(0) && duel.pad_taken_by(1), "two players land");
}

void check_layouts() {
    const Command command{0.5, {0.1, 0.2, 0.3}, true, PdGains{1, 2, 3, 4}};
    expect(command.desired.yaw_rad == 0.3 && command.afterburner && command.gains->kd_yaw == 4,
           "a Command by position");
    const TelemetryRow row{1, 2, 3, 4, 5, 6, 7};
    expect(row.angle_rad == 7 && name_of(&TelemetryRow::angle_rad) == "angle_rad", "a row by position");
    expect(telemetry_columns().size() == 34 && telemetry_columns(ColumnSet::WithTarget).size() == 37, "the columns");
    constexpr std::array<std::string_view, 7> kNames = kPilotNames;
    for (const std::string_view name : kNames) expect(make_pilot(name, loaded({}))->name() == name, "a pilot by name");
}

void check_campaign() {
    Campaign campaign{loaded({"world.terrain=t2"}), "", {}, 4, {}, {{"optimal"}}, {"lander"}};
    campaign.dispersions.spreads.push_back({"start.vx_mps", Distribution::Uniform, {-20, 20}});
    RunResults results;
    fly_campaign(campaign, {make_optimal_pilot}, 2, {}, results);
    expect(examine_campaign(campaign, results).at(0).landed.hits == 4, "a campaign made by hand lands");
    expect(loop_shape(4, 4, 1, 0).damping_ratio == 1, "a loop's shape");
}

void check_protocol() {
    const Scenario scenario = loaded({});
    const PilotProgram program{R"(read line; echo '{"throttle": 0.25}')"};
    PilotProcess process(program);
    const std::string answer = process.ask(observation_line(scenario, initial_state(scenario)), 30);
    expect(parse_answer(answer, *scenario.terrain).command.throttle == 0.25, "another program answers");
}

}  // namespace

int main(int argc, char** argv) {
    check_flights();
    check_layouts();
    check_campaign();
    check_protocol();
    for (int i = 1; i < argc; ++i) expect(!first_difference(load_flight(argv[i], RecordNeed::Required, {})), argv[i]);
}
