// Two landers over one terrain at the same time. Each is a flight of its own, with its own log.
#pragma once

#include <array>

#include "lander/flight/flight.hpp"

namespace lander {

class Duel {
public:
    using PilotMaker = lander::PilotMaker;

    /// They start side by side at one height, player 0 on the left. Their logs are named after the target, with -p1 and
    /// -p2. A maker is called again, with another `pilot.pad`, when its pilot is heading for the other's pad.
    Duel(const Scenario& scenario, std::array<PilotMaker, 2> makers, const Logging& logging);

    void tick();
    void stop();

    Flight& flight(std::size_t player) { return *flights_[player]; }
    const Flight& flight(std::size_t player) const { return *flights_[player]; }
    bool ended() const { return flight(0).ended() && flight(1).ended(); }
    /// The pad that this player stands on, unless it runs round the world and so has room for both.
    std::optional<int> pad_taken_by(std::size_t player) const;
    /// The player with the higher score; none for a draw, or before the end.
    std::optional<std::size_t> winner() const;

private:
    void give_way(std::size_t player, int pad);

    std::array<PilotMaker, 2> makers_;
    std::array<std::unique_ptr<Flight>, 2> flights_;
    std::array<std::optional<int>, 2> avoided_pads_;
};

}  // namespace lander
