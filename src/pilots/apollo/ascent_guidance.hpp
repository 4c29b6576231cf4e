// Luminary's P12: from the ground, or from an aborted descent, into an orbit towards +x.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// Where the engine is to stop.
struct Insertion {
    /// For the scenario's goal. With none it is Apollo 11's orbit, in proportion to the world and under any target.
    explicit Insertion(const Scenario& scenario);

    double periapsis_m;
    double apoapsis_m;
    double y_m;
    glm::dvec2 velocity_mps;
};

/// How far ahead the target should be at lift-off, as an angle round the world. It is negative, since the target is
/// then in orbit and the lander is not.
double lift_off_lead_rad(const Scenario& scenario, const Vehicle& ascent_stage);

class AscentGuidance {
public:
    explicit AscentGuidance(const Scenario& briefing) : insertion_(briefing) {}

    /// Call it every tick, so that the cutoff is timed to one. None from then on.
    std::optional<Command> command(const Scenario& model, const State& state);

    double time_to_go_s() const { return to_go_s_; }

private:
    void steer(const Scenario& model, const State& state);

    Insertion insertion_;
    bool has_risen_ = false;
    double to_go_s_ = 0;
    double steered_s_ = -1;
    // The thrust's upward part is (a + b·t)/τ, less what the orbit's curve and gravity give.
    double a_mps_ = 0;
    double b_mps2_ = 0;
    double angle_rad_ = 0;
};

}  // namespace lander
