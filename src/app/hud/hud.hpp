// The instrument panel: lays the instruments out down both sides of the picture.
#pragma once

#include "app/hud/instruments.hpp"
#include "app/hud/scene_signs.hpp"

namespace lander {

/// The renderer fills these in, which spares it shading the ground behind them.
std::vector<Box> hud_panels(const Canvas& canvas, const FlightView& view);

/// With two players, each has a column, and there may be a pane for each.
void draw_hud(const Canvas& canvas, const FlightView& view, std::span<const Pane> panes);

/// Between the two columns of instruments.
Box clear_area(const Point& canvas_size);
inline Box clear_area(const Canvas& canvas) {
    return clear_area(canvas.size());
}

/// Where the side-on map is, for one player.
Box map_box(const Canvas& canvas);

Box menu_button_box(const Canvas& canvas, const FlightView& view, bool has_cockpit = false);
void draw_menu_button(const Canvas& canvas, const Box& box, const std::string& key, bool is_pointed_at);
/// The range in which the pointer flies the lander, and where it is. `cursor` is in shares of the window.
void draw_mouse_stick(const Canvas& canvas, const glm::dvec2& cursor);
/// The lines at the top and the bottom of `clear`.
void draw_messages(const Canvas& canvas, const Box& clear, const FlightView& view);
/// Of those at the top.
float messages_height(const Canvas& canvas, const FlightView& view);
inline constexpr float kMessageLine = 30;
void draw_notice(const Canvas& canvas, const std::string& notice);

}  // namespace lander
