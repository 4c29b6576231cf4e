// The key help, and the card that a flight waits under.
#pragma once

#include <string>
#include <vector>

#include "app/hud/canvas.hpp"
#include "app/input/hints.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

struct Help {
    std::vector<std::string> introduction;
    std::vector<Hint> rows;
    std::string prompt;
};

std::string aim_text(const Scenario& scenario);
std::string limits_text(const Scenario& scenario);

Help flight_help(const Hints& hints, const Scenario& scenario, bool before_start);
Help replay_help(const Hints& hints);
Help duel_help(const Hints& hints, std::vector<std::string> introduction);

void draw_help(const Canvas& canvas, const Help& help, const Bindings& bindings);

struct Briefing {
    struct Line {
        std::string text;
        Color color = ink::kText;
    };
    std::string title;
    std::vector<Line> lines;
    std::string prompt;
};

/// Returns how far up the picture it reaches, in picture heights.
double draw_briefing(const Canvas& canvas, const Briefing& briefing);

}  // namespace lander
