#include "lander/app/dialogs.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lander/app/hud.hpp"
#include "lander/app/instruments.hpp"

namespace lander {
namespace {

void draw_landing(const Canvas& canvas, const Summary& summary, const Limits& limits) {
    const ScoreParts parts = score_parts(limits, {summary.vx_mps, summary.vy_mps}, summary.fuel_fraction);
    write(
        canvas,
        fmt::format("Down {:.2f} m/s, sideways {:.2f} m/s, tilt {:.1f}°, {:.0f}% of the fuel left",
                    std::abs(summary.vy_mps), std::abs(summary.vx_mps), summary.tilt_deg, 100 * summary.fuel_fraction),
        ink::kText);
    write(canvas,
          fmt::format("{} × ({:.0f} for the descent, {:.0f} for the drift, {:.0f} for the fuel)", summary.multiplier,
                      parts.vertical, parts.horizontal, parts.fuel),
          ink::kDim, Face::Small);
}

}  // namespace

void begin_dialog(const Canvas& canvas, const char* name, const Point& at, const Point& pivot, float width) {
    ImGui::SetNextWindowPos(canvas.to_ui(at), ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSize(canvas.to_ui({width, 0}));
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
}

void begin_tool_panel(const Canvas& canvas) {
    begin_dialog(canvas, "Tool", clear_area(canvas).min, {0, 0}, 380);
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

std::optional<Action> draw_debrief(const Canvas& canvas, const Summary& summary, const Limits& limits,
                                   DebriefState& state) {
    const Box clear = clear_area(canvas);
    constexpr float kWidth = 528;
    begin_dialog(canvas, "Debrief", {clear.center().x, clear.min.y}, {0.5F, 0}, kWidth);
    const bool landed = summary.outcome == Outcome::Landed;
    canvas.in_window().text(canvas.from_ui(ImGui::GetCursorScreenPos()) + Point(kWidth - 32, 17),
                            fmt::format("Score {}", summary.score), ink::kText, Face::Figure, Align::Right);
    write(canvas, headline(summary), landed ? ink::kGood : ink::kDanger, Face::Title);
    if (landed) draw_landing(canvas, summary, limits);
    for (const std::string& reason : reason_phrases(summary, limits)) write(canvas, reason, ink::kText);
    if (!summary.pilot_trouble.empty()) write(canvas, "Autopilot: " + summary.pilot_trouble, ink::kCaution);

    std::optional<Action> chosen;
    if (ImGui::Button("Start Over")) chosen = Action::Restart;
    ImGui::SameLine();
    if (ImGui::Button("Generate Random Terrain")) chosen = Action::NewTerrain;
    ImGui::SameLine();
    if (ImGui::Button("Save Flight Data")) chosen = Action::Save;
    ImGui::PushFont(canvas.font(Face::Small));
    if (ImGui::Button("Write Report")) chosen = Action::Report;
    ImGui::SameLine();
    ImGui::Checkbox("Save with semicolons and decimal commas", &state.spreadsheet_csv);
    ImGui::PopFont();
    const std::string files = state.log + (state.log.empty() || state.report.empty() ? "" : "\n") + state.report;
    if (!files.empty()) write(canvas, files, ink::kDim, Face::Small);
    ImGui::End();
    return chosen;
}

}  // namespace lander
