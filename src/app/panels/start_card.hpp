// The card that a flight waits under until the player starts it.
#pragma once

#include <string>
#include <vector>

#include "app/hud/canvas.hpp"

namespace lander {

struct StartCard {
    struct Line {
        std::string text;
        Color color = ink::kText;
    };
    std::string title;
    std::vector<Line> lines;
    std::string prompt;
};

/// Returns how far up the picture it reaches, in picture heights.
double draw_start_card(const Canvas& canvas, const StartCard& card);

}  // namespace lander
