#include "lander/pilots/planner/trajectory.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace lander::planner {
namespace {

// A leg this far over idle counts as a burn. The search leaves crumbs of throttle that are not worth an ignition.
constexpr double kLitThrottle = 0.02;
// A burn or a leg shorter than this share of the flight is dropped: it does too little to be worth its variables.
constexpr double kShortestArcShare = 1e-3;
// A knot is dropped if it would leave less than this share of a leg beside an ignition or a cutoff.
constexpr double kSliverShare = 0.3;
// A lit leg whose angle bends more than this is halved, or one Runge-Kutta step would not fly it truly.
constexpr double kMostBend_rad = 0.2;
// What is left of a plan is cut into at least this many legs: two that are fixed, and four free angles.
constexpr std::size_t kFewestLegsLeft = 6;

struct Place {
    std::size_t leg = 0;
    double elapsed_s = 0;  ///< Negative before the start, and past the last leg's duration after the end.
};

Place place_of(const Trajectory& trajectory, double time_s) {
    Place place{0, time_s - trajectory.start_s};
    while (place.leg + 1 < trajectory.legs.size() && place.elapsed_s >= trajectory.legs[place.leg].duration_s) {
        place.elapsed_s -= trajectory.legs[place.leg++].duration_s;
    }
    return place;
}

Turning turning_in(const Trajectory& trajectory, std::size_t leg, double elapsed_s) {
    const PathPoint& from = trajectory.knots[leg];
    const double radps2 = (trajectory.knots[leg + 1].rate_radps - from.rate_radps) / trajectory.legs[leg].duration_s;
    return {from.angle_rad + (from.rate_radps + radps2 * elapsed_s / 2) * elapsed_s,
            from.rate_radps + radps2 * elapsed_s, radps2};
}

/// Each lit leg's impulse, as a shorter burn at full throttle within that leg.
std::vector<Burn> burns_of_legs(const Trajectory& smooth, double full_throttle) {
    const auto duty_of = [&](std::size_t k) {
        return std::clamp((smooth.legs[k].throttle - smooth.idle_throttle) / (full_throttle - smooth.idle_throttle),
                          0.0, 1.0);
    };
    std::vector<Burn> burns;
    double end_s = smooth.start_s;
    for (std::size_t k = 0; k < smooth.legs.size(); ++k) {
        const double duration_s = smooth.legs[k].duration_s;
        const double start_s = end_s;
        end_s += duration_s;
        const double duty = duty_of(k);
        if (!(duty > kLitThrottle)) continue;
        const double before = k > 0 ? duty_of(k - 1) : duty;
        const double after = k + 1 < smooth.legs.size() ? duty_of(k + 1) : (smooth.legs[k].is_tail ? 0 : 1);
        const double lit_s = duty * duration_s;
        if (std::min(before, after) > duty) {
            // A dip between two stronger legs is a short coast, so its impulse is shared between its ends.
            const double early = before / (before + after);
            burns.push_back({start_s, start_s + early * lit_s});
            burns.push_back({end_s - (1 - early) * lit_s, end_s});
        } else {
            // Otherwise it burns beside its stronger neighbour, or in its middle if they are equal.
            const double wait_s = (before == after ? 0.5 : (before > after ? 0 : 1)) * (duration_s - lit_s);
            burns.push_back({start_s + wait_s, start_s + wait_s + lit_s});
        }
    }
    return burns;
}

/// Burns that are no more than `near_s` apart slide together. The shorter moves further, so that their centre in time
/// stays where it was, and the lander ends at about the same place.
std::vector<Burn> joined_burns(const std::vector<Burn>& burns, double near_s) {
    std::vector<Burn> joined;
    for (const Burn& burn : burns) {
        if (joined.empty() || burn.start_s - joined.back().end_s > near_s) {
            joined.push_back(burn);
            continue;
        }
        Burn& last = joined.back();
        const double gap_s = burn.start_s - last.end_s;
        const double share = (burn.end_s - burn.start_s) / (burn.end_s - last.start_s - gap_s);
        last = {last.start_s + share * gap_s, burn.end_s - (1 - share) * gap_s};
    }
    return joined;
}

/// One full burn for each hump of the throttle, with the same impulse. The last ends at touchdown, or leaves at least
/// the last leg for a tail.
std::vector<Burn> sharp_burns(const Trajectory& smooth, double full_throttle, double shortest_coast) {
    std::vector<Burn> burns = joined_burns(burns_of_legs(smooth, full_throttle), shortest_coast * smooth.duration_s());
    const double shortest_s = kShortestArcShare * smooth.duration_s();
    double end_s = smooth.start_s;
    for (const Leg& leg : smooth.legs) end_s += leg.duration_s;
    std::erase_if(burns, [&](const Burn& burn) { return burn.end_s - burn.start_s < shortest_s; });
    if (burns.empty()) burns.push_back({end_s - shortest_s, end_s});
    Burn& last = burns.back();
    if (smooth.legs.back().is_tail) {
        last.end_s = std::min(last.end_s, end_s - smooth.legs.back().duration_s);
        last.start_s = std::min(last.start_s, last.end_s - shortest_s);
    } else {
        last = {last.start_s + end_s - last.end_s, end_s};
    }
    if (burns.front().start_s < smooth.start_s + shortest_s) burns.front().start_s = smooth.start_s;
    return burns;
}

/// When its vertical descent begins; its end if it has none.
double gate_s(const Trajectory& path) {
    double time_s = path.start_s;
    for (std::size_t k = 0; k < path.legs.size() && !path.legs[k].is_upright; ++k) time_s += path.legs[k].duration_s;
    return time_s;
}

/// Adds one burn or one coast, which turns as `smooth` does and is cut into legs at its knots. One that runs into a
/// vertical descent becomes two arcs.
void add_sharp_arc(const Trajectory& smooth, double from_s, double to_s, double throttle, std::vector<Leg>& legs) {
    const double sliver_s = kShortestArcShare * smooth.duration_s();
    const double upright_from_s = gate_s(smooth);
    if (from_s < upright_from_s - sliver_s && to_s > upright_from_s + sliver_s) {
        add_sharp_arc(smooth, from_s, upright_from_s, throttle, legs);
        from_s = upright_from_s;
    }
    const bool is_upright = smooth.legs.back().is_upright && to_s > upright_from_s + sliver_s;
    const std::size_t first = legs.size();
    const auto angle_rad = [&](double time_s) { return smooth.turning_at(time_s).angle_rad; };
    // A quadratic Bézier curve's middle is (first + 2·control + last) / 4.
    const auto bend_rad = [&](double end_s) {
        return 2 * angle_rad((from_s + end_s) / 2) - angle_rad(from_s) - angle_rad(end_s);
    };
    const auto add_piece_until = [&](double end_s) {
        const double control_rad = (angle_rad(from_s) + angle_rad(end_s)) / 2 + bend_rad(end_s);
        legs.push_back({end_s - from_s, throttle, control_rad, legs.size() == first, false, is_upright});
        from_s = end_s;
    };
    const auto add_leg_until = [&](double end_s) {
        if (throttle > 0 && std::abs(bend_rad(end_s)) > kMostBend_rad) add_piece_until((from_s + end_s) / 2);
        add_piece_until(end_s);
    };
    double knot_s = smooth.start_s;
    for (std::size_t k = 0; k + 1 < smooth.legs.size(); ++k) {
        knot_s += smooth.legs[k].duration_s;
        if (knot_s - from_s > kSliverShare * smooth.legs[k].duration_s &&
            to_s - knot_s > kSliverShare * smooth.legs[k + 1].duration_s) {
            add_leg_until(knot_s);
        }
    }
    if (to_s > from_s) add_leg_until(to_s);
}

}  // namespace

double Trajectory::duration_s() const {
    double sum_s = 0;
    for (const Leg& leg : legs) sum_s += leg.duration_s;
    return sum_s;
}

double Trajectory::tail_start_s() const {
    double time_s = start_s;
    for (std::size_t k = 0; k < legs.size() && !legs[k].is_tail; ++k) time_s += legs[k].duration_s;
    return time_s;
}

PathPoint Trajectory::point_in(std::size_t leg, double share) const {
    const PathPoint& from = knots[leg];
    const Leg& plan = legs[leg];
    const Motion<double> at =
        fly_leg<double>(dynamics, {from.position_m.x, from.position_m.y, from.velocity_mps.x, from.velocity_mps.y},
                        {from.mass_kg, from.angle_rad, plan.control_rad, knots[leg + 1].angle_rad, plan.throttle,
                         plan.duration_s, from.throttle},
                        share);
    const double throttle = lagged_throttle(dynamics, from.throttle, plan.throttle, share * plan.duration_s);
    const double full_burn_s = plan.throttle * share * plan.duration_s - dynamics.lag_s * (throttle - from.throttle);
    const Turning turning = turning_in(*this, leg, share * plan.duration_s);
    return {{at.x_m, at.y_m},  {at.vx_mps, at.vy_mps}, from.mass_kg - full_burn_s * dynamics.mass_flow_kgps,
            turning.angle_rad, turning.rate_radps,     throttle};
}

PathPoint Trajectory::point_at(double time_s) const {
    const Place place = place_of(*this, time_s);
    const double duration_s = legs[place.leg].duration_s;
    if (place.elapsed_s < duration_s) return point_in(place.leg, place.elapsed_s / duration_s);
    PathPoint point = knots.back();
    point.position_m += point.velocity_mps * (place.elapsed_s - duration_s);
    return point;
}

Turning Trajectory::turning_at(double time_s) const {
    const Place place = place_of(*this, time_s);
    return place.elapsed_s < legs[place.leg].duration_s ? turning_in(*this, place.leg, place.elapsed_s) : Turning{};
}

double Trajectory::mean_throttle(double from_s, double to_s, double otherwise) const {
    Place place = place_of(*this, from_s);
    double left_s = to_s - from_s;
    if (place.elapsed_s + left_s <= legs[place.leg].duration_s) return legs[place.leg].throttle;
    double impulse_s = 0;
    for (; place.leg < legs.size() && left_s > 0; place = {place.leg + 1, 0}) {
        const double span_s = std::clamp(legs[place.leg].duration_s - place.elapsed_s, 0.0, left_s);
        impulse_s += span_s * legs[place.leg].throttle;
        left_s -= span_s;
    }
    return (impulse_s + left_s * otherwise) / (to_s - from_s);
}

bool Trajectory::is_burn(const Leg& leg) const {
    return leg.is_tail || leg.throttle > idle_throttle * (1 + boost) + kLitThrottle;
}

std::vector<Burn> Trajectory::burns() const {
    std::vector<Burn> found;
    double time_s = start_s;
    bool was_lit = false;
    for (const Leg& leg : legs) {
        if (is_burn(leg) && !was_lit) found.push_back({time_s, time_s});
        time_s += leg.duration_s;
        was_lit = is_burn(leg);
        if (was_lit) found.back().end_s = time_s;
    }
    return found;
}

Trajectory sharpened(const Trajectory& smooth, double full_throttle, double shortest_coast) {
    Trajectory sharp = smooth;
    sharp.legs.clear();
    sharp.knots.clear();
    sharp.is_bang_bang = true;
    double time_s = smooth.start_s;
    for (const Burn& burn : sharp_burns(smooth, full_throttle, shortest_coast)) {
        add_sharp_arc(smooth, time_s, burn.start_s, smooth.idle_throttle * (1 + smooth.boost), sharp.legs);
        add_sharp_arc(smooth, std::max(time_s, burn.start_s), burn.end_s, full_throttle, sharp.legs);
        time_s = burn.end_s;
    }
    if (smooth.legs.back().is_tail) {
        const std::size_t first = sharp.legs.size();
        add_sharp_arc(smooth, time_s, smooth.end_s(), smooth.mean_throttle(time_s, smooth.end_s(), 0), sharp.legs);
        for (std::size_t k = first; k < sharp.legs.size(); ++k) sharp.legs[k].is_tail = true;
    }
    return sharp;
}

Trajectory remainder_of(const Trajectory& trajectory, double time_s) {
    Place place = place_of(trajectory, time_s);
    const double sliver_s = kShortestArcShare * (trajectory.end_s() - time_s);
    if (place.leg + 1 < trajectory.legs.size() && trajectory.legs[place.leg].duration_s - place.elapsed_s < sliver_s) {
        place.elapsed_s -= trajectory.legs[place.leg++].duration_s;
    }
    Trajectory rest = trajectory;
    rest.start_s = time_s;
    rest.knots.clear();
    rest.legs.erase(rest.legs.begin(), rest.legs.begin() + static_cast<std::ptrdiff_t>(place.leg));
    rest.legs.front().duration_s -= place.elapsed_s;
    rest.legs.front().starts_arc = true;
    // Only the legs before a vertical descent can turn. Once that has begun, all are let turn again.
    if (rest.legs.front().is_upright) {
        for (Leg& leg : rest.legs) leg.is_upright = false;
    }
    const auto turning_legs = [&] {
        return std::span(rest.legs.begin(), std::ranges::find_if(rest.legs, &Leg::is_upright));
    };
    if (turning_legs().size() >= kFewestLegsLeft || rest.legs.front().duration_s <= 0) return rest;

    while (turning_legs().size() < kFewestLegsLeft) {
        const auto longest = std::ranges::max_element(rest.legs.begin(), rest.legs.begin() + std::ssize(turning_legs()),
                                                      {}, &Leg::duration_s);
        longest->duration_s /= 2;
        Leg second = *longest;
        second.starts_arc = false;
        rest.legs.insert(longest + 1, second);
    }
    for (Leg& leg : rest.legs) {
        const Turning turning = trajectory.turning_at(time_s);
        leg.control_rad = turning.angle_rad + turning.rate_radps * leg.duration_s / 2;
        time_s += leg.duration_s;
    }
    return rest;
}

void mark_tail(Trajectory& guess, double tail_s) {
    if (tail_s <= 0 || guess.legs.empty() || guess.legs.back().is_tail) return;
    std::size_t first = guess.legs.size();
    do {
        Leg& leg = guess.legs[--first];
        leg.is_tail = true;
        leg.throttle += (guess.idle_throttle - leg.throttle) * std::min(1.0, tail_s / leg.duration_s);
        tail_s -= leg.duration_s;
    } while (first > guess.legs.size() / 2 && tail_s > guess.legs[first - 1].duration_s / 2);
    if (guess.is_bang_bang) guess.legs[first].starts_arc = true;
}

}  // namespace lander::planner
