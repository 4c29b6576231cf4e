// A landing problem as a function of a few dozen numbers: its fuel and its constraints, with their gradients. All are
// scaled by the engine's acceleration and the flight's duration, so that one set of tolerances suits any lander.
#pragma once

#include <array>

#include "lander/pilots/planner/problem.hpp"
#include "lander/pilots/planner/quadratic_program.hpp"

namespace lander::planner {

enum class Rule : std::size_t { Arrival, Turning, Clearance };
inline constexpr std::size_t kRuleCount = 3;

struct Evaluation {
    double cost = 0;
    double fuel_kg = 0;
    std::vector<double> slacks;                   ///< Of each constraint; negative where it is broken.
    std::array<double, kRuleCount> violations{};  ///< The worst of each rule.
    Trajectory trajectory;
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

    void evaluate(const Row& values, Evaluation& result) const;

    /// Fills in the program for a step from an evaluated point: gradient, rows, offsets, a Hessian made firmer by
    /// `damping`, and bounds that keep the step where the linear model holds.
    void linearise(const Row& values, const Evaluation& at, double damping, QuadraticProgram& program);

private:
    struct LegLayout {
        std::size_t arc = 0;    ///< The variable of its arc's duration.
        double seconds = 0;     ///< For each unit of that variable.
        std::size_t level = 0;  ///< The variable of its throttle; 0 for a coast, which has none.
        double clearance_weight = 1;
    };
    /// The gradients of a knot.
    struct KnotRows {
        Row x, y, vx, vy, mass, angle, rate;
    };
    /// The point of half a leg that is lowest over the floor.
    struct LowPoint {
        double slack_m = 0;
        double share = 0;
        double slope = 0;
        double m_per_rad = 0;  ///< How much more clearance a tilt needs there.
    };
    struct Need {
        double height_m = 0;
        double m_per_rad = 0;
    };

    LowPoint low_point(const Trajectory& path, std::size_t leg, double from_share, double elapsed_s,
                       double total_s) const;
    Need needed_clearance(double elapsed_s, double total_s, double angle_rad) const;
    void differentiate_knots(const Row& values, const Trajectory& path);
    void linearise_cost(const Row& values, const Trajectory& path, double damping, QuadraticProgram& program) const;
    void linearise_constraints(const Trajectory& path, QuadraticProgram& program) const;
    Row control_row(std::size_t leg) const;
    Row throttle_row(const Row& values, std::size_t leg) const;

    const Problem& problem_;
    const Trajectory& layout_;
    std::vector<LegLayout> legs_;
    std::size_t size_ = 0;
    std::size_t first_arc_ = 0;
    std::size_t first_level_ = 0;
    std::size_t boost_ = 0;
    Row first_{};
    Row lower_{};
    Row upper_{};
    Row easing_costs_{};

    double time_s_ = 0;
    double speed_mps_ = 0;
    double length_m_ = 0;
    double fuel_kg_ = 0;
    double start_deficit_m_ = 0;
    std::vector<KnotRows> knots_;
};

}  // namespace lander::planner
