#include "app/session/players.hpp"

#include <algorithm>

#include "lander/pilots/roster.hpp"

namespace lander {

std::vector<std::string> autopilot_names() {
    std::vector<std::string> names = built_in_pilot_names();
    std::erase_if(names, [](const std::string& name) { return job_of(name) != PilotJob::Lands; });
    return names;
}

std::vector<std::string> player_names(bool with_own_pilot) {
    std::vector<std::string> names = autopilot_names();
    names.insert(names.begin(), kSeatNames.begin(), kSeatNames.end());
    if (with_own_pilot) names.emplace_back(kOwnPilotPlayer);
    return names;
}

std::optional<Seat> seat_of(std::string_view name) {
    const auto found = std::find(kSeatNames.begin(), kSeatNames.end(), name);
    return found == kSeatNames.end() ? std::nullopt : std::optional(static_cast<Seat>(found - kSeatNames.begin()));
}

std::string player_label(const std::string& name) {
    constexpr std::array kSeatLabels{"Left keys", "Right keys", "Gamepad 1", "Gamepad 2"};
    if (const std::optional<Seat> seat = seat_of(name)) return kSeatLabels[static_cast<std::size_t>(*seat)];
    return name == kOwnPilotPlayer ? "Your program" : "Autopilot: " + name;
}

std::string player_keys_text(const std::string& name, const Hints& hints, const InputMapper& input) {
    const std::optional<Seat> seat = seat_of(name);
    if (!seat) return player_label(name);
    if (*seat == Seat::LeftKeys && hints.device() == Device::Touch) return "The lever and the slider";
    if (*seat >= Seat::FirstPad && !input.has_pad(*seat)) return player_label(name) + " is not plugged in";
    constexpr std::array kSeatLayers{Layer::LeftKeys, Layer::RightKeys, Layer::Gamepad, Layer::Gamepad};
    const auto keys = [&](const std::vector<Action>& actions) {
        return hints.name_in(kSeatLayers[static_cast<std::size_t>(*seat)], actions);
    };
    return keys(kThrottleActions) + " throttle, " + keys(kTurnActions) + " turn";
}

}  // namespace lander
