#include "app/session/drivers.hpp"

#include <algorithm>

#include "app/screens/screen.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {

std::vector<std::string> autopilot_names() {
    std::vector<std::string> names(kPilotNames.begin(), kPilotNames.end());
    std::erase_if(names,
                  [](const std::string& name) { return name == "manual" || name == "none" || name == "rendezvous"; });
    return names;
}

std::vector<std::string> driver_names(bool with_own_pilot) {
    std::vector<std::string> names = autopilot_names();
    names.insert(names.begin(), kSeatNames.begin(), kSeatNames.end());
    if (with_own_pilot) names.emplace_back(kOwnPilotDriver);
    return names;
}

std::optional<Seat> seat_of(std::string_view driver) {
    const auto* found = std::find(kSeatNames.begin(), kSeatNames.end(), driver);
    return found == kSeatNames.end() ? std::nullopt : std::optional(static_cast<Seat>(found - kSeatNames.begin()));
}

std::string driver_label(const std::string& driver) {
    constexpr std::array kSeatLabels{"Left keys", "Right keys", "Gamepad 1", "Gamepad 2"};
    if (const std::optional<Seat> seat = seat_of(driver)) return kSeatLabels[static_cast<std::size_t>(*seat)];
    return driver == kOwnPilotDriver ? "Your program" : "Autopilot: " + driver;
}

std::string driver_keys(const Host& host, const std::string& driver) {
    const std::optional<Seat> seat = seat_of(driver);
    if (!seat) return driver_label(driver);
    if (*seat >= Seat::FirstPad && !host.input().has_pad(*seat)) return driver_label(driver) + " is not plugged in";
    constexpr std::array kSeatLayers{Layer::LeftKeys, Layer::RightKeys, Layer::Gamepad, Layer::Gamepad};
    const auto keys = [&](const std::vector<Action>& actions) {
        return sources_text(host.hints().bindings(), kSeatLayers[static_cast<std::size_t>(*seat)], actions);
    };
    return keys(kThrottleActions) + " throttle, " + keys(kTurnActions) + " turn";
}

}  // namespace lander
