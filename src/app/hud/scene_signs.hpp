// What the HUD draws over the scene itself: marks, labels, the lander's gauge, and a pointer to where it is going.
#pragma once

#include <optional>
#include <vector>

#include "app/hud/canvas.hpp"
#include "app/view/flight_view.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

/// A picture of the scene, and where it lies on the canvas.
struct Pane {
    const FlightView* view;
    Viewpoint seen;
    Box box;

    Point place(const glm::dvec3& point_m) const;
    /// `clear` is the part of the picture that no panel covers.
    bool shows(const glm::dvec3& point_m, const Box& clear) const;
    /// Of the scene's lander, as it is drawn.
    float radius_of(const Scene& scene) const;
    bool looks_down() const;
};

/// Where the lander is going: the rendezvous target or the target pad. None once it has arrived.
std::optional<glm::dvec3> goal_m(const Scene& scene);

/// At the edge of the clear area, for something that is out of it.
struct Pointer {
    Point tip;
    Point way;
};
std::optional<Pointer> pointer_to(const glm::dvec3& point_m, const Pane& pane, const Box& clear);

/// Round all the ships and pads in the picture. No label goes over these.
std::vector<Box> ships_and_pads(const Pane& pane);

/// With `rival`, its signs go in this pane too.
void draw_scene_signs(const Canvas& canvas, const Box& clear, const Pane& pane, const FlightView* rival);

/// Round the lander, where its tilt is hard to see or there is a flight director to follow. Returns the space that it
/// takes, if it is drawn. `scene` is the view's scene as the pane has it, which may be a lap away.
std::optional<Box> draw_lander_gauge(const Canvas& canvas, const Box& clear, const Pane& pane, const FlightView& view,
                                     const Scene& scene);

/// The pad that a point of the canvas is on or near: in the scene, or in the map that fills `map`.
std::optional<int> pad_at(const Pane& pane, const Box& map, const Point& point);

}  // namespace lander
