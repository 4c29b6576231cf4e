#include "lander/pilots/nelder_mead.hpp"

#include <cmath>

#include "lander/sim/math.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("the search solves Nelder and Mead's own test problems", "[pilots]") {
    const auto rosenbrock = [](const SearchPoint& p) { return 100 * square(p[1] - p[0] * p[0]) + square(1 - p[0]); };
    const SearchResult valley = nelder_mead(rosenbrock, {-1.2, 1}, {0.5, 0.5});
    CHECK(valley.converged);
    CHECK_THAT(valley.point[0], within(1e-7, 1));
    CHECK_THAT(valley.point[1], within(1e-7, 1));

    const auto powell = [](const SearchPoint& p) {
        return square(p[0] + 10 * p[1]) + 5 * square(p[2] - p[3]) + std::pow(p[1] - 2 * p[2], 4) +
               10 * std::pow(p[0] - p[3], 4);
    };
    CHECK(nelder_mead(powell, {3, -1, 0, 1}, {1, 1, 1, 1}).cost < 1e-20);
}

TEST_CASE("the search works in one dimension, on a kink, beside NaN", "[pilots]") {
    const auto cost = [](const SearchPoint& p) { return p[0] < 0 ? NAN : std::abs(p[0] - 0.3); };
    CHECK_THAT(nelder_mead(cost, {5}, {-4}).point[0], within(1e-8, 0.3));
}

TEST_CASE("the search stops at its limits", "[pilots]") {
    const auto slope = [](const SearchPoint& p) { return p[0]; };
    SearchLimits limits;
    limits.max_evaluations = 20;
    const SearchResult result = nelder_mead(slope, {0}, {1}, limits);
    CHECK_FALSE(result.converged);
    CHECK(result.evaluations <= 22);
    limits.good_enough_cost = -5;
    CHECK(nelder_mead(slope, {0}, {1}, limits).converged);
    CHECK_THROWS_AS(nelder_mead(slope, {0}, {}), std::invalid_argument);
}
