#include "lander/pilots/planner/transcription.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/planner/first_guess.hpp"
#include "lander/pilots/planner/optimiser.hpp"
#include "lander/sim/tick.hpp"
#include "pilots/planner/clearance.hpp"
#include "pilots/planner/transcription_terms.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::planner;
using namespace lander::test;

namespace {

/// Half a leg, which has one clearance row.
struct HalfOfLeg {
    std::size_t leg = 0;
    double from_share = 0;
};

/// A plan's gradients, and the plans that lie a small step to each side of it in each variable.
class GradientProbe {
public:
    GradientProbe(const Problem& problem, const Trajectory& layout) : problem_(problem), task_(problem, layout) {
        REQUIRE(task_.is_usable());
        task_.evaluate(task_.first_values(), at_);
        task_.linearise(task_.first_values(), at_, 1, program_);
        for (std::size_t i = 0; i < task_.size(); ++i) {
            for (const double step : {-kStep, kStep}) {
                Row values = task_.first_values();
                values[i] += step;
                task_.evaluate(values, sides_.emplace_back());
            }
        }
    }

    void check_cost_arrival_and_turning() const {
        require_same(program_.gradient, differences([](const Evaluation& at) { return at.cost; }));
        for (std::size_t row = 0; task_.rule_of(row) != Rule::Clearance; ++row) {
            CAPTURE(row);
            require_same(program_.rows[row], differences_of_slack(row));
        }
    }

    /// Returns the low points of the rows that bind.
    std::vector<LowPoint> check_clearance() const {
        std::vector<LowPoint> binding;
        const std::size_t first = first_clearance_row(at_.trajectory.legs.size());
        for (std::size_t row = first; row < at_.slacks.size(); ++row) {
            CAPTURE(row);
            const HalfOfLeg half{(row - first) / 2, kHalfLegStarts.at((row - first) % 2)};
            const LowPoint low = low_point(at_, half);
            if (low.slack_m == task_.length_scale_m()) {
                require_same(program_.rows[row], differences_of_slack(row));
                continue;
            }
            check_clearance_row(row, half, low);
            if (is_binding(low)) binding.push_back(low);
        }
        return binding;
    }

private:
    static constexpr double kStep = 1e-6;

    static bool is_binding(const LowPoint& low) { return std::abs(low.slack_m) < 0.01; }

    /// A row leaves out two terms, as linearisation.cpp describes: the headroom's change with time, and the low point's
    /// shift. So it must match a slack in which both are held still. With the time set free, that slack must match the
    /// true one wherever the low point does not shift, which shows that nothing else is missing.
    void check_clearance_row(std::size_t row, const HalfOfLeg& half, const LowPoint& low) const {
        const double scale = at_.slacks[row] / low.slack_m;
        const Row with_time_held =
            differences([&](const Evaluation& at) { return scale * held_slack_m(at, at_, half.leg, low); });
        require_same(program_.rows[row], with_time_held);

        const Row with_time_free =
            differences([&](const Evaluation& at) { return scale * held_slack_m(at, at, half.leg, low); });
        double shift = 0;
        for (const Evaluation& side : sides_) {
            const LowPoint moved = low_point(side, half);
            shift = std::max({shift, std::abs(moved.share - low.share), std::abs(moved.slope - low.slope)});
        }
        // A greater shift is a jump to another low point, where the slack has a corner and no gradient.
        constexpr double kSmoothShift = 0.01;
        // What the shift adds is largest over the cliff's edge, at 7% of the row.
        constexpr double kMostLeftOut = 0.1;
        if (shift == 0) {
            require_same(with_time_free, differences_of_slack(row));
        } else if (shift < kSmoothShift && is_binding(low)) {
            CHECK(relative_gap(with_time_free, differences_of_slack(row)) < kMostLeftOut);
        }
    }

    static double leg_start_s(const Trajectory& path, std::size_t leg) {
        double sum_s = 0;
        for (std::size_t k = 0; k < leg; ++k) sum_s += path.legs[k].duration_s;
        return sum_s;
    }

    LowPoint low_point(const Evaluation& at, const HalfOfLeg& half) const {
        return Clearance(problem_, at.trajectory, task_.length_scale_m())
            .low_point(half.leg, leg_start_s(at.trajectory, half.leg), half.from_share);
    }

    /// The slack of `at`, less a constant, at a low point that keeps its share and its slope. The headroom takes its
    /// times from `clock`.
    double held_slack_m(const Evaluation& at, const Evaluation& clock, std::size_t leg, const LowPoint& low) const {
        const Trajectory& path = at.trajectory;
        const glm::dvec2 position_m =
            Hermite(low.share, path.legs[leg].duration_s).between(path.knots[leg], path.knots[leg + 1]);
        const double elapsed_s = leg_start_s(clock.trajectory, leg) + low.share * clock.trajectory.legs[leg].duration_s;
        const Headroom headroom = Clearance(problem_, clock.trajectory, task_.length_scale_m())
                                      .headroom(elapsed_s, path.point_in(leg, low.share).angle_rad);
        return position_m.y - low.slope * position_m.x - headroom.height_m;
    }

    Row differences(const std::function<double(const Evaluation&)>& quantity) const {
        Row row{};
        for (std::size_t i = 0; i < task_.size(); ++i)
            row[i] = (quantity(sides_[2 * i + 1]) - quantity(sides_[2 * i])) / (2 * kStep);
        return row;
    }

    Row differences_of_slack(std::size_t row) const {
        return differences([&](const Evaluation& at) { return at.slacks[row]; });
    }

    void require_same(const Row& found, const Row& expected) const {
        for (std::size_t variable = 0; variable < task_.size(); ++variable) {
            CAPTURE(variable);
            REQUIRE(found[variable] == Approx(expected[variable]).margin(1e-7));
        }
    }

    double relative_gap(Row found, const Row& expected) const {
        add_scaled(found, -1, expected, task_.size());
        return std::sqrt(dot(found, found, task_.size()) / dot(expected, expected, task_.size()));
    }

    const Problem& problem_;
    Transcription task_;
    Evaluation at_;
    QuadraticProgram program_;
    std::vector<Evaluation> sides_;
};

/// Checks every gradient at the scenario's finished plan, and returns the low points at which its clearance binds.
std::vector<LowPoint> check_gradients_of_plan(const Scenario& scenario) {
    const LandingPlan plan = first_plan(scenario, scenario.pilot.pad).plan.value();
    const GradientProbe probe(plan.problem, plan.path);
    probe.check_cost_arrival_and_turning();
    return probe.check_clearance();
}

Scenario flying_over(const std::string& terrain, std::vector<std::string> settings) {
    settings.emplace_back("world.terrain=flat");
    return on_terrain(scenario_of(settings), terrain);
}

}  // namespace

TEST_CASE("The planner's gradients agree with finite differences at a first guess", "[pilots]") {
    Scenario scenario = shipped("t1", {"start.angle_deg=20", "start.roll_rate_dps=4"});
    scenario.world.radius_m = GENERATE(0.0, 5000.0);
    scenario.attitude.model = GENERATE(AttitudeModel::Rcs, AttitudeModel::Ideal);
    scenario.vehicle.throttle_lag_s = GENERATE(0.0, 0.1, 2.0);
    Problem problem(scenario, initial_state(scenario), {0.03, 0.5});
    problem.aim_at(scenario, first_plan(shipped("t1"), std::nullopt).plan.value().problem.goal);
    const Trajectory guess = first_guess(problem, 33);
    const GradientProbe probe(problem, guess);
    probe.check_cost_arrival_and_turning();
    probe.check_clearance();
}

TEST_CASE("The planner's gradients agree with finite differences where its clearance binds", "[pilots]") {
    SECTION("Up a hillside") {
        const std::vector<LowPoint> binding = check_gradients_of_plan(flying_over(
            "width 4000\n0 0\n200 0\n1000 240 1\n1040 240\n", {"start.x_m=200", "start.y_m=50", "start.vx_mps=50"}));
        CHECK(std::ranges::any_of(binding, [](const LowPoint& low) { return low.slope > 0.2; }));
    }
    SECTION("Over the edge of a cliff") {
        const std::vector<LowPoint> binding =
            check_gradients_of_plan(flying_over("width 1000\n0 300\n492 300\n492 0 2\n507 0\n900 20\n",
                                                {"start.x_m=200", "start.y_m=450", "start.vx_mps=15"}));
        CHECK(std::ranges::any_of(binding, [](const LowPoint& low) { return low.slope < -1; }));
    }
    SECTION("Tilted, after a start that is too low") {
        const std::vector<LowPoint> binding = check_gradients_of_plan(flying_over(
            "width 4000\n0 0\n550 0 1\n650 0\n", {"start.altitude_m=2", "start.vx_mps=20", "start.angle_deg=10"}));
        CHECK(std::ranges::any_of(binding, [](const LowPoint& low) { return low.m_per_rad > 0.2; }));
    }
    SECTION("Tilted the other way, just before touchdown") {
        const std::vector<LowPoint> binding = check_gradients_of_plan(shipped("mars-divert"));
        CHECK(std::ranges::any_of(binding, [](const LowPoint& low) { return low.m_per_rad < -0.5; }));
    }
    SECTION("On a round world") {
        CHECK_FALSE(check_gradients_of_plan(shipped("small-moon", {"start.altitude_m=30", "start.vx_mps=30"})).empty());
    }
}

TEST_CASE("The planner's gradients agree with finite differences for a vertical descent with a lag", "[pilots]") {
    check_gradients_of_plan(shipped("t1", {"pilot.vertical_from_m=40", "vehicle.throttle_lag_s=1"}));
}

TEST_CASE("A guess with too few legs or too many does not arrive", "[pilots]") {
    const LandingPlan plan = first_plan(shipped("t1"), std::nullopt).plan.value();
    Trajectory guess = plan.path;
    guess.legs.assign(GENERATE(0U, 3U, 100U), Leg{1, 0.9, 0, true});
    CHECK_FALSE(Transcription(plan.problem, guess).is_usable());
    CHECK_FALSE(optimise(plan.problem, guess, {10, 1e-3, 30}).arrives);
}
