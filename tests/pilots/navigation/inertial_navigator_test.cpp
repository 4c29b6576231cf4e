#include "lander/pilots/inertial_navigator.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

#include "lander/flight/flight.hpp"
#include "lander/io/dispersions.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// The navigator's estimate, less the truth.
glm::dvec2 drift_m(std::vector<std::string> assignments, const std::string& pilot, double duration_s) {
    assignments.insert(assignments.end(),
                       {"sensors.model=inertial", "sensors.radar=false", "pilot.name=" + pilot,
                        "vehicle.unlimited_fuel=true", "limits.time_s=" + std::to_string(duration_s)});
    Flight flight(in_space(assignments));
    flight.fly_to_end();
    return {flight.believed_state().downrange_m - flight.state().downrange_m,
            flight.believed_state().position_m.y - flight.state().position_m.y};
}

InertialReading first_reading(const Scenario& scenario) {
    return InertialSensors().read(scenario, initial_state(scenario));
}

/// eᵀ·P⁻¹·e over x, y, vx, vy and the angle, by Gaussian elimination.
double normalised_error(const Flight& flight) {
    constexpr std::array<std::size_t, 5> kPlaces{0, 1, 2, 3, 6};
    const State& truth = flight.state();
    const State seen = flight.believed_state();
    const glm::dquat turn = seen.attitude * glm::conjugate(truth.attitude);
    std::array error{flight.scenario().terrain->offset_m(truth.position_m.x, seen.position_m.x),
                     seen.position_m.y - truth.position_m.y, seen.velocity_mps.x - truth.velocity_mps.x,
                     seen.velocity_mps.y - truth.velocity_mps.y, 2 * turn.z * turn.w};
    auto p = flight.inertial_navigator()->covariance();
    double sum = 0;
    for (std::size_t i = 0; i < kPlaces.size(); ++i) {
        const InertialNavigator::Vector pivot = p[kPlaces[i]];
        sum += square(error[i]) / pivot[kPlaces[i]];
        for (std::size_t k = i + 1; k < kPlaces.size(); ++k) {
            const double share = pivot[kPlaces[k]] / pivot[kPlaces[i]];
            error[k] -= share * error[i];
            for (const std::size_t column : kPlaces) p[kPlaces[k]][column] -= share * pivot[column];
        }
    }
    return sum;
}

}  // namespace

TEST_CASE("with no radar, a bias makes the position drift by ½·bias·t²", "[pilots]") {
    const glm::dvec2 off_m = drift_m({"errors.accel_bias_mps2=[0.01, -0.004, 0]"}, "none", 100);
    CHECK(off_m.x == Approx(0.5 * 0.01 * 1e4).epsilon(0.001));
    CHECK(off_m.y == Approx(-0.5 * 0.004 * 1e4).epsilon(0.001));
    CHECK(glm::length(drift_m({}, "none", 100)) < 1e-6);
}

TEST_CASE("in a steady descent, a gyro's bias makes it drift by g·bias·t³/6", "[pilots]") {
    const double gravity_mps2 = in_space().world.gravity_mps2;
    CHECK(drift_m({"errors.gyro_bias_dps=[0, 0, 0.01]", "start.vy_mps=-2"}, "hold", 100).x ==
          Approx(-gravity_mps2 * radians(0.01) * 1e6 / 6).epsilon(0.01));
}

TEST_CASE("the radar measures along its beam to the terrain, and loses lock with height, tilt and an outage",
          "[pilots]") {
    const auto range_m = [](std::vector<std::string> assignments) {
        assignments.insert(assignments.begin(),
                           {"sensors.model=inertial", "world.terrain=flat", "start.x_m=100", "start.y_m=100"});
        // Level up to x = 150, and then rising at 45°.
        return first_reading(on_terrain(scenario_of(assignments), "0 0 1\n150 0\n350 200\n")).radar_range_m;
    };
    CHECK(range_m({}) == Approx(100));
    CHECK(range_m({"start.angle_deg=-30"}) == Approx(100 / std::cos(radians(30))));
    CHECK(range_m({"start.pitch_deg=60"}) == Approx(200));
    CHECK(range_m({"start.angle_deg=45"}) == Approx(75 * std::sqrt(2)));
    CHECK(range_m({"errors.radar_scale=1.02"}) == Approx(102));
    CHECK(range_m({"start.angle_deg=76"}) == 0);
    CHECK(range_m({"start.y_m=12001"}) == 0);
    CHECK(range_m({"faults.radar_out_for_s=1"}) == 0);
    const glm::dvec3 velocity_mps =
        first_reading(scenario_of({"sensors.model=inertial", "start.vx_mps=10", "start.angle_deg=30"}))
            .radar_velocity_mps;
    CHECK(glm::length(velocity_mps - glm::dvec3(10 * std::cos(radians(30)), -5, 0)) < 1e-9);
}

TEST_CASE("the radar takes out a starting error", "[pilots]") {
    Flight flight(shipped("inertial", {"errors.start_y_m=8", "errors.start_vx_mps=0.8"}));
    CHECK(flight.believed_state().position_m.y - flight.state().position_m.y > 1);
    CHECK(flight.fly_to_end().outcome == Outcome::Landed);
    CHECK_THAT(flight.believed_state().position_m.y, within(0.3, flight.state().position_m.y));
    CHECK_THAT(flight.believed_state().velocity_mps.x, within(0.15, flight.state().velocity_mps.x));
}

TEST_CASE("the filter is honest: its normalised error stays within the chi-squared bounds", "[sweep]") {
    constexpr int kRuns = cases(1000, 30);
    constexpr std::array kTicks{0, 100, 300, 600, 1000, 1400};
    const Settings settings = read_settings(find_file(kScenarios, "inertial", {}, "test"));
    std::array<double, kTicks.size() + 1> sums{};
    int landed = 0;
    for (int run = 0; run < kRuns; ++run) {
        Flight flight(load_scenario(settings_for_run(settings, run)));
        for (std::size_t i = 0; i < kTicks.size(); ++i) {
            while (flight.state().tick < kTicks[i] && !flight.ended()) flight.tick();
            sums[i] += normalised_error(flight);
        }
        landed += flight.fly_to_end().outcome == Outcome::Landed ? 1 : 0;
        sums.back() += normalised_error(flight);
    }
    // A sum has 5 degrees of freedom a run. The cube root of chi-squared over its degrees is normal even for few runs
    // (Wilson and Hilferty, 1931). Seven sums each have 99.3%, which is 95% for all.
    constexpr double kDegrees = 5.0 * kRuns;
    constexpr double kVariance = 2 / (9 * kDegrees);
    for (const double sum : sums)
        CHECK_THAT(std::cbrt(sum / kDegrees), within(2.7 * std::sqrt(kVariance), 1 - kVariance));
    CHECK(landed >= kRuns - 1);
}
