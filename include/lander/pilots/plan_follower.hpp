// Flies a landing plan: its throttle and turning fed forward, and small corrections fed back.
#pragma once

#include "lander/pilots/landing_plan.hpp"

namespace lander {

/// How far the lander is from its plan.
struct PlanError {
    glm::dvec2 position_m{0};
    glm::dvec2 velocity_mps{0};
    double thrust_mps2 = 0;  ///< It matters only to an engine with a lag.
};

PlanError error_from(const LandingPlan& plan, const Scenario& model, const State& state);

class PlanFollower {
public:
    /// Call once a tick.
    Command command(const LandingPlan& plan, const Scenario& model, const State& state);

    /// A new plan starts from where the lander is, so the old one's corrections no longer apply.
    void forget() { *this = {}; }

private:
    void correct(const LandingPlan& plan, const Scenario& model, const State& state);

    double next_correction_s_ = 0;
    double push_mps2_ = 0;  ///< Along the thrust.
    double wanted_lean_rad_ = 0;
    double lean_rad_ = 0;
    double next_angle_s_ = 0;
    double desired_rad_ = 0;
};

}  // namespace lander
