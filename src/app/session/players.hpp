// Who can fly a lander in a two-player game: half the keyboard, a gamepad, an autopilot, or the user's own program.
#pragma once

#include "app/input/hints.hpp"
#include "app/input/input.hpp"

namespace lander {

inline constexpr std::string_view kOwnPilotPlayer = "program";
inline constexpr const char* kTwoPlayerRules =
    "The higher score wins. A pad that one has landed on is taken, and the landers can collide.";

std::vector<std::string> autopilot_names();
/// What --players takes.
std::vector<std::string> player_names(bool with_own_pilot);
/// None for a player that is not a person.
std::optional<Seat> seat_of(std::string_view name);
std::string player_label(const std::string& name);
/// A line that names the player's keys.
std::string player_keys_text(const std::string& name, const Hints& hints, const InputMapper& input);

}  // namespace lander
