#include "lander/sim/math.hpp"

#include <cmath>

#include "lander/sim/random.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("the project's elementary functions agree with the C library's", "[sim]") {
    Random random(1);
    double worst = 0;
    for (int i = 0; i < 20000; ++i) {
        const double x = random.uniform(-50, 50);
        const double y = random.uniform(-50, 50) * std::pow(10, -random.below(8));
        worst = std::max({worst, std::abs(sin_cos(x).sin - std::sin(x)), std::abs(sin_cos(x).cos - std::cos(x)),
                          std::abs(arctan2(y, x) - std::atan2(y, x)), std::abs(arctan2(x, y) - std::atan2(x, y)),
                          std::abs(natural_log(std::abs(y)) - std::log(std::abs(y))) / 20,
                          std::abs(exponential(10 * x) / std::exp(10 * x) - 1)});
    }
    CHECK(worst < 1e-15);
    CHECK(arctan2(0, 0) == 0);
    CHECK(natural_log(1e-310) == Approx(std::log(1e-310)));
    CHECK((exponential(-1e300) == 0 && exponential(0) == 1 && std::isfinite(exponential(1e300))));
}

TEST_CASE("wrapping stays inside its range", "[sim]") {
    CHECK(wrap_positive(-1e-17, 1000) == 0);
    CHECK(wrap_positive(1000, 1000) == 0);
    CHECK(wrap_positive(-2250, 1000) == 750);
    CHECK(wrap_signed(900, 1000) == -100);
    CHECK_THAT(wrap_angle(radians(350)), within(1e-15, radians(-10)));
}

TEST_CASE("normal draws have the right mean, spread and tails", "[sim]") {
    Random random(7);
    constexpr int kDraws = 100000;
    double sum = 0;
    double squares = 0;
    double beyond_two_sigma = 0;
    for (int i = 0; i < kDraws; ++i) {
        const double draw = random.normal(3, 2) - 3;
        sum += draw;
        squares += draw * draw;
        beyond_two_sigma += std::abs(draw) > 4 ? 1 : 0;
    }
    CHECK_THAT(sum / kDraws, within(0.02, 0));
    CHECK_THAT(std::sqrt(squares / kDraws), within(0.02, 2));
    CHECK_THAT(beyond_two_sigma / kDraws, within(0.002, 0.0455));
}
