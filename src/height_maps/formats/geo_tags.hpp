// What makes a TIFF a GeoTIFF: the tags of OGC GeoTIFF 1.1, and the two that GDAL adds.
#pragma once

#include <string>
#include <vector>

#include "height_maps/formats/map_file.hpp"

namespace lander {

// GeoTIFF's tags, by the names in its standard.
inline constexpr std::uint32_t kModelPixelScaleTag = 33550;
inline constexpr std::uint32_t kModelTiepointTag = 33922;
inline constexpr std::uint32_t kModelTransformationTag = 34264;
inline constexpr std::uint32_t kGeoKeyDirectoryTag = 34735;
inline constexpr std::uint32_t kGeoDoubleParamsTag = 34736;

/// Each is empty where the file lacks it.
struct GeoTags {
    std::vector<double> pixel_scale;  ///< The steps in x, y and z.
    std::vector<double> tie_points;   ///< A column, a row and a stored value; then the x, y and z that they stand for.
    std::vector<double> transformation;  ///< A 4 by 4 matrix, row by row, in place of those two.
    std::vector<std::uint16_t> keys;
    std::vector<double> key_numbers;
    std::string gdal_metadata;
};

/// Fills in the scales, the radius and the graticule, as far as the tags give them.
void apply_geo_tags(const GeoTags& tags, int band, MapHeader& header);

}  // namespace lander
