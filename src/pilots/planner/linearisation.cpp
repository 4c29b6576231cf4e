// The quadratic program for one step of the search: the gradients of what transcription.cpp evaluates, a model of the
// cost's curvature, and bounds on the step. A "row" is the gradient of one quantity by all of the variables.
#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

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
// In a long flight that would swamp a short arc. So it is also no more than a share of the arc, or the time for a turn.
constexpr double kDurationStepShare = 0.6;
constexpr double kDurationStep_rad = 0.5;
constexpr double kLongestThrottleStep = 1;  // its whole range
constexpr double kStepsShrinkAbove = 2;

void add_terms(Row& sum, double scale, std::span<const std::pair<std::size_t, double>> terms) {
    for (const auto& [variable, slope] : terms) sum[variable] += scale * slope;
}

/// Makes this many rows, and clears only as much of each as a search uses.
void clear_rows(std::vector<Row>& rows, std::size_t count, std::size_t variables) {
    const std::size_t old_count = std::min(rows.size(), count);
    rows.resize(count);
    for (std::size_t i = 0; i < old_count; ++i) clear(rows[i], variables + kRuleCount);
}

}  // namespace

void Transcription::linearise(const Row& values, const Evaluation& at, double damping, QuadraticProgram& program) {
    const Trajectory& path = at.trajectory;
    knots_.resize(legs_.size() + 1);
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        differentiate_turn(path, k);
        differentiate_motion(values, path, k);
    }

    program.size = size_;
    clear_rows(program.hessian, size_ + kRuleCount, size_);
    program.gradient = {};
    linearise_cost(values, path, damping, program);

    program.offsets = at.slacks;
    clear_rows(program.rows, at.slacks.size(), size_);
    const std::span<Row> rows = program.rows;
    linearise_arrival(rows);
    linearise_turning(path, rows.subspan(kArrivalRows));
    linearise_clearance(at, rows.subspan(first_clearance_row(legs_.size())));

    bound_step(values, damping, program);
}

Transcription::Terms<1> Transcription::control_row(std::size_t leg) const {
    if (leg == 0) return {{{legs_[0].arc, problem_.start.rate_radps * legs_[0].seconds / 2}}};
    return is_inner(leg) ? Terms<1>{{{leg - 1, 1}}} : Terms<1>{};
}

Transcription::Terms<2> Transcription::throttle_row(const Row& values, std::size_t leg) const {
    const std::optional<std::size_t>& variable = legs_[leg].throttle;
    return {{{boost_, throttle_before_boost(values, leg)}, {variable.value_or(0), variable ? 1 + values[boost_] : 0}}};
}

/// The rows of the rate and the angle at a leg's end: rate = turn / span, and angle = control + rate · duration / 2.
void Transcription::differentiate_turn(const Trajectory& path, std::size_t leg) {
    const std::size_t next = next_leg(path, leg);
    const double per_span_ps = 1 / ControlStep(path, leg).span_s;
    const double rate_radps = path.knots[leg + 1].rate_radps;
    const auto [control] = control_row(leg);
    const auto [next_control] = control_row(next);
    KnotRows& after = knots_[leg + 1];

    after.rate = {{{control.first, -per_span_ps * control.second},
                   {legs_[leg].arc, -rate_radps * per_span_ps * legs_[leg].seconds / 2},
                   {next_control.first, per_span_ps * next_control.second},
                   {legs_[next].arc, -rate_radps * per_span_ps * legs_[next].seconds / 2}}};
    after.angle = after.rate;
    for (auto& term : after.angle) term.second *= path.legs[leg].duration_s / 2;
    after.angle[0].second += control.second;
    after.angle[1].second += rate_radps * legs_[leg].seconds / 2;
}

/// The rows of the engine, mass, position and velocity at a leg's end. The chain rule joins the derivatives by the
/// leg's eleven inputs to those inputs' own rows.
void Transcription::differentiate_motion(const Row& values, const Trajectory& path, std::size_t leg) {
    const Leg& plan = path.legs[leg];
    const PathPoint& from = path.knots[leg];
    const KnotRows& before = knots_[leg];
    KnotRows& after = knots_[leg + 1];
    const Terms<2> throttle = throttle_row(values, leg);
    const Terms<1> duration{{{legs_[leg].arc, legs_[leg].seconds}}};
    const double flow_kgps = path.dynamics.mass_flow_kgps;

    set_scaled(after.mass, 1, before.mass, size_);
    add_terms(after.mass, -plan.duration_s * flow_kgps, throttle);
    add_terms(after.mass, -plan.throttle * flow_kgps, duration);
    if (const double lag_s = path.dynamics.lag_s; lag_s > 0) {
        const double left = exponential(-plan.duration_s / lag_s);
        set_scaled(after.throttle, left, before.throttle, size_);
        add_terms(after.throttle, 1 - left, throttle);
        add_terms(after.throttle, (plan.throttle - from.throttle) * left / lag_s, duration);
        add_scaled(after.mass, lag_s * flow_kgps, after.throttle, size_);
        add_scaled(after.mass, -lag_s * flow_kgps, before.throttle, size_);
    }

    const Motion<Dual> end = differentiate_leg(
        path.dynamics, {from.position_m.x, from.position_m.y, from.velocity_mps.x, from.velocity_mps.y},
        {from.mass_kg, from.angle_rad, plan.control_rad, path.knots[leg + 1].angle_rad, plan.throttle, plan.duration_s,
         from.throttle});
    const auto chain = [&](const Dual& output, Row& row) {
        set_scaled(row, output.by[4], before.mass, size_);
        add_scaled(row, output.by[0], before.x, size_);
        add_scaled(row, output.by[1], before.y, size_);
        add_scaled(row, output.by[2], before.vx, size_);
        add_scaled(row, output.by[3], before.vy, size_);
        add_scaled(row, output.by[10], before.throttle, size_);
        add_terms(row, output.by[5], before.angle);
        add_terms(row, output.by[6], control_row(leg));
        add_terms(row, output.by[7], after.angle);
        add_terms(row, output.by[8], throttle);
        add_terms(row, output.by[9], duration);
    };
    chain(end.x_m, after.x);
    chain(end.y_m, after.y);
    chain(end.vx_mps, after.vx);
    chain(end.vy_mps, after.vy);
}

/// The gradient is exact. The Hessian is a model, which is always positive definite and costs almost nothing to make.
void Transcription::linearise_cost(const Row& values, const Trajectory& path, double damping,
                                   QuadraticProgram& program) const {
    // The fuel for a change `to` − `from` in an angle or a rate. Its curvature is that of the parabola about zero that
    // touches the soft size here. That lies above it everywhere, so a step does not overshoot the corner.
    const auto add_turning_fuel = [&]<std::size_t N>(double kg_per_unit, double change, double softness,
                                                     const Terms<N>& to, const Terms<N>& from) {
        if (kg_per_unit == 0) return;
        Terms<2 * N> row;
        for (std::size_t i = 0; i < N; ++i) {
            row[i] = to[i];
            row[N + i] = {from[i].first, -from[i].second};
        }
        const double weight = kg_per_unit / fuel_kg_ / soft_size(change, softness);
        add_terms(program.gradient, weight * change, row);
        for (const auto& [variable, slope] : row) add_terms(program.hessian[variable], weight * slope, row);
    };
    const auto add_curvature = [&](std::size_t variable, double curvature) {
        program.hessian[variable][variable] += curvature;
    };
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const Leg& leg = path.legs[k];
        const double share = leg.duration_s / time_s_;
        add_terms(program.gradient, share, throttle_row(values, k));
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
    add_scaled(program.gradient, -path.dynamics.lag_s / time_s_, knots_.back().throttle, size_);
    add_scaled(program.gradient, -1, easing_costs_, size_);
    program.gradient[boost_] += boost_cost(problem_);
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
    add_scaled(*row++, layout_.legs.back().is_tail ? -kThrottleWeight : 0, end.throttle, size_);
    if (std::isfinite(problem_.latest_end_s)) std::fill(&(*row)[first_arc_], &(*row)[first_throttle_], -1);
    if (gate_ == legs_.size()) return;
    add_scaled(*++row, 1 / gate_scale_m(problem_, length_m_), knots_[gate_].y, size_);
    add_scaled(*++row, -1 / speed_mps_, knots_[gate_].vy, size_);
}

void Transcription::linearise_turning(const Trajectory& path, std::span<Row> rows) const {
    const double most_radps = problem_.turn_rate_radps;
    const double most_radps2 = problem_.turn_acceleration_radps2;
    auto row = rows.begin();
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const std::size_t next = next_leg(path, k);
        for (const double weight : {kTurningWeight, -kTurningWeight}) {
            Row& rate = *row++;
            add_terms(rate, -weight, control_row(next));
            add_terms(rate, weight, control_row(k));
            for (const std::size_t i : {k, next})
                rate[legs_[i].arc] += kTurningWeight * most_radps * legs_[i].seconds / 2;

            Row& torque = *row++;
            if (std::isinf(most_radps2)) continue;
            add_terms(torque, -weight / most_radps, knots_[k + 1].rate);
            add_terms(torque, weight / most_radps, knots_[k].rate);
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
void Transcription::linearise_clearance(const Evaluation& at, std::span<Row> rows) const {
    for (std::size_t i = 0; i < at.low_points.size(); ++i) {
        if (at.low_points[i].slack_m < kAmpleSlack * length_m_)
            linearise_low_point(at.trajectory, i / kHalfLegStarts.size(), at.low_points[i], rows[i]);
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
    add_terms(row, per_rad * square(1 - s), from.angle);
    add_terms(row, per_rad * 2 * s * (1 - s), control_row(leg));
    add_terms(row, per_rad * s * s, to.angle);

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
    for (std::size_t arc = first_arc_; arc < first_throttle_; ++arc) {
        const double turn = kDurationStep_rad / problem_.turn_rate_radps / time_s_;
        bound(arc, arc + 1, std::min(kLongestDurationStep, std::max(kDurationStepShare * values[arc], turn)));
    }
    bound(first_throttle_, size_, kLongestThrottleStep);
}

}  // namespace lander::planner
