#include "lander/pilots/planner/motion.hpp"

namespace lander::planner {
namespace {

/// Simpson's rule is linear in the three pushes, and a push's size and its angle have no input in common. So most of
/// the derivatives that a Dual would carry are zero, and leaving them out is four times quicker. It sets no values.
[[gnu::flatten]] Motion<Dual> differentiate_flat_leg(const Dynamics& dynamics, const Motion<double>& at,
                                                     const LegInputs<double>& leg) {
    using Size = DualOf<4>;
    constexpr std::array<std::size_t, 4> kSizeInputs{4, 8, 9, 10};
    constexpr std::size_t kFirstAngleInput = 5;
    constexpr std::size_t kDurationInput = 9;
    constexpr std::array<std::array<double, 3>, 3> kAngleShares{{{1, 0, 0}, {0.25, 0.5, 0.25}, {0, 0, 1}}};
    constexpr std::array kSpeedShares{1.0 / 6, 4.0 / 6, 1.0 / 6};
    constexpr std::array kPlaceShares{1.0 / 6, 2.0 / 6, 0.0};

    const LegInputs<Size> sized{
        Size::input(leg.mass_kg, 0),        {}, {}, {}, Size::input(leg.throttle, 1), Size::input(leg.duration_s, 2),
        Size::input(leg.engine_throttle, 3)};
    Size gap = sized.engine_throttle - sized.throttle;
    const std::array<Size, 3> thrusts_mps2 = thrusts_in(dynamics, sized, 0, 1, gap);

    const double time_s = leg.duration_s;
    Motion<Dual> end{Dual::input(0, 0), Dual::input(0, 1), Dual::input(0, 2), Dual::input(0, 3)};
    end.x_m.by[2] = end.y_m.by[3] = time_s;
    end.x_m.by[kDurationInput] = at.vx_mps;
    end.y_m.by[kDurationInput] = at.vy_mps - dynamics.gravity_mps2 * time_s;
    end.vy_mps.by[kDurationInput] = -dynamics.gravity_mps2;
    for (std::size_t i = 0; i < 3; ++i) {
        const Size& thrust_mps2 = thrusts_mps2[i];
        const std::array<double, 3>& shares = kAngleShares[i];
        const SinCos angle =
            sin_cos(shares[0] * leg.first_rad + shares[1] * leg.control_rad + shares[2] * leg.last_rad);
        // `along` is this axis's share of the push, and `turning` its derivative by the angle.
        const auto add = [&](Dual& sum, double weight, double weight_ps, double along, double turning) {
            for (std::size_t j = 0; j < 4; ++j) sum.by[kSizeInputs[j]] += weight * along * thrust_mps2.by[j];
            for (std::size_t j = 0; j < 3; ++j)
                sum.by[kFirstAngleInput + j] += weight * turning * thrust_mps2.value * shares[j];
            sum.by[kDurationInput] += weight_ps * along * thrust_mps2.value;
        };
        const double place_s = kPlaceShares[i] * time_s;
        add(end.x_m, place_s * time_s, 2 * place_s, -angle.sin, -angle.cos);
        add(end.y_m, place_s * time_s, 2 * place_s, angle.cos, -angle.sin);
        add(end.vx_mps, kSpeedShares[i] * time_s, kSpeedShares[i], -angle.sin, -angle.cos);
        add(end.vy_mps, kSpeedShares[i] * time_s, kSpeedShares[i], angle.cos, -angle.sin);
    }
    return end;
}

}  // namespace

/// With z lags in the step, the curve's moments are Mₙ = ∫ sⁿ·exp(−z·s) ds over s from 0 to 1, and dMₙ/dz = −Mₙ₊₁.
LagWeights::LagWeights(double lags) {
    const double at_middle = exponential(-lags / 2);
    const double at_end = square(at_middle);
    left_at_middle = {at_middle, -at_middle / 2};
    left_at_end = {at_end, -at_end};

    // Integrating by parts gives z·Mₙ = n·Mₙ₋₁ − exp(−z). For a small z that is stable only from the top down.
    constexpr double kStableUpwardsFrom = 0.25;
    constexpr std::size_t kHighestMoment = 12;
    std::array<double, 4> moments{};
    if (lags >= kStableUpwardsFrom) {
        const double per_lag = 1 / lags;
        moments[0] = (1 - at_end) * per_lag;
        for (std::size_t n = 1; n < 4; ++n) moments[n] = (static_cast<double>(n) * moments[n - 1] - at_end) * per_lag;
    } else {
        double moment = at_end / kHighestMoment;
        for (std::size_t n = kHighestMoment; n-- > 0;) {
            moment = (lags * moment + at_end) / static_cast<double>(n + 1);
            if (n < 4) moments[n] = moment;
        }
    }
    // The parabolas that are 1 at one of the three points and 0 at the others, over Simpson's 1/6, 4/6 and 1/6.
    constexpr std::array<std::array<double, 3>, 3> kParabolas{{{6, -18, 12}, {0, 6, -6}, {0, -6, 12}}};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t n = 0; n < 3; ++n) {
            sampled[i].value += kParabolas[i][n] * moments[n];
            sampled[i].slope -= kParabolas[i][n] * moments[n + 1];
        }
    }
}

double lagged_throttle(const Dynamics& dynamics, double engine_throttle, double throttle, double time_s) {
    if (dynamics.lag_s == 0) return throttle;
    constexpr double kClosedGap = 1e-12;  // it is cut to none, since a coast with no thrust is quicker to fly
    const double gap = (engine_throttle - throttle) * exponential(-time_s / dynamics.lag_s);
    return std::abs(gap) < kClosedGap ? throttle : throttle + gap;
}

Motion<Dual> differentiate_leg(const Dynamics& dynamics, const Motion<double>& at, const LegInputs<double>& leg) {
    if (dynamics.curvature_pm == 0) return differentiate_flat_leg(dynamics, at, leg);
    return fly_leg<Dual>(
        dynamics,
        {Dual::input(at.x_m, 0), Dual::input(at.y_m, 1), Dual::input(at.vx_mps, 2), Dual::input(at.vy_mps, 3)},
        {Dual::input(leg.mass_kg, 4), Dual::input(leg.first_rad, 5), Dual::input(leg.control_rad, 6),
         Dual::input(leg.last_rad, 7), Dual::input(leg.throttle, 8), Dual::input(leg.duration_s, 9),
         Dual::input(leg.engine_throttle, 10)});
}

}  // namespace lander::planner
