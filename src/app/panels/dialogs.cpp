#include "app/panels/dialogs.hpp"

#include <algorithm>

#include "app/hud/hud.hpp"

namespace lander {

void begin_dialog(const Canvas& canvas, const char* name, const Point& at, const Point& pivot, float width) {
    ImGui::SetNextWindowPos(canvas.to_ui(at), ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSize(canvas.to_ui({width, 0}));
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
}

void begin_tool_panel(const Canvas& canvas) {
    begin_dialog(canvas, "Tool", clear_area(canvas).min, {0, 0}, 380);
}

void begin_bottom_panel(const Canvas& canvas) {
    const Box clear = clear_area(canvas);
    begin_dialog(canvas, "Charts", {clear.center().x, clear.max.y}, {0.5F, 1}, std::min(clear.size().x, 860.0F));
}

void write(const Canvas& canvas, const std::string& words, Color color, Face face) {
    ImGui::PushFont(canvas.font(face));
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", words.c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

Box reserve_box(const Canvas& canvas, float height) {
    ImGui::InvisibleButton("box", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), canvas.to_ui({0, height}).y});
    return {canvas.from_ui(ImGui::GetItemRectMin()), canvas.from_ui(ImGui::GetItemRectMax())};
}

}  // namespace lander
