// The equations of motion over a sphere. The tick flies them, and the planner differentiates them.
#pragma once

namespace lander {

template <class Number>
struct RoundRates {
    Number x_mps, vx_mps2, vy_mps2;  ///< And y changes by vy, as on a flat world.
};

/// x is measured along the ground and y up from it. The velocity and the thrust's acceleration (ax, ay) are in the
/// local horizontal and vertical. At r = R + y from the centre those axes turn at vx/r, which adds the terms in vx:
///
///     x' = vx·R/r      vx' = ax - vx·vy/r      vy' = ay + vx²/r - g·R²/r²
///
/// Stored flights verify only while the arithmetic keeps this order.
template <class Number>
RoundRates<Number> round_world_rates(double radius_m, double gravity_mps2, const Number& y_m, const Number& vx_mps,
                                     const Number& vy_mps, const Number& ax_mps2, const Number& ay_mps2) {
    const Number shrink = radius_m / (y_m + radius_m);
    const Number ground_mps = vx_mps * shrink;
    const Number turning_radps = ground_mps / radius_m;
    return {ground_mps, ax_mps2 - turning_radps * vy_mps,
            ay_mps2 + turning_radps * vx_mps - shrink * gravity_mps2 * shrink};
}

}  // namespace lander
