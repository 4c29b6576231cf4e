#include "learning/episode.hpp"

#include <set>

#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/replay.hpp"
#include "lander/sim/inertial_sensors.hpp"
#include "lander/sim/random.hpp"
#include "learning/observation.hpp"
#include "learning/rays.hpp"
#include "learning/side_picture.hpp"
#include "learning/tasks.hpp"

namespace lander::learning {
namespace {

std::map<std::string, double> named_observation(Episode& episode, Skill skill = Skill::Flying) {
    const std::vector<std::string> names = observation_names(skill);
    std::vector<float> figures(names.size());
    episode.observe(figures);
    std::map<std::string, double> named;
    for (std::size_t i = 0; i < names.size(); ++i) named[names[i]] = figures[i];
    return named;
}

double fly_as_expert(Episode& episode) {
    double earned = 0;
    while (!episode.is_over()) earned += episode.step(episode.expert_action(""));
    return earned;
}

/// As the manual gives it, for a lander over flat ground.
double documented_potential(const Scenario& scenario, const State& state) {
    const double height_m = altitude_m(scenario, state);
    const double closing_mps = std::copysign(std::sqrt(4 + std::abs(height_m)) - 2, -height_m);
    return -2 *
           std::log((1 + std::abs(height_m) / 10 + 10 * std::sin(tilt_rad(state.attitude) / 2)) *
                    (1 + std::abs(state.velocity_mps.x) / 2) * (1 + std::abs(state.velocity_mps.y - closing_mps) / 2));
}

TEST_CASE("An observation has the figures and the rays that geometry gives", "[learning]") {
    const Task task = task_of("learn-flat", {"start.altitude_m=45", "start.vx_mps=-6", "start.vy_mps=-2",
                                             "start.angle_deg=30", "start.fuel_fraction=0.5"});
    Episode episode(task, {}, false);
    const auto seen = named_observation(episode);
    CHECK(seen.at("dy_fine") == Approx(-45.0 / 55));
    CHECK(seen.at("dy") == Approx(-45.0 / 245));
    CHECK(seen.at("vx_fine") == Approx(-0.75));
    CHECK(seen.at("vy") == Approx(-2.0 / 22));
    CHECK(seen.at("angle_sin") == Approx(0.5));
    CHECK(seen.at("fuel") == 0.5);
    CHECK(seen.at("pad_room") == 1);
    CHECK(seen.at("ray_4") == Approx(std::sqrt(50.0 / 200)));
    CHECK(seen.at("ray_1") == Approx(std::sqrt(100.0 / 200)));
    CHECK(seen.at("ray_7") == Approx(std::sqrt(100.0 / 200)));
    CHECK(seen.at("ray_8") == 1);
}

TEST_CASE("The rays measure what the radar's beam would", "[learning]") {
    Random random(5);
    for (const char* name : {"learn-landing", "canyon", "mesa", "seam", "learn-flat", "low-gate", "small-moon"}) {
        const Task task = std::string(name) == "mesa" ? task_of("t1", {"world.terrain=mesa"}) : task_of(name);
        const Scenario& scenario = task.campaign.scenario;
        for (int i = 0; i < 300; ++i) {
            const double x_m = random.uniform(0, scenario.terrain->width_m());
            const glm::dvec2 from_m(x_m, scenario.terrain->height_m(x_m) + random.uniform(-5, i % 2 == 0 ? 30 : 300));
            const std::array<double, kRays> ranges_m = ray_ranges_m(scenario, from_m);
            for (std::size_t ray = 0; ray < kRays; ++ray) {
                const std::optional<double> beam_m = beam_range_m(scenario, from_m, ray_directions()[ray], kRayReach_m);
                REQUIRE(ranges_m[ray] == Approx(beam_m.value_or(kRayReach_m)).margin(1e-6));
            }
        }
    }
}

TEST_CASE("Whatever the path, the shaping adds up to the change in potential", "[learning]") {
    const Task task = task_of("learn-flat", {"vehicle.unlimited_fuel=true", "limits.time_s=30"});
    Random random(9);
    std::set<Outcome> outcomes;
    for (int run = 0; run < 20; ++run) {
        Episode episode(task, {3, run}, false);
        const Simulation& simulation = episode.flight().simulation();
        const double first = documented_potential(simulation.scenario(), simulation.state());
        double earned = 0;
        for (int step = 0; !episode.is_over(); ++step) {
            const std::array bobbing{step / 40 % 2 == 0 ? 0.04 * run : -1.0, random.uniform(-0.3, 0.3)};
            earned += episode.step(run == 0 ? episode.expert_action("") : bobbing);
        }
        const Summary& summary = episode.ending().summary;
        outcomes.insert(summary.outcome);
        const double spent_mps = summary.fuel_used_kg * 1700 / (35532 + simulation.state().fuel_kg);
        const double prize = summary.outcome == Outcome::Landed ? 10 : (summary.outcome == Outcome::Crashed ? -2 : 0);
        CHECK(earned ==
              Approx(documented_potential(simulation.scenario(), simulation.state()) - first - spent_mps / 20 + prize));
        CHECK(episode.ending().is_truncated() == (summary.time_s == 30));
    }
    CHECK(outcomes.size() == 3);
}

TEST_CASE("An episode starts as its run of the campaign does, and leaves a log that verifies", "[learning]") {
    for (const char* name : {"learn-landing", "inertial", "low-gate"}) {
        const Task task = task_of(name, {"world.seed=8"});
        Episode episode(task, {8, 2}, true);
        CHECK(episode.flight().simulation().state() == initial_state(scenario_for_run(task.campaign, 2)));
        fly_as_expert(episode);
        CHECK(episode.ending().summary.outcome == Outcome::Landed);
        const std::unique_ptr<Flight> again = episode.flight().again({std::nullopt, 20, true, {}});
        CHECK(to_json(again->fly_to_end()) == to_json(episode.ending().summary));
        CHECK(again->state() == episode.flight().simulation().state());
        CHECK(first_difference(stored(*again)) == std::nullopt);
    }
}

TEST_CASE("The experts succeed with either kind of action", "[learning]") {
    for (const bool is_discrete : {false, true}) {
        for (const auto& [name, skill] : {std::pair{"learn-landing", Skill::Flying},
                                          {"learn-flat", Skill::Flying},
                                          {"learn-attitude", Skill::Attitude}}) {
            const Task task = task_of(name, {}, skill, is_discrete);
            for (int run = 0; run < (skill == Skill::Flying ? 20 : 5); ++run) {
                Episode episode(task, {77, run}, false);
                CHECK(fly_as_expert(episode) > 10);
                CHECK(episode.ending().is_success);
            }
        }
    }
}

TEST_CASE("An expert can take a lander to orbit, or to a target", "[learning]") {
    for (const auto& [name, outcome] :
         {std::pair{"apollo11-ascent", Outcome::InOrbit}, {"rendezvous", Outcome::Docked}}) {
        // A tenth of a second of the ascent engine is twice the docking speed.
        const Task task = task_of(name, {outcome == Outcome::Docked ? "pilot.period_s=0.01" : "pilot.period_s=0.1"});
        Episode episode(task, {}, false);
        fly_as_expert(episode);
        CHECK(episode.ending().summary.outcome == outcome);
    }
}

TEST_CASE("Asking an expert changes nothing, and it mends what the learner has spoilt", "[learning]") {
    const Task task = task_of("learn-landing");
    Episode asking(task, {4, 0}, false);
    Episode silent = asking;
    for (int step = 0; step < 30; ++step) {
        const std::array wrong{0.6, 0.4};
        asking.expert_action("");
        CHECK(asking.step(wrong) == silent.step(wrong));
    }
    fly_as_expert(asking);
    CHECK(asking.ending().is_success);
    CHECK_THROWS_WITH(silent.expert_action("rendezvous"), Catch::Matchers::StartsWith("pilot: the experts here are"));
}

TEST_CASE("A thruster's choice spins the lander up at its torque over the inertia", "[learning]") {
    const Task task =
        task_of("learn-attitude", {"start.roll_rate_dps=0", "start.pitch_rate_dps=0", "start.yaw_rate_dps=0"},
                Skill::Attitude, true);
    const glm::dvec3 acceleration_radps2 = glm::dvec3(4, 3, 4) * 60000.0 / glm::dvec3(380000, 300000, 380000);
    for (int choice = 1; choice <= 6; ++choice) {
        Episode episode(task, {}, false);
        episode.step(std::array{static_cast<double>(choice)});
        const int axis = (choice - 1) / 2;
        CHECK(episode.flight().simulation().state().body_rate_radps[axis] ==
              Approx((choice % 2 == 1 ? 0.1 : -0.1) * acceleration_radps2[axis]).epsilon(1e-4));
    }
}

TEST_CASE("Draws that are no scenario are passed over, unless all are", "[learning]") {
    const Task some = task_of("learn-flat", {"dispersions.start.altitude_m={uniform=[-9,1]}"});
    CHECK(Episode(some, {1, 0}, false).draw().run > 0);
    const Task all = task_of("learn-flat", {"dispersions.start.altitude_m={uniform=[-9,-1]}"});
    CHECK_THROWS_AS(Episode(all, {1, 0}, false), InputError);
}

TEST_CASE("The picture has sky above, ground below, and a flame only under thrust", "[learning]") {
    const Task task = task_of("learn-flat", {"start.altitude_m=10"});
    Episode episode(task, {}, false);
    const auto flame_pixels = [&] {
        const std::vector<std::uint8_t> bytes = side_picture(episode, Skill::Flying);
        CHECK(bytes.front() < 20);
        CHECK(bytes.back() > 80);
        int count = 0;
        constexpr std::size_t kBelowFuelBar = std::size_t{3} * kPictureWidth_px * 30;
        for (std::size_t i = kBelowFuelBar; i < bytes.size(); i += 3)
            count += bytes[i] > 240 && bytes[i + 2] < 70 ? 1 : 0;
        return count;
    };
    CHECK(flame_pixels() == 0);
    episode.step(std::array{1.0, 0.0});
    CHECK(flame_pixels() > 20);
}

}  // namespace
}  // namespace lander::learning
