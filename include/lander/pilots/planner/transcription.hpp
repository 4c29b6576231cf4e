// A landing problem as a function of a few dozen numbers: its fuel and its constraints, with their gradients. All are
// scaled by the engine's acceleration and the flight's duration, so that one set of tolerances suits any lander.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <utility>

#include "lander/pilots/planner/problem.hpp"
#include "lander/pilots/planner/quadratic_program.hpp"

namespace lander::planner {

/// The point of half a leg that has the least height to spare.
struct LowPoint {
    double slack_m = 0;    ///< The height over the floor, less the headroom.
    double share = 0;      ///< How far through the leg it is.
    double slope = 0;      ///< Of the floor there.
    double m_per_rad = 0;  ///< The headroom's derivative by the lander's angle.
};

/// The kinds of constraint.
enum class Rule : std::size_t { Arrival, Turning, Clearance };
inline constexpr std::size_t kRuleCount = 3;

struct Evaluation {
    double cost = 0;  ///< What the search lowers: the fuel, scaled, with charges for boost and for easing off.
    double fuel_kg = 0;
    std::vector<double> slacks;                   ///< Of each constraint; negative where it is broken.
    std::array<double, kRuleCount> violations{};  ///< The worst of each rule.
    Trajectory trajectory;
    std::vector<LowPoint> low_points;  ///< One for each constraint on the clearance.
};

class Transcription {
public:
    /// The trajectory's legs give the layout and the first values. Both must outlive this.
    Transcription(const Problem& problem, const Trajectory& layout);

    /// False for a layout with too few legs or too many.
    bool is_usable() const;
    std::size_t size() const { return size_; }
    const Row& first_values() const { return first_; }
    const Row& lower() const { return lower_; }
    const Row& upper() const { return upper_; }
    Rule rule_of(std::size_t constraint) const;
    double length_scale_m() const { return length_m_; }
    /// Metres for each unit of a clearance's slack.
    double clearance_scale_m() const;

    /// Flies the plan that these values describe. Only for a usable layout, as is linearise.
    void evaluate(const Row& values, Evaluation& result) const;

    /// Fills in the program for a step from an evaluated point: gradient, rows, offsets, a Hessian made firmer by
    /// `damping`, and bounds that keep the step where the linear model holds.
    void linearise(const Row& values, const Evaluation& at, double damping, QuadraticProgram& program);

private:
    /// Which variables a leg depends on, besides its angle.
    struct LegLayout {
        std::size_t arc = 0;                  ///< The variable of its arc's duration.
        double seconds = 0;                   ///< Of this leg, for each unit of that variable.
        std::optional<std::size_t> throttle;  ///< The variable of its throttle. A coast has none.
        double clearance_weight = 1;
    };
    /// A gradient by few of the variables. One may come twice.
    template <std::size_t N>
    using Terms = std::array<std::pair<std::size_t, double>, N>;
    /// The gradients of a knot.
    struct KnotRows {
        Row x, y, vx, vy, mass, throttle;
        Terms<4> angle, rate;
    };

    /// Only an inner leg's angle is free, and its variable is `leg` − 1.
    bool is_inner(std::size_t leg) const { return leg > 0 && leg + 1 < gate_; }

    // Laying out the variables.
    std::size_t add_variable(double value, double low, double high);
    std::size_t add_throttle_variable(const Leg& leg, bool must_burn);
    void add_arc_variables();
    void add_throttle_for_each_leg();
    void add_throttle_for_each_burn();
    void weigh_last_moments();

    // The parts of evaluate.
    double throttle_before_boost(const Row& values, std::size_t leg) const;
    void set_legs(const Row& values, Trajectory& path) const;
    void evaluate_cost(const Row& values, Evaluation& result) const;
    void evaluate_arrival(const Trajectory& path, std::span<double> slacks) const;
    void evaluate_turning(const Trajectory& path, std::span<double> slacks) const;
    void evaluate_clearance(Evaluation& result, std::span<double> slacks) const;

    // The parts of linearise.
    Terms<1> control_row(std::size_t leg) const;
    Terms<2> throttle_row(const Row& values, std::size_t leg) const;
    void differentiate_turn(const Trajectory& path, std::size_t leg);
    void differentiate_motion(const Row& values, const Trajectory& path, std::size_t leg);
    void linearise_cost(const Row& values, const Trajectory& path, double damping, QuadraticProgram& program) const;
    void linearise_arrival(std::span<Row> rows) const;
    void linearise_turning(const Trajectory& path, std::span<Row> rows) const;
    void linearise_clearance(const Evaluation& at, std::span<Row> rows) const;
    void linearise_low_point(const Trajectory& path, std::size_t leg, const LowPoint& low, Row& row) const;
    void bound_step(const Row& values, double damping, QuadraticProgram& program) const;

    const Problem& problem_;
    const Trajectory& layout_;
    std::vector<LegLayout> legs_;
    std::size_t gate_;  ///< The knot at which a vertical descent begins; the last if there is none.
    std::size_t size_ = 0;
    std::size_t first_arc_ = 0;
    std::size_t first_throttle_ = 0;
    std::size_t boost_ = 0;
    Row first_{};
    Row lower_{};
    Row upper_{};
    Row easing_costs_{};  ///< For each unit that a throttle is under full.

    // The scales: the layout's duration t, and a·t, a·t² and the fuel of a burn that long at full thrust a.
    double time_s_ = 0;
    double speed_mps_ = 0;
    double length_m_ = 0;
    double fuel_kg_ = 0;

    std::vector<KnotRows> knots_;  ///< Kept between steps only to save allocating it.
};

}  // namespace lander::planner
