#include "lander/pilots/planner/quadratic_program.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/random.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::planner;
using namespace lander::test;

TEST_CASE("The quadratic program solves Hock and Schittkowski's problem 35", "[pilots]") {
    QuadraticProgram program{3,  {{4, 2, 2}, {2, 4, 0}, {2, 0, 2}}, {-8, -6, -4}, {}, {1e9, 1e9, 1e9}, {{-1, -1, -2}},
                             {3}};
    ActiveSetSolver solver;
    REQUIRE(solver.solve(program));
    CHECK(solver.solution()[0] == Approx(4.0 / 3));
    CHECK(solver.solution()[1] == Approx(7.0 / 9));
    CHECK(solver.solution()[2] == Approx(4.0 / 9));

    const Row change = solver.correction(std::vector{0.25});
    CHECK(dot(program.rows[0], change, 3) == Approx(0.25));

    program.rows.push_back({1, 1, 2});
    program.offsets.push_back(-4);
    CHECK_FALSE(solver.solve(program));
}

TEST_CASE("No feasible point beats a quadratic program's solution", "[pilots]") {
    Random random(7);
    for (int trial = 0; trial < cases(100, 10); ++trial) {
        constexpr std::size_t kSize = 6;
        QuadraticProgram program{kSize, std::vector<Row>(kSize), {}, {}, {}, std::vector<Row>(10), {}};
        for (std::size_t i = 0; i < kSize; ++i) {
            program.hessian[i][i] = random.uniform(0.1, 2);
            program.gradient[i] = random.uniform(-3, 3);
            program.lower[i] = -1;
            program.upper[i] = 1;
            for (Row& row : program.rows) row[i] = random.uniform(-1, 1);
        }
        program.offsets.assign(10, 0.5);
        const auto cost = [&](const Row& x) {
            double sum = 0;
            for (std::size_t i = 0; i < kSize; ++i)
                sum += x[i] * (program.gradient[i] + program.hessian[i][i] * x[i] / 2);
            return sum;
        };
        const auto is_feasible = [&](const Row& x) {
            return std::ranges::all_of(program.rows,
                                       [&](const Row& row) { return dot(row, x, kSize) >= -0.5 - 1e-9; }) &&
                   std::ranges::all_of(x, [](double value) { return std::abs(value) <= 1 + 1e-9; });
        };
        ActiveSetSolver solver;
        REQUIRE(solver.solve(program));
        REQUIRE(is_feasible(solver.solution()));
        double best_nearby = cost(solver.solution());
        for (int probe = 0; probe < 200; ++probe) {
            Row x = solver.solution();
            for (std::size_t i = 0; i < kSize; ++i) x[i] = 0.99 * x[i] + random.uniform(-0.01, 0.01);
            if (is_feasible(x)) best_nearby = std::min(best_nearby, cost(x));
        }
        REQUIRE(best_nearby == cost(solver.solution()));
    }
}
