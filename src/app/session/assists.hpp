// The optional help for a person at the controls, and what it adds to the picture.
#pragma once

#include <array>
#include <string_view>

namespace lander {

struct Controls;
struct FlightView;

struct Assists {
    bool path = true;
    bool burn_cue = true;
    bool rate_hold = false;
    bool level_out = false;
    bool lights = true;

    /// Whether a flight counts as assisted. The lights do not count: they tell nothing that the instruments do not.
    bool helps() const { return path || burn_cue || rate_hold || level_out; }
    /// The same controls, with those assists that work through them.
    Controls applied_to(Controls controls) const;
    bool operator==(const Assists&) const = default;
};

struct AssistInfo {
    bool Assists::*flag;
    std::string_view name;  ///< In the settings file.
    std::string_view label;
    std::string_view note;
};

inline constexpr std::array kAssists{
    AssistInfo{&Assists::path, "path", "Predicted path",
               "Where you go if you touch nothing, and how fast you arrive. Work the throttle until it turns green."},
    AssistInfo{&Assists::burn_cue, "burn_cue", "Burn cue",
               "Counts down to the last moment at which opening the throttle still stops you above the ground."},
    AssistInfo{&Assists::rate_hold, "rate_hold", "Descent-rate hold",
               "The throttle's controls set a vertical speed, and the engine holds it while you steer."},
    AssistInfo{&Assists::level_out, "level_out", "Level out", "The lander comes upright whenever you stop turning."},
    AssistInfo{&Assists::lights, "lights", "Low-fuel and contact lights",
               "Lit with 30 seconds of hover left, and with the feet 1.7 m up. These do not make a flight assisted."},
};

/// Adds the path, the impact point, the cue and the lamps.
void show_assists(FlightView& view, const Assists& assists);

}  // namespace lander
