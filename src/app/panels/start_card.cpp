#include "app/panels/start_card.hpp"

#include <algorithm>

#include "app/hud/hud.hpp"

namespace lander {

double draw_start_card(const Canvas& canvas, const StartCard& card) {
    constexpr float kTextWidth = 488;
    constexpr float kGap = 5;
    float height = 108;
    for (const StartCard::Line& line : card.lines) height += canvas.paragraph_height(kTextWidth, line.text) + kGap;
    const Box clear = clear_area(canvas);
    const Box box{{clear.center().x - kTextWidth / 2 - 20, clear.max.y - 6 - height},
                  {clear.center().x + kTextWidth / 2 + 20, clear.max.y - 6}};
    canvas.card(box);
    canvas.push_clip(box.inset(4));
    canvas.text(box.min + Point(20, 32), card.title, ink::kText, Face::Title);
    Point at = box.min + Point(20, 58);
    for (const StartCard::Line& line : card.lines)
        at.y += canvas.paragraph(at, kTextWidth, line.text, line.color) + kGap;
    canvas.text({box.center().x, box.max.y - 26}, card.prompt, ink::kGood, Face::Figure, Align::Center);
    canvas.pop_clip();
    constexpr float kMostShare = 0.5F;  // leaves the camera room for the lander, however long the text
    return std::min(1 - box.min.y / canvas.size().y, kMostShare);
}

}  // namespace lander
