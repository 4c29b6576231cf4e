// One landing to be optimised: from a state to a goal, within the vehicle's limits.
#pragma once

#include <limits>
#include <memory>

#include "lander/pilots/planner/floor.hpp"
#include "lander/pilots/planner/trajectory.hpp"
#include "lander/sim/state.hpp"

namespace lander::planner {

/// How much a plan keeps in hand.
struct Caution {
    double thrust_margin = 0;  ///< The share of the thrust that the plan leaves unused.
    double touchdown_mps = 0;
};

/// What the user asks of the path. Each is off at 0.
struct PathLimits {
    double glide_slope_rad = 0;
    double slope_range_m = 0;  ///< The slope holds this far from the touchdown point. It may be infinite.
    double vertical_from_m = 0;
    double clearance_m = 0;

    bool any() const { return glide_slope_rad > 0 || vertical_from_m > 0 || clearance_m > 0; }
};

struct Problem {
    Problem(const Scenario& model, const State& state, const Caution& caution);

    Dynamics dynamics;
    double lag_s = 0;  ///< How early to command the plan's throttles: not at all, as `dynamics` has the lag.
    double start_s;
    PathPoint start;

    double idle_throttle;
    double full_throttle;  ///< Short of 1 by the margin.
    double turn_rate_radps;
    double turn_acceleration_radps2;  ///< Infinite for the `ideal` attitude model.
    double turning_kg_per_rad = 0;    ///< The `ideal` model burns fuel for the angle that it turns.
    double turning_kg_per_radps = 0;  ///< Thrusters burn it for each change of rate.

    double touchdown_mps;
    double flare_m = 0;  ///< The plan ends this far over the pad.
    double clearance_m;  ///< Over the floor: room to tilt, and some to spare.

    double taper_share;  ///< Near touchdown the clearance is this share of the height of a straight descent.
    double half_span_m;  ///< From the lander's middle to a foot.

    Goal goal;
    std::shared_ptr<const Floor> floor;

    double landing_mass_kg;    ///< Roughly, and if anything too much.
    double most_end_throttle;  ///< A lagging engine must have died down to this by touchdown.
    double latest_end_s = std::numeric_limits<double>::infinity();
    double most_lean_rad = 2 * kPi;  ///< A whole turn either way, since angles are not wrapped.
    PathLimits path_limits;          ///< Those that the goal and the floor have been made for.

    double thrust_mps2() const { return dynamics.thrust_n / start.mass_kg; }
    /// The upward acceleration at the plan's full throttle, near the landing. It is never quite zero, so that it can
    /// divide.
    double climb_mps2() const;
    /// Roughly how far the lander goes, with its sign, before it can stop.
    double stopping_distance_m() const;
    /// Sets the goal, and makes the floor for the way there.
    void aim_at(const Scenario& model, const Goal& new_goal);
    /// Roughly how long before touchdown the engine must be cut; 0 if it need not be.
    double tail_s() const;
};

Dynamics dynamics_of(const Scenario& model);

PathPoint present_point(const Scenario& model, const State& state);

/// The state one engine lag from now, if the throttle stays as it is.
PathPoint lead_point(const Scenario& model, const State& state);

}  // namespace lander::planner
