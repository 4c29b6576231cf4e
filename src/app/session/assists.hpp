// The optional help for a person at the controls, and what it adds to the picture.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "lander/io/score_book.hpp"

namespace lander {

struct Controls;
struct FlightView;

struct Assists {
    bool path = true;
    bool burn_cue = true;
    bool rate_hold = false;
    bool level_out = false;
    bool lights = true;
    bool director = false;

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
    AssistInfo{&Assists::director, "director", "Flight director",
               "Shows in pink the lean and the throttle that the autopilot would use now. Keep your own on them."},
    AssistInfo{&Assists::rate_hold, "rate_hold", "Descent-rate hold",
               "The throttle's controls set a vertical speed, and the engine holds it while you steer."},
    AssistInfo{&Assists::level_out, "level_out", "Level out", "The lander comes upright whenever you stop turning."},
    AssistInfo{&Assists::lights, "lights", "Low-fuel and contact lights",
               "Lit with 30 seconds of hover left, and with the feet 1.7 m up. These do not make a flight assisted."},
};

/// The help that a flight has had at any moment.
class HelpUsed {
public:
    /// The lights do not count: they tell nothing that the instruments do not.
    void note(const Assists& assists);
    /// `what` goes in a sentence, as in "slow motion".
    void note(const std::string& what);
    void note_autopilot() { had_autopilot_ = true; }

    Aid aid() const;
    /// Why it is not unaided, as a sentence; empty if it is.
    std::string explanation() const;

private:
    std::vector<std::string> assists_;
    bool had_autopilot_ = false;
};

/// Adds the path, the impact point, the cue and the lamps.
void show_assists(FlightView& view, const Assists& assists);

}  // namespace lander
