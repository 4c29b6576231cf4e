// What a GeoTIFF's keys mean, where that takes the EPSG registry or a projection's formulas: through libgeotiff and
// PROJ.
#pragma once

#include "height_maps/formats/geo_tags.hpp"

namespace lander {

/// Each is missing where the keys do not give it.
struct CoordinateSystem {
    std::optional<double> unit_m;    ///< Of a projected map's x and y.
    std::optional<double> radius_m;  ///< The body's, at its equator.
    /// The metres on the ground for a unit of x and for one of y, at a place given in those units.
    std::function<std::optional<glm::dvec2>(const glm::dvec2&)> ground_per_unit;
};

CoordinateSystem coordinate_system_of(const GeoTags& tags);

/// The unit of heights in a vertical coordinate system, by its EPSG code. It is negative for one of depths.
std::optional<double> height_unit_of_system_m(int code);

}  // namespace lander
