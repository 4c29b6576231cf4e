#include "lander/app/dialogs.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lander/app/hud.hpp"
#include "lander/app/instruments.hpp"

namespace lander {
namespace {

struct HelpRow {
    std::string_view does;
    std::string_view keys;
    std::string_view gamepad;
};

constexpr std::array kHelpRows{
    HelpRow{"Throttle", "Up, Down", "Right trigger"},
    HelpRow{"Turn", "Left, Right", "Left stick"},
    HelpRow{"Afterburner", "X", "B"},
    HelpRow{"Pitch, yaw", "I K, J L", ""},
    HelpRow{"Autopilot: fly to a pad and land", "1", "A"},
    HelpRow{"Autopilot: straight down", "Space", "X"},
    HelpRow{"Autopilot: hold the descent rate", "2", "Left bumper"},
    HelpRow{"Next camera", "C", "Y"},
    HelpRow{"Swing the camera", "Mouse drag", "Right stick"},
    HelpRow{"Zoom", "+ -, wheel", "D-pad up, down"},
    HelpRow{"Time warp", "Tab", "Right bumper"},
    HelpRow{"Pause", "P", "Start"},
    HelpRow{"Restart, new terrain", "R, N", "Back, D-pad right"},
    HelpRow{"Charts, search, PD tuning", "G, O, T", ""},
    HelpRow{"Screenshot", "F12", ""},
    HelpRow{"Help, quit", "F1, Esc", "D-pad left"},
};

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

void draw_help(const Canvas& canvas, const Limits& limits) {
    constexpr float kRowHeight = 22;
    const Point half(264, 125 + kRowHeight * kHelpRows.size() / 2 - 20);
    const Box box{canvas.size() / 2.0F - half, canvas.size() / 2.0F + half};
    canvas.fill(box, faded(ink::kPanel, 0.9F), 7);
    canvas.frame(box, ink::kLine, 7);
    const float middle = box.center().x;
    canvas.text({middle, box.min.y + 32}, "LUNAR LANDER", ink::kText, Face::Title, Align::Center);
    canvas.text({middle, box.min.y + 64}, "Land with both feet on a lit pad. Narrow pads score double.", ink::kText,
                Face::Body, Align::Center);
    canvas.text({middle, box.min.y + 86},
                fmt::format("At most {:g} m/s down, {:g} m/s sideways and {:g}° of tilt.", limits.vertical_mps,
                            limits.horizontal_mps, limits.tilt_deg),
                ink::kText, Face::Body, Align::Center);
    float y = box.min.y + 120;
    const auto row = [&](const HelpRow& cells, Color key_color, Face face) {
        canvas.text({box.min.x + 20, y}, cells.does, ink::kText, face);
        canvas.text({box.min.x + 272, y}, cells.keys, key_color, face);
        canvas.text({box.min.x + 380, y}, cells.gamepad, ink::kDim, face);
        y += kRowHeight;
    };
    row({"", "KEYBOARD", "GAMEPAD"}, ink::kDim, Face::Small);
    for (const HelpRow& cells : kHelpRows) row(cells, ink::kAccent, Face::Body);
    canvas.text({middle, box.max.y - 44}, "Touching a control takes over from the autopilot.", ink::kDim, Face::Small,
                Align::Center);
    canvas.text({middle, box.max.y - 22}, "Press Up to fly, or 1 to watch", ink::kGood, Face::Figure, Align::Center);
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
    if (!state.output.empty()) write(canvas, state.output, ink::kDim, Face::Small);
    ImGui::End();
    return chosen;
}

}  // namespace lander
