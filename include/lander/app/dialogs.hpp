// The debrief, and the pieces that every ImGui window here is made of.
#pragma once

#include <optional>

#include "lander/app/canvas.hpp"
#include "lander/app/flight_view.hpp"
#include "lander/app/input.hpp"

namespace lander {

/// Begins an ImGui window with no title bar, which sizes its height to its contents. `pivot` says which point of it
/// goes at `at`. End it with ImGui::End.
void begin_dialog(const Canvas& canvas, const char* name, const Point& at, const Point& pivot, float width);

/// The same, at the top left of the clear area.
void begin_tool_panel(const Canvas& canvas);
/// A wrapped paragraph.
void write(const Canvas& canvas, const std::string& words, Color color, Face face = Face::Body);
/// An item the full width of the window, to draw in.
Box reserve_box(const Canvas& canvas, float height);

// How far the debrief and a tool panel reach into the picture, in picture heights.
inline constexpr double kDebriefShare = 0.3;
inline constexpr double kToolPanelShare = 0.53;

struct DebriefState {
    bool spreadsheet_csv = false;  ///< Save with semicolons and decimal commas.
    std::string log;               ///< Where the flight's files went.
    std::string report;
};

/// The verdict and score. Returns what a button asks for.
std::optional<Action> draw_debrief(const Canvas& canvas, const Summary& summary, const Limits& limits,
                                   DebriefState& state);

}  // namespace lander
