// The flight director: an autopilot that watches a person fly, and says what it would command.
#pragma once

#include <memory>
#include <optional>

#include "lander/pilots/navigated_pilot.hpp"

namespace lander {

class FlightDirector {
public:
    /// With no pad, it takes the scenario's, or chooses.
    FlightDirector(const Scenario& scenario, const State& state, std::optional<int> pad);

    /// Call it once a tick.
    void watch(const State& state);

    const Command& command() const { return command_; }
    const PilotStatus& status() const { return pilot_ ? pilot_->status() : idle_status_; }
    std::optional<int> asked_pad() const { return asked_pad_; }

private:
    enum class Stage {
        Climbing,  ///< From a pad on a round world, up to the gate's height.
        ToGate,    ///< By `optimal`, to a point above the pad.
        Landing,   ///< By `simplex`.
        Docking,
        Apollo  ///< By `apollo`, for a lander of two stages.
    };

    Stage next_stage(const State& state) const;
    void begin(Stage stage, const State& state);
    Command ask_autopilot(State state);
    Command docking_command(const State& state);

    Scenario briefing_;
    std::optional<int> asked_pad_;
    Stage stage_ = Stage::Landing;
    Scenario model_;           ///< What the autopilot takes the lander to be.
    double thrust_share_ = 1;  ///< Of the real engine's, that the model has.
    std::unique_ptr<Pilot> pilot_;
    PilotStatus idle_status_;
    bool is_burning_ = false;
    Command command_;
};

}  // namespace lander
