// The key help.
#pragma once

#include <string>
#include <vector>

#include "lander/app/canvas.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

struct Help {
    struct Row {
        std::string_view does;
        std::string_view keys;
        std::string_view gamepad;
    };
    std::vector<std::string> introduction;
    std::vector<Row> rows;
    std::string_view prompt;
};

Help flight_help(const Limits& limits, bool before_start);
Help replay_help();

void draw_help(const Canvas& canvas, const Help& help);

}  // namespace lander
