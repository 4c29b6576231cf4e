// The variables, and the cost and constraints that they give. This is single shooting: the variables are only the
// controls, and the path comes from flying them. So there are few variables, and every trial obeys the physics.
//
// The variables, in order: the inner legs' control angles, the arcs' durations, the throttles, and the boost. A
// throttle is the command, which an engine with a lag follows only in time.
#include "lander/pilots/planner/transcription.hpp"

#include <algorithm>
#include <cmath>

#include "pilots/planner/clearance.hpp"
#include "pilots/planner/rules_of_thumb.hpp"
#include "pilots/planner/transcription_terms.hpp"

namespace lander::planner {
namespace {

// The first and last legs' angles are fixed, and a plan needs two free ones to set both its x and its vx.
constexpr std::size_t kFewestLegs = 4;

// The bounds on an arc keep its legs from vanishing, since turn rates are divided by their durations.
constexpr double kShortestArcOfGuess = 0.1;  // of the arc's own first duration
constexpr double kShortestArcOfFlight = 1e-4;
constexpr double kLongestArcOfFlight = 10;  // only so that the bound is finite

// A burn may ease off to this share of the way from idle to full, so that a revision can fit the plan to an engine
// that has turned out strong.
constexpr double kLeastBurnShare = 0.8;
// Easing off is charged this share of the fuel that it does not burn. Otherwise the search would ease off for the
// crumbs that this saves while the lander swings upright.
constexpr double kEasingCost = 0.3;
// The last legs must burn. Cutting the engine while swinging upright would save a little and risk a lot.
constexpr std::size_t kLastLitLegs = 2;

// Under 1, so that the search would sooner cut through a ridge than end on top of it, where no gradient leads to the
// goal.
constexpr double kClearanceWeight = 0.2;
// In this last share of the flight, centimetres of clearance matter and cost much fuel. So there its weight grows as
// the time to go shrinks.
constexpr double kLastMomentsShare = 0.03;
// It also grows as the headroom tapers, so that a plan is as crowded at losing all of that as at losing all of its
// clearance. That is only for a plan with sharp burns: it would lead a search from a rough guess astray.
constexpr double kMostTaperWeight = 10;

// What a constraint is broken by if it is not a number. It makes the search refuse that trial.
constexpr double kHopelessViolation = 1e9;

/// How long the engine would take, at full throttle, to burn what it does in a leg.
double full_burn_s(const Trajectory& path, std::size_t leg) {
    return path.legs[leg].throttle * path.legs[leg].duration_s -
           path.dynamics.lag_s * (path.knots[leg + 1].throttle - path.knots[leg].throttle);
}

/// Fills in the knots, from the legs.
void fly_legs(const PathPoint& start, Trajectory& path) {
    path.knots.assign(path.legs.size() + 1, start);
    for (std::size_t k = 0; k < path.legs.size(); ++k) {
        const Leg& leg = path.legs[k];
        const PathPoint& from = path.knots[k];
        PathPoint& to = path.knots[k + 1];
        const ControlStep step(path, k);
        to.rate_radps = step.turn_rad / step.span_s;
        to.angle_rad = leg.control_rad + to.rate_radps * leg.duration_s / 2;
        const Motion<double> end = fly_leg<double>(
            path.dynamics, {from.position_m.x, from.position_m.y, from.velocity_mps.x, from.velocity_mps.y},
            {from.mass_kg, from.angle_rad, leg.control_rad, to.angle_rad, leg.throttle, leg.duration_s, from.throttle});
        to.position_m = {end.x_m, end.y_m};
        to.velocity_mps = {end.vx_mps, end.vy_mps};
        to.throttle = lagged_throttle(path.dynamics, from.throttle, leg.throttle, leg.duration_s);
        to.mass_kg = from.mass_kg - full_burn_s(path, k) * path.dynamics.mass_flow_kgps;
    }
}

}  // namespace

Transcription::Transcription(const Problem& problem, const Trajectory& layout)
    : problem_(problem),
      layout_(layout),
      legs_(layout.legs.size()),
      gate_(static_cast<std::size_t>(std::ranges::find_if(layout.legs, &Leg::is_upright) - layout.legs.begin())),
      time_s_(layout.duration_s()),
      speed_mps_(problem.thrust_mps2() * time_s_),
      length_m_(speed_mps_ * time_s_),
      fuel_kg_(problem.dynamics.flow_kgps * time_s_) {
    for (std::size_t k = 1; is_inner(k); ++k)
        add_variable(layout.legs[k].control_rad, -problem.most_lean_rad, problem.most_lean_rad);
    first_arc_ = size_;
    add_arc_variables();
    first_throttle_ = size_;
    if (layout.is_bang_bang) {
        add_throttle_for_each_burn();
    } else {
        add_throttle_for_each_leg();
    }
    boost_ = add_variable(layout.boost, 0, 1 / problem.full_throttle - 1);
    weigh_last_moments();
}

/// Past the most that fit it only counts them, for is_usable to refuse.
std::size_t Transcription::add_variable(double value, double low, double high) {
    if (size_ < kMostVariables) {
        lower_[size_] = low;
        upper_[size_] = std::max(low, high);
        first_[size_] = std::clamp(value, low, upper_[size_]);
    }
    return size_++;
}

void Transcription::add_arc_variables() {
    const std::vector<Leg>& legs = layout_.legs;
    for (std::size_t first = 0, end = 0; first < legs.size(); first = end) {
        double arc_s = legs[first].duration_s;
        for (end = first + 1; end < legs.size() && !legs[end].starts_arc; ++end) arc_s += legs[end].duration_s;
        const double shortest = std::max(kShortestArcOfGuess * arc_s / time_s_, kShortestArcOfFlight);
        const std::size_t arc = add_variable(arc_s / time_s_, shortest, kLongestArcOfFlight);
        for (std::size_t k = first; k < end; ++k) {
            legs_[k].arc = arc;
            legs_[k].seconds = legs[k].duration_s / arc_s * time_s_;
        }
    }
}

std::size_t Transcription::add_throttle_variable(const Leg& leg, bool must_burn) {
    const double idle = problem_.idle_throttle;
    const double least = must_burn ? idle + kLeastBurnShare * (problem_.full_throttle - idle) : idle;
    return add_variable(leg.throttle / (1 + layout_.boost), least, problem_.full_throttle);
}

void Transcription::add_throttle_for_each_leg() {
    for (std::size_t k = 0; k < legs_.size(); ++k)
        legs_[k].throttle =
            add_throttle_variable(layout_.legs[k], k + kLastLitLegs >= legs_.size() && !layout_.legs.back().is_tail);
}

void Transcription::add_throttle_for_each_burn() {
    std::optional<std::size_t> throttle;
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const Leg& leg = layout_.legs[k];
        if (k == 0 || leg.starts_arc)
            throttle = layout_.is_burn(leg) ? std::optional(add_throttle_variable(leg, !leg.is_tail)) : std::nullopt;
        legs_[k].throttle = throttle;
        if (throttle && !leg.is_tail && *throttle < kMostVariables)
            easing_costs_[*throttle] += kEasingCost * leg.duration_s / time_s_;
    }
}

void Transcription::weigh_last_moments() {
    double after_s = 0;
    for (std::size_t k = legs_.size(); k-- > 0;) {
        const double to_go_s = after_s > 0 ? after_s : layout_.legs[k].duration_s;
        const double taper_weight =
            std::min(problem_.clearance_m / taper_height_m(problem_, to_go_s), kMostTaperWeight);
        legs_[k].clearance_weight =
            std::max({1.0, kLastMomentsShare * time_s_ / to_go_s, layout_.is_bang_bang ? taper_weight : 1});
        after_s += layout_.legs[k].duration_s;
    }
}

/// The search adds a variable of its own for each rule.
bool Transcription::is_usable() const {
    return gate_ >= kFewestLegs && size_ + kRuleCount <= kMostVariables && time_s_ > 0 && std::isfinite(length_m_);
}

double Transcription::clearance_scale_m() const {
    return length_m_ / kClearanceWeight;
}

Rule Transcription::rule_of(std::size_t constraint) const {
    if (constraint < kArrivalRows) return Rule::Arrival;
    return constraint < first_clearance_row(legs_.size()) ? Rule::Turning : Rule::Clearance;
}

void Transcription::evaluate(const Row& values, Evaluation& result) const {
    Trajectory& path = result.trajectory;
    set_legs(values, path);
    fly_legs(problem_.start, path);
    evaluate_cost(values, result);

    result.slacks.resize(first_clearance_row(legs_.size()) + kHalfLegStarts.size() * legs_.size() - 1);
    const std::span<double> slacks = result.slacks;
    evaluate_arrival(path, slacks);
    evaluate_turning(path, slacks.subspan(kArrivalRows));
    evaluate_clearance(result, slacks.subspan(first_clearance_row(legs_.size())));

    const auto worst_of = [&](std::size_t first, std::size_t end) {
        double worst = 0;
        for (std::size_t i = first; i < end; ++i) {
            if (!(slacks[i] >= -worst)) worst = std::isnan(slacks[i]) ? kHopelessViolation : -slacks[i];
        }
        return worst;
    };
    const std::size_t first_clearance = first_clearance_row(legs_.size());
    result.violations = {worst_of(0, kArrivalRows), worst_of(kArrivalRows, first_clearance),
                         worst_of(first_clearance, slacks.size())};
}

double Transcription::throttle_before_boost(const Row& values, std::size_t leg) const {
    const std::optional<std::size_t>& variable = legs_[leg].throttle;
    return variable ? values[*variable] : problem_.idle_throttle;
}

void Transcription::set_legs(const Row& values, Trajectory& path) const {
    path = layout_;
    path.dynamics = problem_.dynamics;
    path.boost = values[boost_];
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        Leg& leg = path.legs[k];
        leg.duration_s = values[legs_[k].arc] * legs_[k].seconds;
        leg.throttle = throttle_before_boost(values, k) * (1 + path.boost);
        leg.control_rad = is_inner(k) ? values[k - 1] : 0;
    }
    path.legs[0].control_rad = first_control_rad(problem_.start, path.legs[0]);
}

void Transcription::evaluate_cost(const Row& values, Evaluation& result) const {
    const Trajectory& path = result.trajectory;
    double engine_kg = 0;
    double turning_kg = 0;
    double soft_turning_kg = 0;
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const double turn_rad = ControlStep(path, k).turn_rad;
        const double change_radps = rate_change_radps(path, k);
        engine_kg += full_burn_s(path, k) * path.dynamics.flow_kgps;
        turning_kg +=
            problem_.turning_kg_per_rad * std::abs(turn_rad) + problem_.turning_kg_per_radps * std::abs(change_radps);
        soft_turning_kg += problem_.turning_kg_per_rad * soft_size(turn_rad, kAngleSoftness_rad) +
                           problem_.turning_kg_per_radps * soft_size(change_radps, kRateSoftness_radps);
    }
    result.fuel_kg = engine_kg + turning_kg;
    result.cost = (engine_kg + soft_turning_kg) / fuel_kg_ + boost_cost(problem_) * path.boost;
    for (std::size_t i = first_throttle_; i < boost_; ++i)
        result.cost += easing_costs_[i] * (problem_.full_throttle - values[i]);
}

/// x may be anywhere between the goal's edges. y, vx and vy are equalities, each written as two inequalities.
void Transcription::evaluate_arrival(const Trajectory& path, std::span<double> slacks) const {
    const PathPoint& end = path.knots.back();
    const Goal& goal = problem_.goal;
    const double from_left = (end.position_m.x - goal.left_m) / length_m_;
    const double from_right = (goal.right_m - end.position_m.x) / length_m_;
    const double y = (end.position_m.y - goal.y_m - problem_.flare_m) / length_m_;
    const double vx = end.velocity_mps.x / speed_mps_;
    const double vy = (end.velocity_mps.y + problem_.touchdown_mps) / speed_mps_;
    const double throttle =
        path.legs.back().is_tail ? kThrottleWeight * (problem_.most_end_throttle - end.throttle) : kAmpleSlack;
    const double time =
        std::isfinite(problem_.latest_end_s) ? (problem_.latest_end_s - path.end_s()) / time_s_ : kAmpleSlack;
    const double gate_y_m = goal.y_m + problem_.path_limits.vertical_from_m;
    const double gate = gate_ < legs_.size()
                            ? (path.knots[gate_].position_m.y - gate_y_m) / gate_scale_m(problem_, length_m_)
                            : kAmpleSlack;
    const double sink =
        gate_ < legs_.size() ? -(path.knots[gate_].velocity_mps.y + problem_.touchdown_mps) / speed_mps_ : kAmpleSlack;
    std::ranges::copy(std::array{from_left, from_right, y, -y, vx, -vx, vy, -vy, throttle, time, gate, sink},
                      slacks.begin());
}

/// The limit on the rate is written as one on the angle turned, which is linear in the variables. The limit on the
/// torque is written as one on the change of rate, as a share of the turn rate.
void Transcription::evaluate_turning(const Trajectory& path, std::span<double> slacks) const {
    const double most_radps = problem_.turn_rate_radps;
    const double most_radps2 = problem_.turn_acceleration_radps2;
    auto slack = slacks.begin();
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const ControlStep step(path, k);
        for (const double sign : {1.0, -1.0}) {
            const double spare_radps = most_radps2 * path.legs[k].duration_s - sign * rate_change_radps(path, k);
            *slack++ = kTurningWeight * (most_radps * step.span_s - sign * step.turn_rad);
            *slack++ = std::isinf(most_radps2) ? kAmpleSlack : kTurningWeight * spare_radps / most_radps;
        }
    }
}

void Transcription::evaluate_clearance(Evaluation& result, std::span<double> slacks) const {
    const Trajectory& path = result.trajectory;
    result.low_points.clear();
    const Clearance clearance(problem_, path, kAmpleSlack * length_m_);
    auto slack = slacks.begin();
    double leg_start_s = 0;
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        for (const double share : kHalfLegStarts) {
            if (slack == slacks.end()) return;
            const LowPoint& low = result.low_points.emplace_back(clearance.low_point(k, leg_start_s, share));
            *slack++ = low.slack_m * legs_[k].clearance_weight / clearance_scale_m();
        }
        leg_start_s += path.legs[k].duration_s;
    }
}

}  // namespace lander::planner
