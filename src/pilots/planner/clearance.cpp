#include "pilots/planner/clearance.hpp"

#include <algorithm>
#include <cmath>

namespace lander::planner {
namespace {

// A tilt lowers one foot by at most the half span for each radian. The rest is for a tilt that is more than planned.
constexpr double kDipHalfSpans = 1.3;
// A weak engine comes down so slowly that a share of its straight descent would leave next to no room for errors. So it
// is taken to brake at up to one gravity, but at no more than this many times what it can, or that descent would be
// shut.
constexpr double kMostTaperGain = 3;
// A lander that starts too low is given this many times as long to climb as it would need at full thrust.
constexpr double kClimbTimeAllowance = 2;
// A leg that stays this share of `far_m` over the floor's peak is not searched, which saves time.
constexpr double kOutOfReachShare = 0.01;
// Each half leg is sampled at its middle and at its end, so the samples are this share of a leg apart.
constexpr double kSampleSpacing = 0.25;
// The path's direction is that of the chord from this share of a leg before a point to as far after it.
constexpr double kChordShare = 1e-3;

}  // namespace

/// The search for one low point. It is at a sample, at the bottom of a swoop, or over a corner of the floor.
class Clearance::HalfLeg {
public:
    HalfLeg(const Clearance& clearance, std::size_t leg, double leg_start_s)
        : clearance_(clearance),
          floor_(*clearance.problem_.floor),
          leg_(clearance.path_.legs[leg]),
          from_(clearance.path_.knots[leg]),
          to_(clearance.path_.knots[leg + 1]),
          leg_start_s_(leg_start_s) {}

    LowPoint lowest(double from_share) {
        lowest_ = {clearance_.far_m_, from_share, 0, 0};
        // The cubic lies within the hull of its four Bézier points.
        const double third_s = leg_.duration_s / 3;
        const double lowest_m = std::min({from_.position_m.y, from_.position_m.y + from_.velocity_mps.y * third_s,
                                          to_.position_m.y, to_.position_m.y - to_.velocity_mps.y * third_s});
        if (lowest_m - floor_.peak_m() - clearance_.problem_.clearance_m > kOutOfReachShare * clearance_.far_m_)
            return lowest_;
        const glm::dvec2 start_m = position_m(from_share);
        Sample before{from_share, start_m, floor_.at(start_m.x)};
        for (const double share : {from_share + kSampleSpacing, from_share + 2 * kSampleSpacing}) {
            const Sample after = sample_at(share);
            consider(after);
            consider_swoop_before(after);
            consider_corner_between(before, after);
            before = after;
        }
        return lowest_;
    }

private:
    struct Sample {
        double share = 0;
        glm::dvec2 position_m{0};
        Floor::Sample under;
    };

    glm::dvec2 position_m(double share) const { return Hermite(share, leg_.duration_s).between(from_, to_); }

    Sample sample_at(double share) const {
        const glm::dvec2 at_m = position_m(share);
        return {share, at_m, floor_.at(at_m.x)};
    }

    void consider(double s, double height_m, double slope) {
        // The headroom is always less than the whole clearance, so this point cannot be the lowest.
        if (height_m - clearance_.problem_.clearance_m >= lowest_.slack_m) return;
        const double angle_rad =
            square(1 - s) * from_.angle_rad + 2 * s * (1 - s) * leg_.control_rad + s * s * to_.angle_rad;
        const Headroom needed = clearance_.headroom(leg_start_s_ + s * leg_.duration_s, angle_rad);
        const double slack_m = height_m - needed.height_m;
        if (slack_m < lowest_.slack_m) lowest_ = {slack_m, s, slope, needed.m_per_rad};
    }

    void consider(const Sample& sample) {
        consider(sample.share, sample.position_m.y - sample.under.height_m, sample.under.slope);
    }

    /// A path that sinks towards the floor and then rises from it is lowest where the two run parallel. One step of
    /// the secant method finds that place.
    void consider_swoop_before(const Sample& after) {
        const auto rise_m = [&](double share) {
            const glm::dvec2 chord_m = position_m(share + kChordShare) - position_m(share - kChordShare);
            return chord_m.y - after.under.slope * chord_m.x;
        };
        const double after_m = rise_m(after.share);
        if (!(after_m > 0)) return;
        const double before_m = rise_m(after.share - kSampleSpacing);
        if (before_m < 0) consider(sample_at(after.share - kSampleSpacing * after_m / (after_m - before_m)));
    }

    /// Of the floor's corners between two samples, this takes the highest against the line that joins them.
    void consider_corner_between(const Sample& before, const Sample& after) {
        const std::size_t first = std::min(before.under.next, after.under.next);
        const std::size_t end = std::max(before.under.next, after.under.next);
        if (first == end) return;
        const glm::dvec2 run_m = after.position_m - before.position_m;
        const double path_slope = run_m.y / run_m.x;
        const std::span<const glm::dvec2> corners_m = floor_.points_m();
        const auto height_m = [&](std::size_t i) { return corners_m[i].y - path_slope * corners_m[i].x; };
        std::size_t highest = first;
        for (std::size_t i = first + 1; i < end; ++i) {
            if (height_m(i) > height_m(highest)) highest = i;
        }
        const glm::dvec2& corner_m = corners_m[highest];
        const double share = after.share - kSampleSpacing * (after.position_m.x - corner_m.x) / run_m.x;
        // A corner has every slope between those of its two sides. The one that counts is the nearest to the path's.
        const double slope =
            std::min(std::max(path_slope, floor_.slope_before(highest + 1)), floor_.slope_before(highest));
        const glm::dvec2 over_m = position_m(share) - corner_m;
        consider(share, over_m.y - slope * over_m.x, slope);
    }

    const Clearance& clearance_;
    const Floor& floor_;
    const Leg& leg_;
    const PathPoint& from_;
    const PathPoint& to_;
    double leg_start_s_;
    LowPoint lowest_;
};

/// A straight descent at full thrust is at a height of t·(v + a·t/2), a time t before it touches down at speed v.
double taper_height_m(const Problem& problem, double to_go_s) {
    const double climb_mps2 = problem.climb_mps2();
    const double braking_mps2 =
        std::max(climb_mps2, std::min(problem.dynamics.gravity_mps2, kMostTaperGain * climb_mps2));
    return problem.taper_share * to_go_s * (problem.touchdown_mps + braking_mps2 * to_go_s / 2);
}

Clearance::Clearance(const Problem& problem, const Trajectory& path, double far_m)
    : problem_(problem),
      path_(path),
      far_m_(far_m),
      total_s_(path.duration_s()),
      climb_mps2_(problem.climb_mps2()),
      start_deficit_m_(std::max(0.0, problem.floor->at(problem.start.position_m.x).height_m + problem.clearance_m -
                                         problem.start.position_m.y)) {}

/// For most of a flight this is nearly the problem's whole clearance. That cannot be kept at either end: a lander must
/// touch the pad, and it may start close to the ground.
Headroom Clearance::headroom(double elapsed_s, double angle_rad) const {
    double upright_m = taper_height_m(problem_, total_s_ - elapsed_s);
    const double dip_m_per_rad = std::copysign(kDipHalfSpans * problem_.half_span_m, angle_rad);
    if (start_deficit_m_ > 0) {
        // It begins at the height that the lander has, and rises along a parabola. There is time to turn a radian too.
        const double climb_s =
            kClimbTimeAllowance * std::sqrt(2 * start_deficit_m_ / climb_mps2_) + 1 / problem_.turn_rate_radps;
        const double start_dip_m = std::abs(dip_m_per_rad * problem_.start.angle_rad);
        upright_m = std::min(
            upright_m, problem_.clearance_m - (start_deficit_m_ + start_dip_m) * (1 - square(elapsed_s / climb_s)));
    }
    const double tilted_m = upright_m + dip_m_per_rad * angle_rad;
    if (tilted_m <= 0) return {tilted_m, dip_m_per_rad};
    // h / √(1 + (h/c)²) levels off at the clearance c, and its derivative by h is the cube of that factor. A plain
    // minimum would hide from the search that less tilt needs less room.
    const double factor = 1 / std::sqrt(1 + square(tilted_m / problem_.clearance_m));
    return {tilted_m * factor, dip_m_per_rad * factor * factor * factor};
}

[[gnu::flatten]] LowPoint Clearance::low_point(std::size_t leg, double leg_start_s, double from_share) const {
    return HalfLeg(*this, leg, leg_start_s).lowest(from_share);
}

}  // namespace lander::planner
