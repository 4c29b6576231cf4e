// The instruments of the HUD. Each fills the box that it is given.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/view/flight_view.hpp"
#include "app/view/number_text.hpp"

namespace lander {

Color color_of(Tone tone);
Color color_of_pad(const Scene& scene, int pad);
/// Up the screen, turned counter-clockwise.
Point heading(double angle_rad);

/// False in orbit and high above a round world, where the landing limits say nothing about how the flight is going.
bool is_landing_near(const Scene& scene);
/// Green within the landing limit, amber up to twice it, and red beyond. Plain unless a landing is near.
Color limit_color(const Scene& scene, double value, double limit);
Color tilt_color(const Scene& scene);
void draw_tick(const Canvas& canvas, const Point& center, Color color);
void draw_cross(const Canvas& canvas, const Point& center, Color color);
/// A tick within the limit and a cross beyond it, so that colour is not the only signal.
void draw_limit_mark(const Canvas& canvas, const Point& center, const Scene& scene, double value, double limit);

bool is_altitude_in_km(const Scene& scene);
void draw_altitude_tape(const Canvas& canvas, const Box& box, const Scene& scene);
void draw_vertical_speed_tape(const Canvas& canvas, const Box& box, const Scene& scene);
void draw_drift_tape(const Canvas& canvas, const Box& box, const Scene& scene);

/// The ball, the three angles, the tilt and the six thrusters.
void draw_attitude(const Canvas& canvas, const Box& box, const FlightView& view);

/// The stretch of the scene's x that the small map shows: all of a flat world, and the approach on a round one.
struct MapSpan {
    double left_m = 0;
    double width_m = 0;
};
MapSpan map_span(const Scene& scene);

/// The terrain from the side, with the pads and the lander.
void draw_map(const Canvas& canvas, const Box& box, const Scene& scene, std::span<const PadReach> reach = {});

/// Each is empty in a flight that has no use for it.
std::vector<Readout> orbit_readouts(const Scene& scene);
std::vector<Readout> target_readouts(const Scene& scene);
/// Which way the nose points, the target lies, the lander moves relative to it, and a burn would stop that.
void draw_docking_dial(const Canvas& canvas, const Box& box, const Scene& scene);

}  // namespace lander
