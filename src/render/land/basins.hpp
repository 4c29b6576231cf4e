// The outline's valleys, read as craters. Turning a valley's two sides about its floor gives a bowl with a rim, and
// makes a terrace of each shelf, where drawing the outline straight out would give a trench.
#pragma once

#include <array>
#include <vector>

#include "lander/sim/terrain.hpp"

namespace lander {

struct Basin {
    double floor_x_m = 0;
    double left_m = 0;  ///< From there to the rim, as is the next.
    double right_m = 0;
};

/// A basin shapes the land out to this many of its radii.
inline constexpr double kBasinReach_radii = 1.45;

class Basins {
public:
    Basins() = default;
    explicit Basins(const Terrain& terrain);

    struct Nearby {
        std::array<Basin, 3> basins{};  ///< On the lap of the place that was asked for.
        std::size_t count = 0;
    };
    /// Those that reach to this x.
    Nearby near(double x_m) const;

private:
    double width_m_ = 0;
    std::vector<Basin> basins_;  ///< In order, within one lap.
};

}  // namespace lander
