// Where the world's axes lie on a height map.
#pragma once

#include <glm/vec3.hpp>

#include "height_maps/height_map.hpp"

namespace lander {

inline constexpr int kMostSceneryCells = 2048;  ///< Along each side: 17 MB at most.

/// With nothing set, the line runs through the middle of the map, from left to right.
struct LineChoice {
    std::optional<glm::dvec2> from_px;  ///< With `to_px`, in place of all the rest.
    std::optional<glm::dvec2> to_px;
    std::optional<glm::dvec2> through_px;
    std::optional<double> latitude_deg;  ///< With `longitude_deg`, in place of `through_px`.
    std::optional<double> longitude_deg;
    std::optional<double> heading_deg;  ///< Clockwise from north, or from the top of a map with no graticule.
    std::optional<double> length_m;     ///< At most; by default, to the map's edges or right round the globe.
};

/// A straight line, or on a map with a graticule, a great circle. It is sampled at whole steps from an anchor.
class FlightLine {
public:
    /// Throws InputError. `map` must outlive the line.
    FlightLine(const HeightMap& map, const LineChoice& choice);

    /// `along_m` is from the anchor. `across_m` is to the right of the heading, as the world's z is.
    glm::dvec2 pixel_at(double along_m, double across_m) const;
    glm::dvec2 pixel_at_step(int step) const { return pixel_at(step * step_m_, 0); }
    /// How far the map reaches from the anchor in a direction (along, across), in whole steps.
    int steps_within(const glm::dvec2& step_m, int most) const;
    /// The part of the map that the line and its scenery need. It needs no heights to have been read.
    PixelBox surroundings() const;

    double step_m() const { return step_m_; }
    int steps_behind() const { return steps_behind_; }
    int steps_ahead() const { return steps_ahead_; }
    bool is_global() const { return is_global_; }

private:
    glm::dvec2 anchor_of(const LineChoice& choice) const;
    /// Sets the line's way, and a step that crosses one column or one row.
    void aim(const glm::dvec2& anchor_px, double heading_rad);
    void go_round_globe();
    void reach_out(std::optional<double> length_m);
    void join(const glm::dvec2& from_px, const glm::dvec2& to_px);
    /// From the sphere's centre, with z towards the north pole.
    glm::dvec3 direction_of(const glm::dvec2& pixel) const;
    glm::dvec2 pixel_of(double latitude_deg, double longitude_deg) const;

    const HeightMap& map_;
    glm::dvec2 anchor_px_{0};
    glm::dvec2 heading_{0};  ///< A unit vector: rightward and downward on the map.
    // With a graticule: unit vectors at the anchor, which span the great circle's plane.
    glm::dvec3 up_{0};
    glm::dvec3 ahead_{0};
    double step_m_ = 0;
    int steps_behind_ = 0;
    int steps_ahead_ = 0;
    bool is_global_ = false;
};

}  // namespace lander
