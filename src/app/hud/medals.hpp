// How medals are shown.
#pragma once

#include "app/hud/canvas.hpp"
#include "lander/io/mission.hpp"

namespace lander {

Color medal_color(Medal medal);
/// With its initial on it, so that colour is not the only signal. No medal is an empty ring.
void draw_medal(const Canvas& canvas, const Point& center, float radius, Medal medal);
std::string medal_scores_text(const Mission& mission);

}  // namespace lander
