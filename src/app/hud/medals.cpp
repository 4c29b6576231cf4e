#include "app/hud/medals.hpp"

#include <fmt/core.h>

#include "lander/io/scenario_loader.hpp"

namespace lander {

Color medal_color(Medal medal) {
    constexpr std::array kMetals{ink::kDim, IM_COL32(214, 140, 84, 255), IM_COL32(206, 216, 228, 255),
                                 IM_COL32(255, 208, 64, 255)};
    return kMetals[static_cast<std::size_t>(medal)];
}

void draw_medal(const Canvas& canvas, const Point& center, float radius, Medal medal) {
    if (medal == Medal::None) return canvas.ring(center, radius - 1, ink::kLine);
    canvas.disc(center, radius, medal_color(medal));
    canvas.text(center, kMedalNames[static_cast<std::size_t>(medal)].substr(0, 1), ink::kSolid,
                radius > 11 ? Face::Figure : Face::Small, Align::Center);
}

std::string medal_scores_text(const Mission& mission) {
    const char* goal =
        find_setting(mission.settings, "target.y_m") != nullptr ? "dock" : (mission.pad ? "reach the pad" : "land");
    return fmt::format("Bronze: {}  ·  Silver: {}  ·  Gold: {}", goal, mission.silver, mission.gold);
}

}  // namespace lander
