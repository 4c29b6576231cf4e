// Who can fly a lander in a two-player game: half the keyboard, a gamepad, an autopilot, or the user's own program.
#pragma once

#include "app/input/input.hpp"

namespace lander {

class Host;

inline constexpr std::string_view kOwnPilotDriver = "program";

std::vector<std::string> autopilot_names();
std::vector<std::string> driver_names(bool with_own_pilot);
/// None for a driver that is not a person.
std::optional<Seat> seat_of(std::string_view driver);
std::string driver_label(const std::string& driver);
/// A line that names its keys.
std::string driver_keys(const Host& host, const std::string& driver);

}  // namespace lander
