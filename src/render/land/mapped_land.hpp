// A scenery map as a smooth surface, at any resolution. Past its edge it runs on as its mirror image, and fades.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "lander/sim/scenario.hpp"

namespace lander {

class MappedLand {
public:
    /// The scenario must have scenery.
    explicit MappedLand(const Scenario& scenario);

    /// The four samples along one axis that make up a height. Their weights include the fade.
    struct Taps {
        std::size_t level = 0;
        std::array<std::size_t, 4> places{};
        std::array<double, 4> weights{};
    };
    Taps along(double x_m, double texel_m) const { return taps(0, x_m, texel_m); }
    Taps across(double z_m, double texel_m) const { return taps(1, z_m, texel_m); }
    /// Over the map's mean, to which it fades. Both must be for one texel size.
    double rise_m(const Taps& along, const Taps& across) const;

    /// How far past the map's edge a place is; 0 on the map.
    double past_end_m(double x_m) const { return past_edge_m(0, x_m); }
    double past_side_m(double z_m) const { return past_edge_m(1, z_m); }
    /// Places along the flight line that are close enough together to follow the map's curves.
    std::vector<double> line_places_m() const;

    double spacing_m() const;
    bool covers_globe() const { return covers_globe_; }
    double lowest_m() const { return lowest_m_; }
    double highest_m() const { return highest_m_; }

private:
    struct Axis {
        double first_m = 0;
        double length_m = 0;
        bool wraps = false;
    };
    /// Each has half the resolution of the last. The first has no heights of its own, and uses the map's.
    struct Level {
        std::array<int, 2> cells{};
        std::size_t stride = 0;
        std::vector<float> heights_m;
    };

    // Axis 0 is x, along the flight line, and axis 1 is z.
    double from_first_m(std::size_t axis, double at_m) const;
    double past_edge_m(std::size_t axis, double at_m) const;
    /// A column's or a row's offset in a level's heights. Past the edge it is wrapped or mirrored.
    std::size_t place(std::size_t axis, const Level& level, long index) const;
    Taps taps(std::size_t axis, double at_m, double texel_m) const;
    const float* heights_of(const Level& level) const;
    Level halved(const Level& fine) const;

    std::shared_ptr<const SceneryMap> map_;
    double lap_m_;
    std::array<Axis, 2> axes_;
    bool covers_globe_;
    double fade_m_;
    double mean_m_ = 0;
    double lowest_m_ = 0;
    double highest_m_ = 0;
    std::vector<Level> levels_;
};

}  // namespace lander
