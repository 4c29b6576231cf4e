#include "lander/pilots/planner/orbital_guess.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace lander::planner {
namespace {

constexpr int kArcSamples = 12;
constexpr int kWaits = 8;
constexpr double kLongestTransfer_rad = 5.5;

/// By Binet's equation, 1/r = mean + cosine·cos φ + sine·sin φ, where φ is the angle travelled.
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
          way_m_(std::clamp(problem.start.position_m.x + problem.stopping_distance_m(), problem.goal.left_m,
                            problem.goal.right_m) -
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

    /// The impulse, with the weight that the engine bears while it changes the speed from or to a rest.
    glm::dvec2 burnt(const glm::dvec2& impulse_mps, double weight_share) const {
        const double burn_s = glm::length(impulse_mps) / (problem_.full_throttle * problem_.thrust_mps2());
        return {side_ * impulse_mps.x, impulse_mps.y + 0.5 * weight_share * problem_.dynamics.gravity_mps2 * burn_s};
    }

    void try_transfers(const ArcEnd& from, double from_rad, double span_rad) {
        if (span_rad > kLongestTransfer_rad || span_rad < 1e-4) return;
        const SinCos span = sin_cos(span_rad);
        const double goal_pm = 1 / (radius_m_ + problem_.goal.y_m);
        const double present_slope = from.velocity_mps.y / std::max(from.velocity_mps.x, 1e-9);
        for (int i = -12; i <= 13; ++i) {
            // Finer about level, where orbits are; and the last keeps the slope that it has.
            const double slope =
                i == 13 ? present_slope : std::copysign(square(square(i / 8.0)) * 0.4 + std::abs(i) * 0.002, i);
            Conic conic{0, 0, -slope * from.inverse_radius_pm};
            conic.mean_pm = (goal_pm - from.inverse_radius_pm * span.cos - conic.sine_pm * span.sin) / (1 - span.cos);
            conic.cosine_pm = from.inverse_radius_pm - conic.mean_pm;
            const std::optional<ArcEnd> end = flown(conic, from_rad, span_rad);
            if (!end || end->velocity_mps.y > 0) continue;
            const glm::dvec2 leaving_mps =
                glm::dvec2(1, slope) * (std::sqrt(mu_ / conic.mean_pm) * from.inverse_radius_pm);
            const double weight_share = std::max(0.0, 1 - square(from.velocity_mps.x) / (mu_ * from.inverse_radius_pm));
            const Transfer transfer{from.time_s, end->time_s, burnt(leaving_mps - from.velocity_mps, weight_share),
                                    burnt(-end->velocity_mps, 1)};
            if (!best_ || transfer.delta_v_mps() < best_->delta_v_mps()) best_ = transfer;
        }
    }

    const Problem& problem_;
    double radius_m_;
    double mu_;
    double way_m_;
    double side_;
    std::optional<Transfer> best_;
};

}  // namespace

double Transfer::delta_v_mps() const {
    return glm::length(departure_mps) + glm::length(arrival_mps);
}

std::optional<Transfer> cheapest_transfer(const Problem& problem) {
    if (problem.dynamics.curvature_pm == 0 || problem.dynamics.gravity_mps2 == 0) return std::nullopt;
    return TransferScan(problem).best();
}

Trajectory transfer_guess(const Problem& problem, const Transfer& transfer) {
    const Dynamics& dynamics = problem.dynamics;
    double mass_kg = problem.start.mass_kg;
    const auto burn_s = [&](const glm::dvec2& impulse_mps) {
        const double constant_s = glm::length(impulse_mps) * mass_kg / (problem.full_throttle * dynamics.thrust_n);
        const double ratio = constant_s * problem.full_throttle * dynamics.mass_flow_kgps / mass_kg;
        mass_kg *= std::max(0.2, 1 - ratio / (1 + ratio / 2));
        return constant_s / (1 + ratio / 2);
    };
    const double spin_up_s =
        std::max(problem.turn_rate_radps / problem.turn_acceleration_radps2, 0.15 / problem.turn_rate_radps);
    const auto turn_s = [&](double turn_rad) {
        return std::abs(turn_rad) / (0.8 * problem.turn_rate_radps) + 2 * spin_up_s;
    };
    const double first_s = std::max(burn_s(transfer.departure_mps), 0.1 * spin_up_s);
    const double last_s = burn_s(transfer.arrival_mps);
    const double start_rad = problem.start.angle_rad;
    const double first_rad = arctan2(-transfer.departure_mps.x, transfer.departure_mps.y);
    const double last_rad = arctan2(-transfer.arrival_mps.x, transfer.arrival_mps.y);

    Trajectory guess{dynamics, problem.start_s, {}, {}, true, problem.idle_throttle};
    const auto add_arc = [&](double duration_s, double throttle, std::initializer_list<double> shares, double from_rad,
                             double to_rad) {
        double done = 0;
        for (const double share : shares) {
            guess.legs.push_back(
                {share * duration_s, throttle, from_rad + (to_rad - from_rad) * (done + share / 2), done == 0});
            done += share;
        }
    };
    // A lander that is slow and low cannot wait to turn, and does so under power.
    const bool can_wait = problem.start.position_m.y - problem.floor->at(problem.start.position_m.x).height_m >
                              problem.clearance_m + dynamics.gravity_mps2 * square(turn_s(first_rad - start_rad)) / 2 ||
                          transfer.wait_s > 0;
    const double wait_s = can_wait ? std::max(transfer.wait_s - first_s / 2, turn_s(first_rad - start_rad)) : 0;
    if (can_wait) {
        add_arc(wait_s, problem.idle_throttle, {0.1, 0.25, 0.3, 0.25, 0.1}, start_rad, first_rad);
        add_arc(first_s, problem.full_throttle, {0.5, 0.5}, first_rad, first_rad);
    } else {
        add_arc(first_s + turn_s(first_rad) / 4, problem.full_throttle, {0.05, 0.1, 0.15, 0.2, 0.25, 0.25}, first_rad,
                first_rad);
    }
    const double coast_s =
        transfer.wait_s + transfer.coast_s - (can_wait ? wait_s + first_s : first_s / 2) - last_s / 2;
    add_arc(std::max(coast_s, spin_up_s), problem.idle_throttle, {0.06, 0.18, 0.26, 0.26, 0.18, 0.06}, first_rad,
            last_rad);
    const double upright_s = std::min(turn_s(last_rad), last_s / 2);
    add_arc(last_s - upright_s / 2, problem.full_throttle, {0.3, 0.3, 0.22, 0.12, 0.06}, last_rad, last_rad);
    add_arc(upright_s, problem.full_throttle, {0.5, 0.33, 0.17}, last_rad, 0);
    return guess;
}

}  // namespace lander::planner
