#include "lander/analysis/linear_loop.hpp"

#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("the loop's poles are those of a second-order system", "[analysis]") {
    // ω = 2 rad/s, with damping ratios of 0.6 and 1.25.
    const auto [slow, fast] = LinearLoop{400, 240, 100}.poles();
    CHECK(std::abs(slow - std::complex(-1.2, 1.6)) < 1e-12);
    CHECK(std::abs(fast - std::complex(-1.2, -1.6)) < 1e-12);
    const auto [near, far] = LinearLoop{400, 400, 100, 1}.poles();
    CHECK(std::abs(near + 1.0) + std::abs(far + 4.0) < 1e-12);
}

TEST_CASE("the margins match their closed forms", "[analysis]") {
    const double ratio = GENERATE(0.2, 0.9, 2.0);
    const double step_s = GENERATE(0.001, 0.01);
    constexpr double kFrequency_radps = 3;
    const LinearLoop loop{50 * square(kFrequency_radps), 100 * ratio * kFrequency_radps, 50, 0, step_s};
    const Margins margins = loop.margins();
    // PD control of a double integrator, less the phase of a delay of half a tick.
    const double crossover = std::sqrt(2 * square(ratio) + std::sqrt(4 * square(square(ratio)) + 1));
    CHECK(margins.crossover_radps.value() == Approx(crossover * kFrequency_radps).epsilon(1e-3));
    CHECK_THAT(margins.phase_deg.value(),
               within(0.01, degrees(std::atan(2 * ratio * crossover) - crossover * kFrequency_radps * step_s / 2)));
    // A tick multiplies the rate by 1 − Kd·step/I, which must stay over −1.
    CHECK(margins.gain_db.value() == Approx(20 * std::log10(2 * 50 / (loop.kd * step_s))));
    CHECK(margins.gain_at_radps.value() == Approx(kPi / step_s));
}

TEST_CASE("the real tick goes unstable where the gain margin says", "[analysis]") {
    // In the second, damping steadies a loop that has no Kd, and it rings far under the Nyquist frequency.
    using Assignments = std::vector<std::string>;
    Assignments settings = GENERATE(Assignments{}, Assignments{"attitude.kd=0", "attitude.damping_ps=2"});
    settings.insert(settings.end(), {"vehicle.unlimited_fuel=true", "world.gravity_mps2=0", "start.angle_deg=1e-6"});
    Scenario scenario = in_space(settings);
    const PdGains given = scenario.attitude.gains;
    const double most = std::pow(10, linear_loop(scenario, given, 2).margins().gain_db.value() / 20);
    for (const double share : {0.9, 1.1}) {
        scenario.attitude.gains.kp = share * most * given.kp;
        scenario.attitude.gains.kd = share * most * given.kd;
        const State end = fly(scenario, {}, 120);
        const bool has_died_away = std::abs(end.body_rate_radps.z) + tilt_rad(end.attitude) < radians(1e-6);
        CAPTURE(settings, share);
        CHECK(has_died_away == (share < 1));
        CHECK(linear_loop(scenario, scenario.attitude.gains, 2).is_stable() == (share < 1));
    }
}

TEST_CASE("a loop with no gains, or no damping at all, has no gain margin", "[analysis]") {
    const Margins idle = LinearLoop{0, 0, 100}.margins();
    CHECK_FALSE((idle.crossover_radps || idle.phase_deg || idle.gain_db));
    const Margins ringing = LinearLoop{400, 0, 100}.margins();
    CHECK_THAT(ringing.phase_deg.value(), within(1e-3, -degrees(2 * 0.005)));
    CHECK_FALSE(ringing.gain_db);
}

TEST_CASE("with Ki the loop has a third pole, and goes unstable where Routh's test says", "[analysis]") {
    // (s + 1)(s² + 4·s + 13), and (s + 1)(s + 2)(s + 3).
    const LinearLoop ringing{17, 5, 1, 0, 1e-5, 13};
    CHECK(ringing.integral_pole().value() == Approx(-1));
    CHECK(std::abs(ringing.poles()[0] - std::complex(-2.0, 3.0)) < 1e-9);
    const LinearLoop damped{11, 6, 1, 0, 1e-5, 6};
    CHECK(std::abs(damped.integral_pole().value() + 1) + std::abs(damped.poles()[0] + 2.0) +
              std::abs(damped.poles()[1] + 3.0) <
          1e-9);
    CHECK(std::abs(damped.response(2) - std::complex(6.0 - 24, 22.0) / std::complex(0.0, -8.0)) < 1e-3);
    // The limit is Ki = Kp·Kd/I.
    CHECK(LinearLoop{11, 6, 1, 0, 1e-5, 65}.margins().gain_db.value() == Approx(20 * std::log10(2 / 6e-5)));
    CHECK_FALSE(LinearLoop{11, 6, 1, 0, 1e-5, 67}.is_stable());
}
