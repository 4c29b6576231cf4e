// The quadratic program for one step of the search: the gradients of what transcription.cpp evaluates, a model of the
// cost's curvature, and bounds on the step. A "row" is the gradient of one quantity by all of the variables.
#include <algorithm>
#include <cmath>

#include "lander/pilots/planner/transcription.hpp"
#include "pilots/planner/clearance.hpp"
#include "pilots/planner/transcription_terms.hpp"

namespace lander::planner {
namespace {

// A burn that points wrong by a small angle a loses 1 − cos a ≈ a²/2 of its impulse, so its cost has a curvature of
// about 1 in the angle. A little more errs towards short steps.
constexpr double kPointingCurvature = 1.2;
// Above this damping that curvature grows with the rest, or the angles of burns would hardly be damped at all.
constexpr double kPointingDampedAbove = 4;

// The cost is nearly linear in the throttles, the durations, the boost and the angles of coasts, but the solver needs
// a curvature in each. These are made up: more gives shorter and safer steps, and less gives faster progress. The first
// three are multiplied by the damping.
constexpr double kAngleCurvature = 0.02;
constexpr double kThrottleCurvature = 0.1;
constexpr double kDurationCurvature = 0.7;
constexpr double kBoostCurvature = 1;

// The longest steps, beyond which the gradients are a poor guide. They shrink once the damping passes the last number.
constexpr double kLongestAngleStep_rad = 0.6;  // the tangent to a cosine is out by up to 0.18 by then
constexpr double kLongestDurationStep = 0.25;  // of the flight
constexpr double kLongestThrottleStep = 1;     // its whole range
constexpr double kStepsShrinkAbove = 2;

Row unit_row(std::size_t variable, double value) {
    Row row{};
    row[variable] = value;
    return row;
}

}  // namespace

void Transcription::linearise(const Row& values, const Evaluation& at, double damping, QuadraticProgram& program) {
    const Trajectory& path = at.trajectory;
    knots_.assign(legs_.size() + 1, KnotRows{});
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        differentiate_turn(path, k);
        differentiate_motion(values, path, k);
    }

    program.size = size_;
    program.hessian.assign(size_, Row{});
    program.gradient = {};
    linearise_cost(values, path, damping, program);

    program.offsets = at.slacks;
    program.rows.assign(at.slacks.size(), Row{});
    const std::span<Row> rows = program.rows;
    linearise_arrival(rows);
    linearise_turning(path, rows.subspan(kArrivalRows));
    linearise_clearance(path, rows.subspan(first_clearance_row(legs_.size())));

    bound_step(values, damping, program);
}

Row Transcription::control_row(std::size_t leg) const {
    if (leg == 0) return unit_row(legs_[0].arc, problem_.start.rate_radps * legs_[0].seconds / 2);
    return is_inner(leg) ? unit_row(leg - 1, 1) : Row{};
}

Row Transcription::throttle_row(const Row& values, std::size_t leg) const {
    Row row = unit_row(boost_, throttle_before_boost(values, leg));
    if (const std::optional<std::size_t>& variable = legs_[leg].throttle) row[*variable] = 1 + values[boost_];
    return row;
}

/// The rows of the rate and the angle at a leg's end: rate = turn / span, and angle = control + rate · duration / 2.
void Transcription::differentiate_turn(const Trajectory& path, std::size_t leg) {
    const std::size_t next = next_leg(path, leg);
    const double span_s = ControlStep(path, leg).span_s;
    const double rate_radps = path.knots[leg + 1].rate_radps;
    const Row control = control_row(leg);
    KnotRows& after = knots_[leg + 1];

    add_scaled(after.rate, 1 / span_s, control_row(next), size_);
    add_scaled(after.rate, -1 / span_s, control, size_);
    for (const std::size_t i : {leg, next}) after.rate[legs_[i].arc] -= rate_radps / span_s * legs_[i].seconds / 2;

    after.angle = control;
    add_scaled(after.angle, path.legs[leg].duration_s / 2, after.rate, size_);
    after.angle[legs_[leg].arc] += rate_radps * legs_[leg].seconds / 2;
}

/// The rows of the mass, position and velocity at a leg's end. Dual numbers give the derivatives of the leg's end by
/// its ten inputs, and the chain rule joins those to the inputs' own rows.
void Transcription::differentiate_motion(const Row& values, const Trajectory& path, std::size_t leg) {
    const Leg& plan = path.legs[leg];
    const PathPoint& from = path.knots[leg];
    const KnotRows& before = knots_[leg];
    KnotRows& after = knots_[leg + 1];
    const Row control = control_row(leg);
    const Row throttle = throttle_row(values, leg);
    const Row duration = unit_row(legs_[leg].arc, legs_[leg].seconds);

    after.mass = before.mass;
    add_scaled(after.mass, -plan.duration_s * path.dynamics.mass_flow_kgps, throttle, size_);
    after.mass[legs_[leg].arc] -= plan.throttle * path.dynamics.mass_flow_kgps * legs_[leg].seconds;

    const std::array<const Row*, Dual::kInputs> inputs{&before.x,     &before.y, &before.vx,   &before.vy, &before.mass,
                                                       &before.angle, &control,  &after.angle, &throttle,  &duration};
    const Motion<Dual> end =
        fly_leg<Dual>(path.dynamics,
                      {Dual::input(from.position_m.x, 0), Dual::input(from.position_m.y, 1),
                       Dual::input(from.velocity_mps.x, 2), Dual::input(from.velocity_mps.y, 3)},
                      {Dual::input(from.mass_kg, 4), Dual::input(from.angle_rad, 5), Dual::input(plan.control_rad, 6),
                       Dual::input(path.knots[leg + 1].angle_rad, 7), Dual::input(plan.throttle, 8),
                       Dual::input(plan.duration_s, 9)});
    for (std::size_t i = 0; i < Dual::kInputs; ++i) {
        add_scaled(after.x, end.x_m.by[i], *inputs[i], size_);
        add_scaled(after.y, end.y_m.by[i], *inputs[i], size_);
        add_scaled(after.vx, end.vx_mps.by[i], *inputs[i], size_);
        add_scaled(after.vy, end.vy_mps.by[i], *inputs[i], size_);
    }
}

/// The gradient is exact. The Hessian is a model, which is always positive definite and costs almost nothing to make.
void Transcription::linearise_cost(const Row& values, const Trajectory& path, double damping,
                                   QuadraticProgram& program) const {
    // The fuel for a change `to` − `from` in an angle or a rate. Its curvature is that of the parabola about zero that
    // touches the soft size here. That lies above it everywhere, so a step does not overshoot the corner.
    const auto add_turning_fuel = [&](double kg_per_unit, double change, double softness, const Row& to,
                                      const Row& from) {
        if (kg_per_unit == 0) return;
        Row row = to;
        add_scaled(row, -1, from, size_);
        const double weight = kg_per_unit / fuel_kg_ / soft_size(change, softness);
        add_scaled(program.gradient, weight * change, row, size_);
        for (std::size_t i = 0; i < size_; ++i) add_scaled(program.hessian[i], weight * row[i], row, i + 1);
    };
    const auto add_curvature = [&](std::size_t variable, double curvature) {
        program.hessian[variable][variable] += curvature;
    };
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const Leg& leg = path.legs[k];
        const double share = leg.duration_s / time_s_;
        add_scaled(program.gradient, share, throttle_row(values, k), size_);
        program.gradient[legs_[k].arc] += leg.throttle * legs_[k].seconds / time_s_;
        add_turning_fuel(problem_.turning_kg_per_rad, ControlStep(path, k).turn_rad, kAngleSoftness_rad,
                         control_row(next_leg(path, k)), control_row(k));
        add_turning_fuel(problem_.turning_kg_per_radps, rate_change_radps(path, k), kRateSoftness_radps,
                         knots_[k + 1].rate, knots_[k].rate);

        const double pointing = kPointingCurvature * leg.throttle * std::max(1.0, damping / kPointingDampedAbove);
        if (is_inner(k)) add_curvature(k - 1, (pointing + kAngleCurvature * damping) * share);
        if (const std::optional<std::size_t>& variable = legs_[k].throttle)
            add_curvature(*variable, kThrottleCurvature * damping * share);
    }
    for (std::size_t i = first_arc_; i < first_throttle_; ++i) add_curvature(i, kDurationCurvature * damping);
    add_scaled(program.gradient, -1, easing_costs_, size_);
    program.gradient[boost_] += kBoostCost;
    add_curvature(boost_, kBoostCurvature);
}

void Transcription::linearise_arrival(std::span<Row> rows) const {
    auto row = rows.begin();
    const auto add_both_sides = [&](const Row& gradient, double scale) {
        for (const double sign : {1.0, -1.0}) add_scaled(*row++, sign / scale, gradient, size_);
    };
    const KnotRows& end = knots_.back();
    add_both_sides(end.x, length_m_);
    add_both_sides(end.y, length_m_);
    add_both_sides(end.vx, speed_mps_);
    add_both_sides(end.vy, speed_mps_);
}

void Transcription::linearise_turning(const Trajectory& path, std::span<Row> rows) const {
    const double most_radps = problem_.turn_rate_radps;
    const double most_radps2 = problem_.turn_acceleration_radps2;
    auto row = rows.begin();
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const std::size_t next = next_leg(path, k);
        for (const double weight : {kTurningWeight, -kTurningWeight}) {
            Row& rate = *row++;
            add_scaled(rate, -weight, control_row(next), size_);
            add_scaled(rate, weight, control_row(k), size_);
            for (const std::size_t i : {k, next})
                rate[legs_[i].arc] += kTurningWeight * most_radps * legs_[i].seconds / 2;

            Row& torque = *row++;
            if (std::isinf(most_radps2)) continue;
            add_scaled(torque, -weight / most_radps, knots_[k + 1].rate, size_);
            add_scaled(torque, weight / most_radps, knots_[k].rate, size_);
            torque[legs_[k].arc] += kTurningWeight * most_radps2 * legs_[k].seconds / most_radps;
        }
    }
}

/// A clearance's slack is y − floor(x) − headroom(time, angle) at its low point. Its row has the exact derivatives of
/// x, y and the angle there, and leaves out two terms:
///
/// - The headroom's change with the time, which is in the columns of the durations alone. It matters only where the
///   headroom tapers, just before touchdown or just after a low start.
/// - The low point's own shift along the leg, and with it the change of a corner's slope. A sample does not shift. At
///   an exact minimum the shift would change nothing, but a swoop or a corner is found roughly, and by height alone.
///   This is the larger term, and is greatest over a corner, where a long leg curves away from its chord.
///
/// So a step near the ground may be a little out. That can cost the search iterations, or stop it short of the optimum,
/// but it cannot pass a bad plan: each trial is judged by its true slacks.
void Transcription::linearise_clearance(const Trajectory& path, std::span<Row> rows) const {
    const double far_m = kAmpleSlack * length_m_;
    const Clearance clearance(problem_, path, far_m);
    auto row = rows.begin();
    double leg_start_s = 0;
    for (std::size_t k = 0; k + 1 < legs_.size(); ++k) {
        for (const double share : kHalfLegStarts) {
            const LowPoint low = clearance.low_point(k, leg_start_s, share);
            if (low.slack_m < far_m) linearise_low_point(path, k, low, *row);
            ++row;
        }
        leg_start_s += path.legs[k].duration_s;
    }
}

void Transcription::linearise_low_point(const Trajectory& path, std::size_t leg, const LowPoint& low, Row& row) const {
    const double scale = legs_[leg].clearance_weight / clearance_scale_m();
    const double duration_s = path.legs[leg].duration_s;
    const KnotRows& from = knots_[leg];
    const KnotRows& to = knots_[leg + 1];

    // The headroom, through the angle's Bézier curve.
    const double s = low.share;
    const double per_rad = -low.m_per_rad * scale;
    add_scaled(row, per_rad * square(1 - s), from.angle, size_);
    add_scaled(row, per_rad * 2 * s * (1 - s), control_row(leg), size_);
    add_scaled(row, per_rad * s * s, to.angle, size_);

    // The height over a floor of this slope, through the position's cubic.
    const Hermite cubic(s, duration_s);
    const auto add_height = [&](double weight, const Row& x, const Row& y) {
        add_scaled(row, weight * scale, y, size_);
        add_scaled(row, -weight * low.slope * scale, x, size_);
    };
    add_height(1 - cubic.to, from.x, from.y);
    add_height(cubic.to, to.x, to.y);
    add_height(cubic.from_rate, from.vx, from.vy);
    add_height(cubic.to_rate, to.vx, to.vy);

    // The cubic's weights of the velocities are themselves in proportion to the duration.
    const glm::dvec2 stretch_m =
        path.knots[leg].velocity_mps * cubic.from_rate + path.knots[leg + 1].velocity_mps * cubic.to_rate;
    row[legs_[leg].arc] += (stretch_m.y - low.slope * stretch_m.x) * scale * legs_[leg].seconds / duration_s;
}

void Transcription::bound_step(const Row& values, double damping, QuadraticProgram& program) const {
    const double shrink = std::max(1.0, std::sqrt(damping / kStepsShrinkAbove));
    const auto bound = [&](std::size_t first, std::size_t end, double longest) {
        for (std::size_t i = first; i < end; ++i) {
            program.lower[i] = std::max(lower_[i] - values[i], -longest / shrink);
            program.upper[i] = std::min(upper_[i] - values[i], longest / shrink);
        }
    };
    bound(0, first_arc_, kLongestAngleStep_rad);
    bound(first_arc_, first_throttle_, kLongestDurationStep);
    bound(first_throttle_, size_, kLongestThrottleStep);
}

}  // namespace lander::planner
