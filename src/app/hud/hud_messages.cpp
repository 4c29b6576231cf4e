// What the HUD lays over the middle of the picture: messages, the menu's button, and the mouse's stick.
#include <fmt/core.h>

#include <cmath>

#include "app/hud/hud.hpp"
#include "app/input/input_source.hpp"

namespace lander {
namespace {

/// Wrapped, on a plate whose top middle is at the point. Returns its height.
float draw_plate(const Canvas& canvas, const Point& top, float room, const std::string& text, Color plate) {
    const float width = std::min(canvas.text_width(text, Face::Body) + 2, room - 24);
    const float height = canvas.paragraph_height(width, text);
    canvas.fill({top - Point(width / 2 + 10, 0), top + Point(width / 2 + 10, height + 10)}, plate, 4);
    canvas.paragraph(top + Point(-width / 2, 5), width, text, ink::kText);
    return height + 10;
}

std::string speed_text(const FlightView& view) {
    const std::string_view note = view.warp_note.value_or("");
    return fmt::format("TIME ×{:g}{}{}", view.speed < 10 ? std::round(view.speed * 100) / 100 : std::round(view.speed),
                       note.empty() ? "" : ", ", note);
}

struct Message {
    std::string text;
    Color color;
    Face face;
};

std::vector<Message> messages_of(const FlightView& view) {
    std::vector<Message> messages;
    if (view.paused) messages.push_back({"PAUSED", ink::kText, Face::Figure});
    if (view.speed != 1 || view.warp_note) messages.push_back({speed_text(view), ink::kAccent, Face::Figure});
    for (const FlightView* each : {&view, view.rival.get()}) {
        if (each == nullptr || each->trouble.empty()) continue;
        messages.push_back(
            {(each->directed ? "Director: " : "Autopilot: ") + each->trouble, ink::kCaution, Face::Body});
    }
    for (const std::string& line : view.verdict)
        messages.push_back({line, ink::kText, &line == view.verdict.data() ? Face::Figure : Face::Body});
    return messages;
}

}  // namespace

float messages_height(const Canvas& canvas, const FlightView& view) {
    const float caption =
        view.caption.empty() ? 0 : canvas.paragraph_height(clear_area(canvas).size().x - 24, view.caption) + 16;
    return caption + kMessageLine * static_cast<float>(messages_of(view).size());
}

void draw_messages(const Canvas& canvas, const Box& clear, const FlightView& view) {
    // Below whatever panel is open at the top.
    const Covered& covered = view.scene.covered;
    Point at(clear.center().x, clear.min.y + 14 + canvas.size().y * (covered.left > 0 ? 0.5 : covered.top));
    if (!view.caption.empty())
        at.y += draw_plate(canvas, at - Point(0, 14), clear.size().x, view.caption, ink::kPanel) + 6;
    for (const auto& [text, color, face] : messages_of(view)) {
        canvas.tag(at, text, color, canvas.text_width(text, face) < clear.size().x ? face : Face::Small);
        at.y += kMessageLine;
    }
    if (!view.hint.empty() && view.notice.empty())
        canvas.tag({clear.center().x, canvas.size().y - 16}, view.hint, ink::kDim);
}

void draw_notice(const Canvas& canvas, const std::string& notice) {
    if (notice.empty()) return;
    const float height = canvas.paragraph_height(clear_area(canvas).size().x - 24, notice);
    draw_plate(canvas, {canvas.size().x / 2, canvas.size().y - 12 - height}, clear_area(canvas).size().x, notice,
               ink::kHighlight);
}

void draw_menu_button(const Canvas& canvas, const Box& box, const std::string& key, bool is_pointed_at) {
    canvas.fill(box, is_pointed_at ? ink::kPointedAt : ink::kPanel, 4);
    canvas.frame(box, ink::kBezel, 4, 2);
    canvas.text({box.min.x + 11, box.center().y}, "MENU", ink::kText);
    if (box.size().x > 100) canvas.text({box.max.x - 11, box.center().y}, key, ink::kAccent, Face::Small, Align::Right);
}

void draw_mouse_stick(const Canvas& canvas, const glm::dvec2& cursor) {
    const Point middle = canvas.size() / 2.0F;
    const Point reach = Point(kMouseReach) * canvas.size();
    const Color faint = faded(ink::kAccent, 0.4F);
    canvas.frame({middle - reach, middle + reach}, faint, 6);
    for (const float side : {-1.0F, 1.0F}) {
        canvas.line(middle + Point(0, side * reach.y), middle + Point(0, side * (reach.y - 18)), ink::kAccent, 2);
        canvas.tag(middle + Point(0, side * (reach.y + 12)), side < 0 ? "full throttle" : "engine off", ink::kDim);
    }
    const Point at = middle + reach * Point(mouse_axis(cursor, kMouseAcross), -mouse_axis(cursor, kMouseHeight));
    canvas.line({middle.x, at.y}, at, ink::kAccent, 2);
    canvas.ring(at, 7, ink::kAccent, 2);
}

}  // namespace lander
