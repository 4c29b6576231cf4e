// What the user has chosen in the settings, and its form in settings.toml.
#pragma once

#include "app/input/bindings.hpp"
#include "app/session/assists.hpp"
#include "lander/io/setting.hpp"

namespace lander {

inline constexpr std::int64_t kPreferencesFormat = 1;
inline constexpr double kWidestDeadZone = 0.9;
inline constexpr double kLeastCurve = 0.5;
inline constexpr double kMostCurve = 4;

struct Preferences {
    Assists assists;
    bool ghost = true;
    bool fullscreen = false;
    bool muted = false;
    double volume = 0.7;
    InputMap input;

    bool operator==(const Preferences&) const = default;
};

/// A key that is left out has its default. Throws InputError.
Preferences parse_preferences(const Settings& settings);
Settings settings_of(Preferences preferences);

}  // namespace lander
