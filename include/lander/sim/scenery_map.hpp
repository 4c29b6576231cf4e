// Real heights on both sides of the flight line. They are only drawn: contact knows the terrain alone.
#pragma once

#include <vector>

namespace lander {

/// A grid in the axes of the world: x along the flight line, and z across it. On a round world both are arc lengths at
/// its radius, so x is a longitude and z a latitude, with the flight line as the equator.
struct SceneryMap {
    int columns = 0;
    int rows = 0;
    double first_x_m = 0;  ///< Of column 0, as the next is of row 0.
    double first_z_m = 0;
    double spacing_m = 0;
    bool is_global = false;        ///< It covers a whole sphere, and its columns wrap.
    std::vector<float> heights_m;  ///< Row by row, as y; all finite.
};

}  // namespace lander
