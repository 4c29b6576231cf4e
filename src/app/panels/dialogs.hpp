// The pieces that every ImGui window here is made of.
#pragma once

#include <string>

#include "app/hud/canvas.hpp"

namespace lander {

/// Begins an ImGui window with no title bar, which sizes its height to its contents. `pivot` says which point of it
/// goes at `at`. End it with ImGui::End.
void begin_dialog(const Canvas& canvas, const char* name, const Point& at, const Point& pivot, float width);

/// The same, at the top left of the clear area.
void begin_tool_panel(const Canvas& canvas);
/// The same, along its bottom.
void begin_bottom_panel(const Canvas& canvas);
/// A wrapped paragraph.
void write(const Canvas& canvas, const std::string& words, Color color, Face face = Face::Body);
/// An item the full width of the window, to draw in.
Box reserve_box(const Canvas& canvas, float height);

/// How far a tool panel reaches into the picture, in picture heights.
inline constexpr double kToolPanelShare = 0.53;

}  // namespace lander
