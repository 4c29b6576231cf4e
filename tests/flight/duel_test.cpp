#include "lander/flight/duel.hpp"

#include "lander/flight/replay.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/collision.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Duel::PilotMaker named(const std::string& name) {
    return [name](const Scenario& scenario) { return make_pilot(name, scenario); };
}

/// Leans and burns for ever.
class Rammer final : public Pilot {
public:
    explicit Rammer(double angle_rad) : angle_rad_(angle_rad) {}
    std::string_view name() const override { return "rammer"; }
    Command command(const State& /*seen*/) override { return {0.4, {angle_rad_}, false, {}}; }

private:
    double angle_rad_;
};

std::array<Summary, 2> fought(Duel& duel) {
    while (!duel.ended()) duel.tick();
    return {duel.flight(0).fly_to_end(), duel.flight(1).fly_to_end()};
}

}  // namespace

TEST_CASE("landers touch by their outlines, across the seam, and at any speed", "[flight]") {
    const Scenario scenario = in_space();
    const auto at = [](double x_m, double y_m) {
        State state;
        state.position_m = {wrap_positive(x_m, 1000), y_m};
        state.downrange_m = x_m;
        return state;
    };
    const auto touch = [&](const State& from, const State& to) {
        return landers_touch(scenario, {at(2, 0), at(2, 0)}, {from, to});
    };
    // The feet are 8 m apart, and the cabin's roof fits 2 m up between them.
    CHECK(touch(at(-5.9, 0.01), at(-5.9, 0.01)));
    CHECK_FALSE(touch(at(-6.1, 0.01), at(-6.1, 0.01)));
    CHECK_FALSE(touch(at(2.01, 8.1), at(2.01, 8.1)));
    CHECK(touch(at(2.01, 7.9), at(2.01, 7.9)));
    CHECK(touch(at(-40, 3), at(40, 3)));
    CHECK_FALSE(touch(at(-40, 10.1), at(40, 10.1)));
}

TEST_CASE("a collision wrecks both, and each log verifies", "[flight]") {
    const TemporaryFolder folder;
    const auto rammer = [](double angle_rad) {
        return [=](const Scenario&) { return std::make_unique<Rammer>(angle_rad); };
    };
    Duel duel(shipped("vertical"), {rammer(-0.5), rammer(0.5)}, {LogTarget{folder / "a.csv"}, 20, false, {}});
    for (const Summary& summary : fought(duel)) CHECK(summary.reasons == std::vector{CrashReason::Collision});
    CHECK_FALSE(duel.winner());
    for (const char* name : {"a-p1.csv", "a-p2.csv"})
        CHECK_FALSE(first_difference(load_flight(folder / name, RecordNeed::Required, {})));
}

TEST_CASE("the second lander down on a pad finds it taken", "[flight]") {
    Duel duel(shipped("straight-down"), {named("hold"), named("simplex")}, {});
    const auto [slow, quick] = fought(duel);
    CHECK(quick.outcome == Outcome::Landed);
    CHECK(slow.reasons == std::vector{CrashReason::PadTaken});
    CHECK(duel.winner() == 1);
}

TEST_CASE("two autopilots land on different pads", "[flight]") {
    int both_landed = 0;
    const int games = cases(40, 2);
    for (int seed = 1; seed <= games; ++seed) {
        Duel duel(scenario_of({"world.seed=" + std::to_string(seed)}), {named("simplex"), named("simplex")}, {});
        const auto [first, second] = fought(duel);
        both_landed += first.score > 0 && second.score > 0 && first.pad != second.pad ? 1 : 0;
    }
    CHECK(both_landed == games);
}
