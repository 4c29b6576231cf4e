// One landing to be optimised: from a state to a goal, within the vehicle's limits.
#pragma once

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

struct Problem {
    Problem(const Scenario& model, const State& state, const Caution& caution);

    Dynamics dynamics;
    /// An engine with a lag acts like a prompt one that late. So the plan starts one lag from now, at the state that
    /// the present thrust leads to, and its throttle is commanded one lag early.
    double lag_s;
    double start_s;
    PathPoint start;

    double idle_throttle;
    double full_throttle;  ///< Short of 1 by the margin.
    double turn_rate_radps;
    double turn_acceleration_radps2;  ///< Infinite for the `ideal` attitude model.
    double turning_kg_per_rad = 0;    ///< The `ideal` model burns fuel for the angle that it turns.
    double turning_kg_per_radps = 0;  ///< Thrusters burn it for each change of rate.

    double touchdown_mps;
    double flare_m;      ///< The plan ends this far over the pad, and the last of the way is at the touchdown speed.
    double clearance_m;  ///< Over the floor: room to tilt, and some to spare.

    double taper_share;  ///< Near touchdown the clearance is this share of the height of a straight descent.
    double half_span_m;  ///< From the lander's middle to a foot.

    Goal goal;
    std::shared_ptr<const Floor> floor;

    double thrust_mps2() const { return dynamics.thrust_n / start.mass_kg; }
    /// The upward acceleration at the plan's full throttle. It is never quite zero, so that it can divide.
    double climb_mps2() const;
    /// Roughly how far the lander goes, with its sign, before it can stop.
    double stopping_distance_m() const;
    /// Sets the goal, and makes the floor for the way there.
    void aim_at(const Scenario& model, const Goal& new_goal);
};

Dynamics dynamics_of(const Scenario& model);

/// The state one engine lag from now, if the throttle stays as it is.
PathPoint lead_point(const Scenario& model, const State& state);

}  // namespace lander::planner
