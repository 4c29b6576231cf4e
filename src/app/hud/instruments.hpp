// The instruments of the HUD. Each fills the box that it is given.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/view/flight_view.hpp"
#include "app/view/number_text.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

/// A picture of the scene, and where it lies on the canvas.
struct Pane {
    const FlightView* view;
    Viewpoint seen;
    Box box;

    Point place(const glm::dvec3& point_m) const;
    /// Of the scene's lander, as it is drawn.
    float radius_of(const Scene& scene) const;
};

Color color_of(Tone tone);
Color color_of_pad(const Scene& scene, int pad);
void draw_lamp(const Canvas& canvas, const Box& box, const Lamp& lamp);

/// Green within the landing limit, amber up to twice it, and red beyond.
Color limit_color(double value, double limit);
void draw_tick(const Canvas& canvas, const Point& center, Color color);
void draw_cross(const Canvas& canvas, const Point& center, Color color);
/// A tick within the limit and a cross beyond it, so that colour is not the only signal.
void draw_limit_mark(const Canvas& canvas, const Point& center, double value, double limit);

bool is_altitude_in_km(const Scene& scene);
void draw_altitude_tape(const Canvas& canvas, const Box& box, const Scene& scene);
void draw_vertical_speed_tape(const Canvas& canvas, const Box& box, const Scene& scene);
void draw_drift_tape(const Canvas& canvas, const Box& box, const Scene& scene);

/// The ball, the three angles, the tilt and the six thrusters.
void draw_attitude(const Canvas& canvas, const Box& box, const FlightView& view);

/// The whole terrain from the side, with the pads and the lander.
void draw_map(const Canvas& canvas, const Box& box, const Scene& scene, std::span<const PadReach> reach = {});

/// Each is empty in a flight that has no use for it.
std::vector<Readout> orbit_readouts(const Scene& scene);
std::vector<Readout> target_readouts(const Scene& scene);
/// Which way the nose points, the target lies, the lander moves relative to it, and a burn would stop that.
void draw_docking_dial(const Canvas& canvas, const Box& box, const Scene& scene);

/// The pad that a point of the canvas is on or near: in the scene, or in the map that fills `map`.
std::optional<int> pad_at(const Pane& pane, const Box& map, const Point& point);

/// Over the scene itself: the pads' multipliers, the target's marker or arrow, and a ring round a distant lander.
/// `clear` is the part of the picture that no panel covers.
void draw_scene_labels(const Canvas& canvas, const Box& clear, const Pane& pane);
/// A flight's marks, cue and player. `scene` is its scene as the pane has it, which may be a lap away.
void draw_flight_marks(const Canvas& canvas, const Box& clear, const Pane& pane, const FlightView& view,
                       const Scene& scene);

}  // namespace lander
