#include "lander/sim/legs.hpp"

#include <glm/geometric.hpp>

#include "lander/flight/flight.hpp"
#include "lander/sim/random.hpp"
#include "sim/ground/drops.hpp"
#include "support/catch.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr double kLandingMass_kg = 6978 + 0.04 * 8173;
// A spring of 4% of the stroke holds as much energy as a crush of half that.
constexpr double kSprung_m = 0.02 * 0.813;

double mechanical_energy_j(const Scenario& scenario, const State& state) {
    const double per_kg =
        glm::dot(state.velocity_mps, state.velocity_mps) / 2 + scenario.world.gravity_mps2 * state.position_m.y;
    return kLandingMass_kg * per_kg + scenario.inertia_kgm2(state.fuel_kg).z * square(state.body_rate_radps.z) / 2;
}

}  // namespace

TEST_CASE("the struts' stroke takes up the energy of the fall", "[sim]") {
    const double down_mps = GENERATE(1.0, 2.0, 3.05, 4.5);
    // Four struts of 20 kN for 0.254 m and then 42.3 kN, less the weight, which goes on working.
    const double weight_n = kLandingMass_kg * Scenario().world.gravity_mps2;
    const double energy_j = kLandingMass_kg * square(down_mps) / 2;
    const double soft_j = (80'000 - weight_n) * 0.254;
    const double travel_m =
        energy_j < soft_j ? 0.254 * energy_j / soft_j : 0.254 + (energy_j - soft_j) / (169'200 - weight_n);
    const double stroke_m = travel_m - kSprung_m;
    const State state = after_drop({.down_mps = down_mps});
    CHECK(state.contact == Contact::Foot);
    // A step of a millisecond loses half its travel.
    CHECK_THAT(state.gear.stroke_m[0], within(0.001 * down_mps, stroke_m));
    CHECK_THAT(state.gear.stroke_m[1], within(0.001 * down_mps, stroke_m));
}

TEST_CASE("a fall that needs more stroke than there is is a crash", "[sim]") {
    const double weight_n = kLandingMass_kg * Scenario().world.gravity_mps2;
    const double most_j = (80'000 - weight_n) * 0.254 + (169'200 - weight_n) * (0.559 + kSprung_m);
    const double most_mps = std::sqrt(2 * most_j / kLandingMass_kg);
    CHECK(stands({.down_mps = 0.99 * most_mps}));
    const Drop hard{.down_mps = 1.01 * most_mps};
    CHECK(judge(drop_scenario(hard), after_drop(hard)).reasons == std::vector{CrashReason::Stroke});
}

TEST_CASE("Apollo 11's touch bounces a little, and hardly crushes", "[sim]") {
    const Drop drop{.down_mps = 0.52, .right_mps = 0.64};
    CHECK(stands(drop));
    CHECK(glm::length(after_drop({.down_mps = 0.52}).gear.stroke_m) < 0.001);
    CHECK(glm::length(after_drop(drop).gear.stroke_m) < 0.01);
    CHECK(after_drop(drop, 0.05).velocity_mps.y > 0);
}

TEST_CASE("a lander slides once the slope's tangent passes the friction", "[sim]") {
    const double friction = GENERATE(0.1, 0.4, 0.7);
    const double limit_deg = degrees(std::atan(friction));
    const auto on_slope = [&](double deg) { return Drop{.angle_deg = deg, .slope_deg = deg, .friction = friction}; };
    CHECK(stands(on_slope(limit_deg - 0.01)));
    const double slope_rad = radians(limit_deg + 0.01);
    const double gain_mps2 = Scenario().world.gravity_mps2 * (std::sin(slope_rad) - friction * std::cos(slope_rad));
    CHECK_THAT(glm::length(after_drop(on_slope(limit_deg + 0.01), 10).velocity_mps), within(1e-4, 10 * gain_mps2));
}

TEST_CASE("a skid is as long as friction says", "[sim]") {
    CHECK_THAT(after_drop({.right_mps = 3}).downrange_m, within(0.005, 9 / (2 * 0.4 * Scenario().world.gravity_mps2)));
}

TEST_CASE("a lander tips once its centre is past a foot, or it has the energy to lift it there", "[sim]") {
    const double balance_deg = degrees(std::atan(4.25 / 3.5));
    CHECK(stands({.angle_deg = balance_deg - 0.1, .friction = 2}));
    CHECK_FALSE(stands({.angle_deg = balance_deg + 0.1, .friction = 2}));

    // It turns about its left foot, from 20°.
    const Scenario scenario = drop_scenario({});
    const double arm_m = std::hypot(4.25, 3.5);
    const double lean_rad = radians(balance_deg - 20);
    const double lift_j = kLandingMass_kg * scenario.world.gravity_mps2 * arm_m * (1 - std::cos(lean_rad));
    const double inertia_kgm2 = scenario.inertia_kgm2(0.04 * 8173).z + kLandingMass_kg * square(arm_m);
    const auto swing = [&](double share) {
        const double rate_radps = share * std::sqrt(2 * lift_j / inertia_kgm2);
        return Drop{-rate_radps * arm_m * std::sin(lean_rad),
                    -rate_radps * arm_m * std::cos(lean_rad),
                    20,
                    0,
                    2,
                    degrees(rate_radps)};
    };
    CHECK(stands(swing(0.99)));
    CHECK_FALSE(stands(swing(1.01)));
}

TEST_CASE("the ground never gives a lander energy", "[sim]") {
    Random random(18);
    for (int i = 0; i < cases(200, 10); ++i) {
        const Drop drop{random.uniform(0, 5),    random.uniform(-5, 5), random.uniform(-40, 40),
                        random.uniform(-15, 15), random.uniform(0, 2),  random.uniform(-20, 20)};
        const Scenario scenario = drop_scenario(drop);
        State state = first_touch(scenario, drop);
        double most_rise_j = 0;
        while (!has_ended(state) && state.time_s < 10) {
            const double before_j = mechanical_energy_j(scenario, state);
            state = step(scenario, state, {});
            most_rise_j = std::max(most_rise_j, mechanical_energy_j(scenario, state) - before_j);
        }
        CAPTURE(i);
        CHECK(most_rise_j < 1e-6);
    }
}

TEST_CASE("a lander at rest on a slope does not creep in an hour", "[sim]") {
    const Drop drop{.down_mps = 1.5, .slope_deg = 12};
    const Scenario scenario = drop_scenario(drop);
    const State rested = after_drop(drop);
    REQUIRE(rested.contact == Contact::Foot);
    State state = rested;
    // Each call is one whole step of the physics, since it stops as soon as the lander is at rest.
    for (int i = 0; i < cases(3'600'000, 10'000); ++i) {
        state.contact = Contact::None;
        settle(scenario, state, 0.001);
    }
    CHECK(glm::distance(state.position_m, rested.position_m) < 1e-6);
    CHECK(state.gear.stroke_m == rested.gear.stroke_m);
}

TEST_CASE("Apollo's gear survives the corners of its published envelope", "[sim]") {
    const glm::dvec2 speed_mps = GENERATE(glm::dvec2(3.05, 0), glm::dvec2(2.13, 1.22), glm::dvec2(2.13, -1.22));
    const double angle_deg = GENERATE(-6.0, 0.0, 6.0);
    const double slope_deg = GENERATE(0.0, 6.0, 12.0);
    const double friction = GENERATE(0.4, 1.0);
    const double rate_dps = GENERATE(-2.0, 2.0);
    CAPTURE(speed_mps.x, speed_mps.y, angle_deg, slope_deg, friction, rate_dps);
    CHECK(stands({speed_mps.x, speed_mps.y, angle_deg, slope_deg, friction, rate_dps}));
}

TEST_CASE("on legs any ground will do, and a pad multiplies the score", "[sim]") {
    const auto summary_of = [](const std::string& model, const std::string& x_m) {
        return Flight(
                   shipped("low-gate", {"contact.model=" + model, "start.x_m=" + x_m, "start.altitude_m=0.3",
                                        "start.vx_mps=0", "start.vy_mps=-0.5", "start.angle_deg=0", "pilot.name=none"}))
            .fly_to_end();
    };
    CHECK(summary_of("classic", "10400").outcome == Outcome::Crashed);
    const Summary off_pad = summary_of("legs", "10400");
    CHECK(off_pad.succeeded());
    CHECK(off_pad.multiplier == 1);
    CHECK(summary_of("legs", "10000").multiplier == 2);
}

TEST_CASE("what follows a classic crash is a topple or a skid, by the same physics", "[sim]") {
    const Drop drop{.down_mps = 1, .right_mps = GENERATE(1.0, 9.0), .friction = 2};
    const Scenario scenario = drop_scenario(drop, {"contact.model=classic"});
    const State last = aftermath_of(scenario, first_touch(scenario, drop), false, 0.02).back();
    CHECK(last.velocity_mps == glm::dvec2(0));
    CHECK((tilt_rad(last.attitude) > 1) == (drop.right_mps > 5));
}
