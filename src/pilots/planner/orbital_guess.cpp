// A transfer is a wait on the present orbit, an impulse, a coast along a conic to the goal, and an impulse that stops
// the lander there. Through two given points there is one conic for each slope at which it leaves the first. So a scan
// of the wait and of that slope covers every transfer.
#include "lander/pilots/planner/orbital_guess.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "pilots/planner/rules_of_thumb.hpp"

namespace lander::planner {
namespace {

// The scan is coarse, since it is made for every goal, and the search that follows refines it.
constexpr int kArcSamples = 12;  // where a conic is timed and checked against the floor
constexpr int kWaits = 8;        // evenly spaced along the way
// The slopes on each side of level. They are 0.002 apart there, because an orbit is very sensitive to its slope, and
// spread out with the fourth power, to 0.4 at the eighth and about 2 at the last, for a hop.
constexpr int kSlopesEachWay = 12;
constexpr double kFinestSlopeStep = 0.002;
constexpr double kHopSlope = 0.4;
constexpr double kHopSlopeIndex = 8;

// The conic through two points is found by dividing by 1 − cos of the angle between them, so that angle must keep away
// from none and from a whole lap.
constexpr double kShortestTransfer_rad = 1e-4;
constexpr double kLongestTransfer_rad = 5.5;
// The present slope is found by dividing by the forward speed.
constexpr double kSlowestForward_mps = 1e-9;
// In a burn between rest and orbital speed, the weight runs from all to none. The engine is taken to bear this share.
constexpr double kMeanWeightShare = 0.5;

// The rocket equation's fraction goes wrong for a very long burn, and could leave no mass. At least this share is left.
constexpr double kLeastMassLeftShare = 0.2;
// The first burn lasts at least this share of a spin-up, so that the search has something to stretch.
constexpr double kShortestDepartureShare = 0.1;
// A burn that starts before the lander has turned wastes thrust, so it is longer by this share of the turn.
constexpr double kWastedTurnShare = 0.25;

// How each arc of a guess is cut into legs. They are short where a turn starts or stops, and towards touchdown.
constexpr std::array kWaitLegShares{0.1, 0.25, 0.3, 0.25, 0.1};
constexpr std::array kDepartureLegShares{0.5, 0.5};
constexpr std::array kTurningDepartureLegShares{0.05, 0.1, 0.15, 0.2, 0.25, 0.25};
constexpr std::array kCoastLegShares{0.06, 0.18, 0.26, 0.26, 0.18, 0.06};
constexpr std::array kBrakingLegShares{0.3, 0.3, 0.22, 0.12, 0.06};
constexpr std::array kUprightLegShares{0.5, 0.33, 0.17};

double scanned_slope(int index) {
    return std::copysign(square(square(index / kHopSlopeIndex)) * kHopSlope + std::abs(index) * kFinestSlopeStep,
                         index);
}

/// By Binet's equation, 1/r = mean + cosine·cos φ + sine·sin φ, where φ is the angle travelled. With an angular
/// momentum h, the mean is μ/h², the forward speed is h/r, the upward speed is −h·d(1/r)/dφ, and dt = r²·dφ/h.
struct Conic {
    double mean_pm = 0;
    double cosine_pm = 0;
    double sine_pm = 0;

    double inverse_radius_pm(const SinCos& angle) const {
        return mean_pm + cosine_pm * angle.cos + sine_pm * angle.sin;
    }
};

struct ArcEnd {
    double time_s = 0;
    double inverse_radius_pm = 0;
    glm::dvec2 velocity_mps{0};  ///< Forwards and up.
};

class TransferScan {
public:
    explicit TransferScan(const Problem& problem)
        : problem_(problem),
          radius_m_(1 / problem.dynamics.curvature_pm),
          mu_(problem.dynamics.gravity_mps2 * square(radius_m_)),
          way_m_(nearest_x_m(problem.goal, problem.start.position_m.x + problem.stopping_distance_m()) -
                 problem.start.position_m.x),
          side_(std::copysign(1.0, way_m_)) {}

    std::optional<Transfer> best() {
        const PathPoint& start = problem_.start;
        const double way_rad = std::abs(way_m_) / radius_m_;
        const ArcEnd now{0, 1 / (radius_m_ + start.position_m.y), {side_ * start.velocity_mps.x, start.velocity_mps.y}};
        try_transfers(now, 0, way_rad);
        if (now.velocity_mps.x > 0) {
            const double momentum = now.velocity_mps.x / now.inverse_radius_pm;
            const Conic orbit{mu_ / square(momentum), now.inverse_radius_pm - mu_ / square(momentum),
                              -now.velocity_mps.y / momentum};
            for (int i = 1; i < kWaits; ++i) {
                const double wait_rad = way_rad * i / kWaits;
                if (const std::optional<ArcEnd> later = flown(orbit, 0, wait_rad))
                    try_transfers(*later, wait_rad, way_rad - wait_rad);
            }
        }
        return best_;
    }

private:
    /// Nothing if the arc escapes or meets the floor.
    std::optional<ArcEnd> flown(const Conic& conic, double from_rad, double span_rad) const {
        if (!(conic.mean_pm > 0)) return std::nullopt;
        const double momentum = std::sqrt(mu_ / conic.mean_pm);
        ArcEnd end;
        for (int i = 0; i < kArcSamples; ++i) {
            const double angle_rad = span_rad * (i + 0.5) / kArcSamples;
            const double inverse_pm = conic.inverse_radius_pm(sin_cos(angle_rad));
            const double x_m = problem_.start.position_m.x + side_ * radius_m_ * (from_rad + angle_rad);
            const double ground_m = problem_.floor ? problem_.floor->at(x_m).height_m
                                                   : std::min(problem_.goal.y_m, problem_.start.position_m.y);
            if (!(inverse_pm > 0 && inverse_pm * (radius_m_ + ground_m) < 1)) return std::nullopt;
            end.time_s += span_rad / kArcSamples / (momentum * square(inverse_pm));
        }
        const SinCos last = sin_cos(span_rad);
        end.inverse_radius_pm = conic.inverse_radius_pm(last);
        end.velocity_mps =
            momentum * glm::dvec2(end.inverse_radius_pm, conic.cosine_pm * last.sin - conic.sine_pm * last.cos);
        return end;
    }

    /// An impulse in the world's axes, with what gravity takes while it is burnt. `weight_share` is how much of its
    /// weight the lander has: 1 at rest, and 0 at orbital speed.
    glm::dvec2 with_gravity_loss(const glm::dvec2& impulse_mps, double weight_share) const {
        const double burn_s = glm::length(impulse_mps) / (problem_.full_throttle * problem_.thrust_mps2());
        return {side_ * impulse_mps.x,
                impulse_mps.y + kMeanWeightShare * weight_share * problem_.dynamics.gravity_mps2 * burn_s};
    }

    void try_transfers(const ArcEnd& from, double from_rad, double span_rad) {
        if (span_rad > kLongestTransfer_rad || span_rad < kShortestTransfer_rad) return;
        const SinCos span = sin_cos(span_rad);
        const double goal_pm = 1 / (radius_m_ + problem_.goal.y_m);
        const double weight_share = std::max(0.0, 1 - square(from.velocity_mps.x) / (mu_ * from.inverse_radius_pm));
        const auto try_slope = [&](double slope) {
            Conic conic{0, 0, -slope * from.inverse_radius_pm};
            conic.mean_pm = (goal_pm - from.inverse_radius_pm * span.cos - conic.sine_pm * span.sin) / (1 - span.cos);
            conic.cosine_pm = from.inverse_radius_pm - conic.mean_pm;
            const std::optional<ArcEnd> end = flown(conic, from_rad, span_rad);
            if (!end || end->velocity_mps.y > 0) return;  // it must come down on to the goal
            const glm::dvec2 leaving_mps =
                glm::dvec2(1, slope) * (std::sqrt(mu_ / conic.mean_pm) * from.inverse_radius_pm);
            const Transfer transfer{from.time_s, end->time_s,
                                    with_gravity_loss(leaving_mps - from.velocity_mps, weight_share),
                                    with_gravity_loss(-end->velocity_mps, 1)};
            if (!best_ || transfer.delta_v_mps() < best_->delta_v_mps()) best_ = transfer;
        };
        for (int i = -kSlopesEachWay; i <= kSlopesEachWay; ++i) try_slope(scanned_slope(i));
        // The slope that it already has needs only a change of speed.
        try_slope(from.velocity_mps.y / std::max(from.velocity_mps.x, kSlowestForward_mps));
    }

    const Problem& problem_;
    double radius_m_;
    double mu_;
    double way_m_;  ///< To the goal, with its sign.
    double side_;   ///< 1 if forwards is to the right, and −1 if to the left.
    std::optional<Transfer> best_;
};

struct SpreadImpulse {
    double duration_s = 0;
    double angle_rad = 0;
    double end_mass_kg = 0;
};

/// An impulse as a burn at the plan's full throttle.
SpreadImpulse spread_out(const Problem& problem, const glm::dvec2& impulse_mps, double mass_kg) {
    const Dynamics& dynamics = problem.dynamics;
    const double at_constant_mass_s = glm::length(impulse_mps) * mass_kg / (problem.full_throttle * dynamics.thrust_n);
    const double ratio = at_constant_mass_s * problem.full_throttle * dynamics.mass_flow_kgps / mass_kg;
    return {at_constant_mass_s / lightening_gain(ratio), angle_along_rad(impulse_mps),
            mass_kg * std::max(kLeastMassLeftShare, 1 - ratio / lightening_gain(ratio))};
}

/// Adds an arc that turns steadily from one angle to another.
void add_guessed_arc(Trajectory& guess, double duration_s, double throttle, std::span<const double> leg_shares,
                     double from_rad, double to_rad) {
    double done = 0;
    for (const double share : leg_shares) {
        const double control_rad = from_rad + (to_rad - from_rad) * (done + share / 2);
        guess.legs.push_back({share * duration_s, throttle, control_rad, done == 0});
        done += share;
    }
}

}  // namespace

double Transfer::delta_v_mps() const {
    return glm::length(departure_mps) + glm::length(arrival_mps);
}

std::optional<Transfer> cheapest_transfer(const Problem& problem) {
    if (problem.dynamics.curvature_pm == 0 || problem.dynamics.gravity_mps2 == 0) return std::nullopt;
    return TransferScan(problem).best();
}

/// Each burn is centred on the moment of its impulse, as far as the time to turn allows.
Trajectory transfer_guess(const Problem& problem, const Transfer& transfer) {
    const PathPoint& start = problem.start;
    const double idle = problem.idle_throttle;
    const double full = problem.full_throttle;
    const double spin_up_s =
        std::max(problem.turn_rate_radps / problem.turn_acceleration_radps2, shortest_spin_up_s(problem));
    const auto turn_s = [&](double turn_rad) {
        return std::abs(turn_rad) / (kGuessTurnShare * problem.turn_rate_radps) + 2 * spin_up_s;
    };
    const SpreadImpulse first = spread_out(problem, transfer.departure_mps, start.mass_kg);
    const SpreadImpulse last = spread_out(problem, transfer.arrival_mps, first.end_mass_kg);
    const double first_s = std::max(first.duration_s, kShortestDepartureShare * spin_up_s);
    Trajectory guess{problem.dynamics, problem.start_s, {}, {}, true, idle};

    // A lander that would fall too low while it turned cannot wait for that, and turns under power.
    const double first_turn_s = turn_s(first.angle_rad - start.angle_rad);
    const double height_m = start.position_m.y - problem.floor->at(start.position_m.x).height_m;
    const double drop_m = problem.dynamics.gravity_mps2 * square(first_turn_s) / 2;
    double coast_start_s = first_s / 2;
    if (height_m > problem.clearance_m + drop_m || transfer.wait_s > 0) {
        const double wait_s = std::max(transfer.wait_s - first_s / 2, first_turn_s);
        add_guessed_arc(guess, wait_s, idle, kWaitLegShares, start.angle_rad, first.angle_rad);
        add_guessed_arc(guess, first_s, full, kDepartureLegShares, first.angle_rad, first.angle_rad);
        coast_start_s = wait_s + first_s;
    } else {
        add_guessed_arc(guess, first_s + kWastedTurnShare * turn_s(first.angle_rad), full, kTurningDepartureLegShares,
                        first.angle_rad, first.angle_rad);
    }

    const double coast_s = transfer.wait_s + transfer.coast_s - coast_start_s - last.duration_s / 2;
    add_guessed_arc(guess, std::max(coast_s, spin_up_s), idle, kCoastLegShares, first.angle_rad, last.angle_rad);

    // The last burn ends with a swing upright, about half of which still brakes.
    const double upright_s = std::min(turn_s(last.angle_rad), last.duration_s / 2);
    add_guessed_arc(guess, last.duration_s - upright_s / 2, full, kBrakingLegShares, last.angle_rad, last.angle_rad);
    add_guessed_arc(guess, upright_s, full, kUprightLegShares, last.angle_rad, 0);
    mark_tail(guess, problem.tail_s());
    return guess;
}

}  // namespace lander::planner
