// Meeting the target on the jets alone, with the hatch pointed at it all the way.
#pragma once

#include "lander/pilots/pilot.hpp"
#include "pilots/guidance/orbital_transfer.hpp"

namespace lander {

class JetDocking {
public:
    /// Near and slow enough to brake at once, with no transfer.
    static bool is_near(const Scenario& briefing, const State& state);

    /// Call it every tick, for a lander in orbit. It names its phases as Apollo's programs.
    Command command(const Scenario& briefing, const State& state, PilotStatus& status);

private:
    enum class Leg { Waiting, Transfer, Braking };

    void decide(const Scenario& briefing, const State& state, PilotStatus& status);
    void await_transfer(const Scenario& briefing, const State& state);
    /// Starts the jets on a change of velocity, or on the first part of a large one. Returns how long they will fire.
    double push(const Scenario& briefing, const State& state, const glm::dvec2& change_mps);

    Leg leg_ = Leg::Waiting;
    std::optional<double> waiting_since_s_;
    std::optional<OrbitalTransfer> transfer_;
    double least_mps_ = 0;  ///< That any transfer has cost while it waited.
    std::int64_t next_tick_ = 0;
    double next_correction_s_ = 0;
    Command command_;
    glm::dvec2 push_way_{0};
    std::array<std::int64_t, 2> push_end_ticks_{};
};

}  // namespace lander
