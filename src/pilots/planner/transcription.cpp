// The variables, in order: the inner legs' control angles, the arcs' durations, the throttles, and the boost.
// The constraints, in order: eight for the arrival, four for each leg's turning, and two for each leg's clearance.
#include "lander/pilots/planner/transcription.hpp"

#include <algorithm>
#include <cmath>

namespace lander::planner {
namespace {

constexpr std::size_t kArrivalRows = 8;
constexpr std::size_t kFewestLegs = 4;
constexpr std::size_t kLitLegs = 2;
constexpr double kLeastBurnShare = 0.8;  // a burn may ease off this far, so that a revision can use a strong engine
constexpr double kEasingCost = 0.3;      // but not for the crumbs that it saves while swinging upright
constexpr double kBoostCost = 1.5;       // many times the fuel that it would save, so the margin is a last resort
constexpr double kTurningWeight = 0.02;  // brings radians to the scale of the other constraints
// Under 1, so that the search would sooner cut through a ridge than end on top of it, where no gradient leads to the
// goal.
constexpr double kClearanceWeight = 0.2;
constexpr double kLastMomentsShare = 0.03;
constexpr double kSmoothRate_radps = 0.015;  // |x| is taken as √(x² + this²), which has a gradient at zero
constexpr double kSmoothAngle_rad = 0.03;
constexpr double kNoLimit = 1;  // a slack that no step will use up

// The curvature given to each kind of variable at a damping of 1, and the longest step that it may take.
constexpr double kAngleDamping = 0.02;
constexpr double kThrottleDamping = 0.1;
constexpr double kDurationDamping = 0.7;
constexpr double kLongestAngleStep_rad = 0.6;
constexpr double kLongestDurationStep = 0.25;

double smooth_size(double value, double softness) {
    return std::sqrt(square(value) + square(softness));
}

/// The cubic through two knots' positions and velocities.
struct Hermite {
    Hermite(double s, double duration_s)
        : to(s * s * (3 - 2 * s)), from_rate(s * square(1 - s) * duration_s), to_rate(s * s * (s - 1) * duration_s) {}

    glm::dvec2 between(const PathPoint& a, const PathPoint& b) const {
        return a.position_m + (b.position_m - a.position_m) * to + a.velocity_mps * from_rate +
               b.velocity_mps * to_rate;
    }

    double to;
    double from_rate;
    double to_rate;
};

Row unit_row(std::size_t variable, double value) {
    Row row{};
    row[variable] = value;
    return row;
}

}  // namespace

Transcription::Transcription(const Problem& problem, const Trajectory& layout)
    : problem_(problem),
      layout_(layout),
      time_s_(layout.duration_s()),
      speed_mps_(problem.thrust_mps2() * time_s_),
      length_m_(speed_mps_ * time_s_),
      fuel_kg_(problem.dynamics.flow_kgps * time_s_) {
    const auto add_variable = [&](double value, double low, double high) {
        if (size_ < kMostVariables) {
            first_[size_] = std::clamp(value, low, std::max(low, high));
            lower_[size_] = low;
            upper_[size_] = std::max(low, high);
        }
        return size_++;
    };
    const std::vector<Leg>& legs = layout.legs;
    for (std::size_t k = 1; k + 1 < legs.size(); ++k) add_variable(legs[k].control_rad, -2 * kPi, 2 * kPi);

    first_arc_ = size_;
    legs_.resize(legs.size());
    for (std::size_t first = 0, end = 0; first < legs.size(); first = end) {
        double arc_s = 0;
        for (; end < legs.size() && (end == first || !legs[end].starts_arc); ++end) arc_s += legs[end].duration_s;
        const std::size_t arc = add_variable(arc_s / time_s_, std::max(0.1 * arc_s / time_s_, 1e-4), 10);
        for (std::size_t k = first; k < end; ++k) legs_[k] = {arc, legs[k].duration_s / arc_s * time_s_, 0};
    }

    // In the last moments, centimetres matter and are dear.
    double to_go_s = legs.back().duration_s;
    for (std::size_t k = legs.size() - 1; k-- > 0; to_go_s += legs[k].duration_s) {
        legs_[k].clearance_weight = std::max(1.0, kLastMomentsShare * time_s_ / to_go_s);
    }

    first_level_ = size_;
    const double least_burn = problem.idle_throttle + kLeastBurnShare * (problem.full_throttle - problem.idle_throttle);
    for (std::size_t k = 0; k < legs.size(); ++k) {
        const double level = legs[k].throttle / (1 + layout.boost);
        if (!layout.is_bang_bang) {
            // Cutting the engine in the last moments, while swinging upright, would save a little and risk a lot.
            const bool is_last = k + kLitLegs >= legs.size();
            legs_[k].level = add_variable(level, is_last ? least_burn : problem.idle_throttle, problem.full_throttle);
        } else if (!legs[k].starts_arc) {
            legs_[k].level = legs_[k - 1].level;
        } else if (layout.is_burn(legs[k])) {
            legs_[k].level = add_variable(level, least_burn, problem.full_throttle);
        }
        if (layout.is_bang_bang && legs_[k].level != 0 && legs_[k].level < kMostVariables) {
            easing_costs_[legs_[k].level] += kEasingCost * legs[k].duration_s / time_s_;
        }
    }
    boost_ = add_variable(layout.boost, 0, 1 / problem.full_throttle - 1);

    const glm::dvec2& start_m = problem.start.position_m;
    start_deficit_m_ = std::max(0.0, problem.floor->at(start_m.x).height_m + problem.clearance_m - start_m.y);
}

bool Transcription::is_usable() const {
    return legs_.size() >= kFewestLegs && size_ + kRuleCount <= kMostVariables && time_s_ > 0 &&
           std::isfinite(length_m_);
}

double Transcription::clearance_scale_m() const {
    return length_m_ / kClearanceWeight;
}

Rule Transcription::rule_of(std::size_t constraint) const {
    if (constraint < kArrivalRows) return Rule::Arrival;
    return constraint < kArrivalRows + 4 * legs_.size() ? Rule::Turning : Rule::Clearance;
}

/// It tapers to what the tilt takes at touchdown, and a lander that starts too low has time to climb.
Transcription::Need Transcription::needed_clearance(double elapsed_s, double total_s, double angle_rad) const {
    const double to_go_s = total_s - elapsed_s;
    const double climb_mps2 = problem_.climb_mps2();
    const double dip_m_per_rad = std::copysign(1.3 * problem_.half_span_m, angle_rad);
    double upright_m = problem_.taper_share * to_go_s * (problem_.touchdown_mps + climb_mps2 * to_go_s / 2);
    if (start_deficit_m_ > 0) {
        const double climb_s = 2 * std::sqrt(2 * start_deficit_m_ / climb_mps2) + 1 / problem_.turn_rate_radps;
        const double start_dip_m = std::abs(dip_m_per_rad * problem_.start.angle_rad);
        upright_m = std::min(
            upright_m, problem_.clearance_m - (start_deficit_m_ + start_dip_m) * (1 - square(elapsed_s / climb_s)));
    }
    const double tilted_m = upright_m + dip_m_per_rad * angle_rad;
    if (tilted_m <= 0) return {tilted_m, dip_m_per_rad};
    // It levels off smoothly, since a plain minimum would hide from the search that less tilt needs less room.
    const double share = 1 / std::sqrt(1 + square(tilted_m / problem_.clearance_m));
    return {tilted_m * share, dip_m_per_rad * share * share * share};
}

Transcription::LowPoint Transcription::low_point(const Trajectory& path, std::size_t leg, double from_share,
                                                 double elapsed_s, double total_s) const {
    const Floor& floor = *problem_.floor;
    const double duration_s = path.legs[leg].duration_s;
    const auto position_m = [&](double s) {
        return Hermite(s, duration_s).between(path.knots[leg], path.knots[leg + 1]);
    };
    LowPoint lowest{kNoLimit * length_m_, from_share, 0, 0};
    const auto consider = [&](double s, double height_m, double slope) {
        if (height_m - problem_.clearance_m >= lowest.slack_m) return;
        const double angle_rad = square(1 - s) * path.knots[leg].angle_rad +
                                 2 * s * (1 - s) * path.legs[leg].control_rad + s * s * path.knots[leg + 1].angle_rad;
        const Need need = needed_clearance(elapsed_s + s * duration_s, total_s, angle_rad);
        if (height_m - need.height_m < lowest.slack_m) lowest = {height_m - need.height_m, s, slope, need.m_per_rad};
    };
    glm::dvec2 from_m = position_m(from_share);
    if (from_m.y - floor.peak_m() > 0.1 * length_m_) return lowest;
    std::size_t from_next = floor.at(from_m.x).next;
    for (const double share : {from_share + 0.25, from_share + 0.5}) {
        const glm::dvec2 to_m = position_m(share);
        const Floor::Sample under = floor.at(to_m.x);
        consider(share, to_m.y - under.height_m, under.slope);

        // A path that swoops is lowest where it runs parallel to the floor.
        const auto climb_m = [&](double s) {
            const glm::dvec2 run_m = position_m(s + 1e-3) - position_m(s - 1e-3);
            return run_m.y - under.slope * run_m.x;
        };
        if (const double after_m = climb_m(share); after_m > 0) {
            if (const double before_m = climb_m(share - 0.25); before_m < 0) {
                const double level = share - 0.25 * after_m / (after_m - before_m);
                const glm::dvec2 level_m = position_m(level);
                const Floor::Sample there = floor.at(level_m.x);
                consider(level, level_m.y - there.height_m, there.slope);
            }
        }

        // Between the samples the path is lowest over a corner of the floor, where the slope that counts is its own.
        const std::size_t end = std::max(from_next, under.next);
        std::size_t highest = std::min(from_next, under.next);
        if (highest < end) {
            const double path_slope = (to_m.y - from_m.y) / (to_m.x - from_m.x);
            const auto rise_m = [&](std::size_t i) {
                return floor.points_m()[i].y - path_slope * floor.points_m()[i].x;
            };
            for (std::size_t i = highest + 1; i < end; ++i) highest = rise_m(i) > rise_m(highest) ? i : highest;
            const glm::dvec2& corner_m = floor.points_m()[highest];
            const double crossing = share - 0.25 * (to_m.x - corner_m.x) / (to_m.x - from_m.x);
            const double slope =
                std::min(std::max(path_slope, floor.slope_before(highest + 1)), floor.slope_before(highest));
            const glm::dvec2 over_m = position_m(crossing) - corner_m;
            consider(crossing, over_m.y - slope * over_m.x, slope);
        }
        from_m = to_m;
        from_next = under.next;
    }
    return lowest;
}

void Transcription::evaluate(const Row& values, Evaluation& result) const {
    const std::size_t count = legs_.size();
    const Dynamics& dynamics = problem_.dynamics;
    Trajectory& path = result.trajectory;
    path = layout_;
    path.dynamics = dynamics;
    path.boost = values[boost_];
    for (std::size_t k = 0; k < count; ++k) {
        Leg& leg = path.legs[k];
        leg.duration_s = values[legs_[k].arc] * legs_[k].seconds;
        leg.throttle = (legs_[k].level != 0 ? values[legs_[k].level] : problem_.idle_throttle) * (1 + path.boost);
        leg.control_rad = k > 0 && k + 1 < count ? values[k - 1] : 0;
    }
    path.legs[0].control_rad = problem_.start.angle_rad + problem_.start.rate_radps * path.legs[0].duration_s / 2;

    path.knots.assign(count + 1, problem_.start);
    result.slacks.resize(kArrivalRows + 6 * count - 2);
    double engine_kg = 0;
    double turning_kg = 0;
    double smooth_turning_kg = 0;
    for (std::size_t k = 0; k < count; ++k) {
        const Leg& leg = path.legs[k];
        const Leg& next = path.legs[std::min(k + 1, count - 1)];
        const PathPoint& from = path.knots[k];
        PathPoint& to = path.knots[k + 1];
        const double turn_rad = next.control_rad - leg.control_rad;
        const double span_s = (leg.duration_s + next.duration_s) / 2;
        to.rate_radps = turn_rad / span_s;
        to.angle_rad = leg.control_rad + to.rate_radps * leg.duration_s / 2;
        const Motion<double> end = fly_leg<double>(
            dynamics, {from.position_m.x, from.position_m.y, from.velocity_mps.x, from.velocity_mps.y},
            {from.mass_kg, from.angle_rad, leg.control_rad, to.angle_rad, leg.throttle, leg.duration_s});
        to.position_m = {end.x_m, end.y_m};
        to.velocity_mps = {end.vx_mps, end.vy_mps};
        to.mass_kg = from.mass_kg - leg.throttle * leg.duration_s * dynamics.mass_flow_kgps;

        const double kick_radps = to.rate_radps - from.rate_radps;
        engine_kg += leg.throttle * leg.duration_s * dynamics.flow_kgps;
        turning_kg +=
            problem_.turning_kg_per_rad * std::abs(turn_rad) + problem_.turning_kg_per_radps * std::abs(kick_radps);
        smooth_turning_kg += problem_.turning_kg_per_rad * smooth_size(turn_rad, kSmoothAngle_rad) +
                             problem_.turning_kg_per_radps * smooth_size(kick_radps, kSmoothRate_radps);

        double* slack = &result.slacks[kArrivalRows + 4 * k];
        for (const double sign : {1.0, -1.0}) {
            *slack++ = kTurningWeight * (problem_.turn_rate_radps * span_s - sign * turn_rad);
            *slack++ = std::isinf(problem_.turn_acceleration_radps2)
                           ? kNoLimit
                           : kTurningWeight * (problem_.turn_acceleration_radps2 * leg.duration_s - sign * kick_radps) /
                                 problem_.turn_rate_radps;
        }
    }
    result.fuel_kg = engine_kg + turning_kg;
    result.cost = (engine_kg + smooth_turning_kg) / fuel_kg_ + kBoostCost * path.boost;
    for (std::size_t i = first_level_; i < boost_; ++i)
        result.cost += easing_costs_[i] * (problem_.full_throttle - values[i]);

    const PathPoint& end = path.knots.back();
    const Goal& goal = problem_.goal;
    result.slacks[0] = (end.position_m.x - goal.left_m) / length_m_;
    result.slacks[1] = (goal.right_m - end.position_m.x) / length_m_;
    result.slacks[2] = (end.position_m.y - goal.y_m - problem_.flare_m) / length_m_;
    result.slacks[4] = end.velocity_mps.x / speed_mps_;
    result.slacks[6] = (end.velocity_mps.y + problem_.touchdown_mps) / speed_mps_;
    for (std::size_t i = 2; i < kArrivalRows; i += 2) result.slacks[i + 1] = -result.slacks[i];

    const double total_s = path.duration_s();
    double elapsed_s = 0;
    double* slack = &result.slacks[kArrivalRows + 4 * count];
    for (std::size_t k = 0; k + 1 < count; elapsed_s += path.legs[k++].duration_s) {
        for (const double share : {0.0, 0.5})
            *slack++ =
                low_point(path, k, share, elapsed_s, total_s).slack_m * legs_[k].clearance_weight / clearance_scale_m();
    }

    result.violations = {};
    for (std::size_t i = 0; i < result.slacks.size(); ++i) {
        double& worst = result.violations[static_cast<std::size_t>(rule_of(i))];
        if (!(-result.slacks[i] <= worst)) worst = std::isnan(result.slacks[i]) ? 1e9 : -result.slacks[i];
    }
}

Row Transcription::control_row(std::size_t leg) const {
    if (leg == 0) return unit_row(legs_[0].arc, problem_.start.rate_radps * legs_[0].seconds / 2);
    return leg + 1 < legs_.size() ? unit_row(leg - 1, 1) : Row{};
}

Row Transcription::throttle_row(const Row& values, std::size_t leg) const {
    const std::size_t level = legs_[leg].level;
    Row row = unit_row(boost_, level != 0 ? values[level] : problem_.idle_throttle);
    if (level != 0) row[level] = 1 + values[boost_];
    return row;
}

void Transcription::differentiate_knots(const Row& values, const Trajectory& path) {
    const std::size_t count = legs_.size();
    knots_.assign(count + 1, KnotRows{});
    for (std::size_t k = 0; k < count; ++k) {
        const std::size_t next = std::min(k + 1, count - 1);
        const Leg& leg = path.legs[k];
        const PathPoint& from = path.knots[k];
        const double rate_radps = path.knots[k + 1].rate_radps;
        const KnotRows& before = knots_[k];
        KnotRows& after = knots_[k + 1];
        const Row control = control_row(k);
        const Row throttle = throttle_row(values, k);
        const Row duration = unit_row(legs_[k].arc, legs_[k].seconds);

        const double span_s = (leg.duration_s + path.legs[next].duration_s) / 2;
        add_scaled(after.rate, 1 / span_s, control_row(next), size_);
        add_scaled(after.rate, -1 / span_s, control, size_);
        for (const std::size_t i : {k, next}) after.rate[legs_[i].arc] -= rate_radps / span_s * legs_[i].seconds / 2;
        after.angle = control;
        add_scaled(after.angle, leg.duration_s / 2, after.rate, size_);
        after.angle[legs_[k].arc] += rate_radps * legs_[k].seconds / 2;
        after.mass = before.mass;
        add_scaled(after.mass, -leg.duration_s * path.dynamics.mass_flow_kgps, throttle, size_);
        after.mass[legs_[k].arc] -= leg.throttle * path.dynamics.mass_flow_kgps * legs_[k].seconds;

        const std::array<const Row*, Dual::kInputs> inputs{&before.x,    &before.y,     &before.vx, &before.vy,
                                                           &before.mass, &before.angle, &control,   &after.angle,
                                                           &throttle,    &duration};
        const Motion<Dual> end =
            fly_leg<Dual>(path.dynamics,
                          {Dual::input(from.position_m.x, 0), Dual::input(from.position_m.y, 1),
                           Dual::input(from.velocity_mps.x, 2), Dual::input(from.velocity_mps.y, 3)},
                          {Dual::input(from.mass_kg, 4), Dual::input(from.angle_rad, 5),
                           Dual::input(leg.control_rad, 6), Dual::input(path.knots[k + 1].angle_rad, 7),
                           Dual::input(leg.throttle, 8), Dual::input(leg.duration_s, 9)});
        for (std::size_t i = 0; i < Dual::kInputs; ++i) {
            add_scaled(after.x, end.x_m.by[i], *inputs[i], size_);
            add_scaled(after.y, end.y_m.by[i], *inputs[i], size_);
            add_scaled(after.vx, end.vx_mps.by[i], *inputs[i], size_);
            add_scaled(after.vy, end.vy_mps.by[i], *inputs[i], size_);
        }
    }
}

/// The Hessian is known well enough in closed form: pointing a burn wrong by a small angle wastes half its square.
void Transcription::linearise_cost(const Row& values, const Trajectory& path, double damping,
                                   QuadraticProgram& program) const {
    const auto add_square = [&](double weight, const Row& row) {
        for (std::size_t i = 0; i < size_; ++i) add_scaled(program.hessian[i], weight * row[i], row, i + 1);
    };
    const auto add_size = [&](double kg, double value, double softness, Row row, const Row& minus) {
        if (kg == 0) return;
        add_scaled(row, -1, minus, size_);
        const double weight = kg / fuel_kg_ / smooth_size(value, softness);
        add_scaled(program.gradient, weight * value, row, size_);
        add_square(weight, row);
    };
    for (std::size_t k = 0; k < legs_.size(); ++k) {
        const std::size_t next = std::min(k + 1, legs_.size() - 1);
        const Leg& leg = path.legs[k];
        const double share = leg.duration_s / time_s_;
        add_scaled(program.gradient, share, throttle_row(values, k), size_);
        program.gradient[legs_[k].arc] += leg.throttle * legs_[k].seconds / time_s_;
        add_size(problem_.turning_kg_per_rad, path.legs[next].control_rad - leg.control_rad, kSmoothAngle_rad,
                 control_row(next), control_row(k));
        add_size(problem_.turning_kg_per_radps, path.knots[k + 1].rate_radps - path.knots[k].rate_radps,
                 kSmoothRate_radps, knots_[k + 1].rate, knots_[k].rate);

        if (k > 0 && k + 1 < legs_.size()) {
            program.hessian[k - 1][k - 1] +=
                (1.2 * leg.throttle * std::max(1.0, damping / 4) + kAngleDamping * damping) * share;
        }
        if (legs_[k].level != 0) program.hessian[legs_[k].level][legs_[k].level] += kThrottleDamping * damping * share;
    }
    for (std::size_t i = first_arc_; i < first_level_; ++i) program.hessian[i][i] += kDurationDamping * damping;
    add_scaled(program.gradient, -1, easing_costs_, size_);
    program.gradient[boost_] += kBoostCost;
    program.hessian[boost_][boost_] += 1;
}

void Transcription::linearise_constraints(const Trajectory& path, QuadraticProgram& program) const {
    const std::size_t count = legs_.size();
    const KnotRows& end = knots_.back();
    Row* row = program.rows.data();
    for (const Row* arrival : {&end.x, &end.y, &end.vx, &end.vy}) {
        const double scale = arrival == &end.x || arrival == &end.y ? length_m_ : speed_mps_;
        for (const double sign : {1.0, -1.0}) add_scaled(*row++, sign / scale, *arrival, size_);
    }
    for (std::size_t k = 0; k < count; ++k) {
        const std::size_t next = std::min(k + 1, count - 1);
        for (const double weight : {kTurningWeight, -kTurningWeight}) {
            add_scaled(*row, -weight, control_row(next), size_);
            add_scaled(*row, weight, control_row(k), size_);
            for (const std::size_t i : {k, next})
                (*row)[legs_[i].arc] += kTurningWeight * problem_.turn_rate_radps * legs_[i].seconds / 2;
            ++row;
            if (!std::isinf(problem_.turn_acceleration_radps2)) {
                add_scaled(*row, -weight / problem_.turn_rate_radps, knots_[k + 1].rate, size_);
                add_scaled(*row, weight / problem_.turn_rate_radps, knots_[k].rate, size_);
                (*row)[legs_[k].arc] +=
                    kTurningWeight * problem_.turn_acceleration_radps2 * legs_[k].seconds / problem_.turn_rate_radps;
            }
            ++row;
        }
    }
    const double total_s = path.duration_s();
    double elapsed_s = 0;
    for (std::size_t k = 0; k + 1 < count; elapsed_s += path.legs[k++].duration_s) {
        for (const double share : {0.0, 0.5}) {
            const LowPoint low = low_point(path, k, share, elapsed_s, total_s);
            Row& clearance = *row++;
            if (low.slack_m >= kNoLimit * length_m_) continue;
            const double scale = legs_[k].clearance_weight / clearance_scale_m();
            const double s = low.share;
            add_scaled(clearance, -low.m_per_rad * scale * square(1 - s), knots_[k].angle, size_);
            add_scaled(clearance, -low.m_per_rad * scale * 2 * s * (1 - s), control_row(k), size_);
            add_scaled(clearance, -low.m_per_rad * scale * s * s, knots_[k + 1].angle, size_);
            const Hermite blend(s, path.legs[k].duration_s);
            const auto add = [&](double weight, const Row& x, const Row& y) {
                add_scaled(clearance, weight * scale, y, size_);
                add_scaled(clearance, -weight * low.slope * scale, x, size_);
            };
            add(1 - blend.to, knots_[k].x, knots_[k].y);
            add(blend.to, knots_[k + 1].x, knots_[k + 1].y);
            add(blend.from_rate, knots_[k].vx, knots_[k].vy);
            add(blend.to_rate, knots_[k + 1].vx, knots_[k + 1].vy);
            const glm::dvec2 stretch_m =
                path.knots[k].velocity_mps * blend.from_rate + path.knots[k + 1].velocity_mps * blend.to_rate;
            clearance[legs_[k].arc] +=
                (stretch_m.y - low.slope * stretch_m.x) * scale * legs_[k].seconds / path.legs[k].duration_s;
        }
    }
}

void Transcription::linearise(const Row& values, const Evaluation& at, double damping, QuadraticProgram& program) {
    differentiate_knots(values, at.trajectory);
    program.size = size_;
    program.hessian.assign(size_, Row{});
    program.gradient = {};
    program.rows.assign(at.slacks.size(), Row{});
    program.offsets = at.slacks;
    linearise_cost(values, at.trajectory, damping, program);
    linearise_constraints(at.trajectory, program);
    for (std::size_t i = 0; i < size_; ++i) {
        const double longest = i < first_arc_ ? kLongestAngleStep_rad : (i < first_level_ ? kLongestDurationStep : 1);
        const double reach = longest / std::max(1.0, std::sqrt(damping / 2));
        program.lower[i] = std::max(lower_[i] - values[i], -reach);
        program.upper[i] = std::min(upper_[i] - values[i], reach);
    }
}

}  // namespace lander::planner
