// The table of keys, and the lines that say what a flight is for.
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

std::string goal_text(const Scenario& scenario);
std::string limits_text(const Scenario& scenario);

Help flight_help(const Hints& hints, const Scenario& scenario);
Help arcade_help(const Hints& hints, const Scenario& scenario);
Help replay_help(const Hints& hints);
Help duel_help(const Hints& hints, std::vector<std::string> introduction);

void draw_help(const Canvas& canvas, const Help& help, const Hints& hints);

}  // namespace lander
