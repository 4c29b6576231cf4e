// What the user has chosen in the settings, and its form in settings.toml.
#pragma once

#include "app/input/bindings.hpp"
#include "app/session/assists.hpp"
#include "lander/io/setting.hpp"
#include "render/scene.hpp"

namespace lander {

/// Format 1 names the keyboard's keys by their places on a US keyboard, and format 2 by what is printed on them.
inline constexpr std::int64_t kPreferencesFormat = 2;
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
    std::optional<Quality> quality;  ///< By default, to suit the renderer.
    bool spreadsheet_csv = false;    ///< A flight is saved with semicolons and decimal commas.

    bool operator==(const Preferences&) const = default;
};

/// A key that is left out has its default. Throws InputError.
Preferences parse_preferences(const Settings& settings);
Settings settings_of(Preferences preferences);

}  // namespace lander
