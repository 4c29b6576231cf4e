// How `optimal` flies while it has no plan.
#pragma once

#include <optional>

#include "lander/pilots/descent.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/navigator.hpp"
#include "pilots/guidance/escape.hpp"

namespace lander {

/// It keeps the phase, pad and trouble of the pilot's status up to date.
class Improviser {
public:
    /// Chooses what to do, each time that the planner has failed.
    void choose(const Scenario& model, const Estimate& estimate, const Planning& failure, std::optional<int> wanted_pad,
                PilotStatus& status);

    /// Call once a tick.
    Command command(const Scenario& model, const Estimate& estimate, PilotStatus& status);

    /// How long to wait before the planner is tried again.
    double retry_s(const Scenario& model, const State& state) const;

private:
    enum class Mode {
        Parked,    ///< In an orbit that is safe to wait in.
        Escaping,  ///< At full thrust, away from ground that it would hit.
        Steering,  ///< By the feedback laws of the simplex pilot, which need no search.
        Doomed     ///< No landing is possible, so it makes the impact as soft as it can.
    };

    Mode mode_after(const Scenario& model, const Estimate& estimate, const Planning& failure,
                    std::optional<int> wanted_pad, PilotStatus& status);
    Mode review_escape(const Scenario& model, const Estimate& estimate, PilotStatus& status);
    Command steer_to_pad(const Scenario& model, const State& state, PilotStatus& status);
    Command soften(const Scenario& model, const State& state, PilotStatus& status);

    Mode mode_ = Mode::Steering;
    int failures_ = 0;

    std::optional<Escape> escape_;
    double next_escape_s_ = 0;

    std::optional<Aim> aim_;
    std::optional<Descent> descent_;

    Command impact_command_;
    double next_impact_s_ = 0;
};

/// The planner knows only the flight plane, and keeps to the turn rate. So it must wait until a tumble is nearly over.
bool is_tumbling(const Scenario& model, const State& state);

}  // namespace lander
