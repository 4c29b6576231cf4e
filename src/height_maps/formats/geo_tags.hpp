// What makes a TIFF a GeoTIFF: the tags of OGC GeoTIFF 1.1, and the two that GDAL adds.
#pragma once

#include <string>
#include <vector>

#include "height_maps/formats/map_file.hpp"
#include "height_maps/formats/sample_type.hpp"

namespace lander {

// GeoTIFF's tags, by the names in its standard.
inline constexpr std::uint32_t kModelPixelScaleTag = 33550;
inline constexpr std::uint32_t kModelTiepointTag = 33922;
inline constexpr std::uint32_t kModelTransformationTag = 34264;
inline constexpr std::uint32_t kGeoKeyDirectoryTag = 34735;
inline constexpr std::uint32_t kGeoDoubleParamsTag = 34736;
inline constexpr std::uint32_t kGeoAsciiParamsTag = 34737;

/// Each is empty where the file lacks it.
struct GeoTags {
    std::vector<double> pixel_scale;  ///< The steps in x, y and z.
    std::vector<double> tie_points;   ///< A column, a row and a stored value; then the x, y and z that they stand for.
    std::vector<double> transformation;  ///< A 4 by 4 matrix, row by row, in place of those two.
    std::vector<std::uint16_t> keys;
    std::vector<double> key_numbers;
    std::string key_texts;
    std::string gdal_metadata;
    std::string gdal_no_data;
    std::string side_file;  ///< GDAL's .aux.xml, where it keeps what it could not write into the file.
};

/// Empty for a band that has none.
std::vector<std::string> band_names(const GeoTags& tags, int bands);

/// Fills in the scales, the radius, the graticule and the value for no data, as far as the tags give them.
void apply_geo_tags(const GeoTags& tags, int band, const SampleType& type, MapHeader& header);

}  // namespace lander
