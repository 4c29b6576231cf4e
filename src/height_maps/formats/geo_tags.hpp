// What makes a TIFF a GeoTIFF: the tags of OGC GeoTIFF 1.1, and the two that GDAL adds.
#pragma once

#include <string>
#include <vector>

#include "height_maps/formats/map_file.hpp"

namespace lander {

/// Each is empty where the file lacks it.
struct GeoTags {
    std::vector<double> pixel_scale;
    std::vector<double> tie_points;
    std::vector<double> transformation;
    std::vector<std::uint16_t> keys;
    std::vector<double> key_numbers;
    std::string gdal_metadata;
};

/// Fills in the scales, the radius and the graticule, as far as the tags give them.
void apply_geo_tags(const GeoTags& tags, int band, MapHeader& header);

}  // namespace lander
