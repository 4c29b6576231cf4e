// A height map in metres, with its scale settled between the file and the user's options.
#pragma once

#include "height_maps/formats/map_file.hpp"
#include "lander/io/input_error.hpp"

namespace lander {

/// The margin from a pixel's centre to its edge, and the same with room for rounding.
inline constexpr double kPixelEdge_px = 0.5;
inline constexpr double kJustPastEdge_px = 0.501;

/// Each replaces what the file says.
struct MapOptions {
    std::optional<glm::dvec2> pixel_m;
    std::optional<double> height_scale_m;
    std::optional<double> height_offset_m;
    std::optional<double> no_data;
    std::optional<double> radius_m;
    std::optional<double> globe_west_deg;  ///< The map is a whole sphere, and this longitude is its left edge.
    std::optional<int> band;               ///< From 0.
    std::optional<PixelBox> crop;
};

/// Places on it count the whole file's pixels, even after a crop. A pixel's centre is at whole numbers.
struct HeightMap {
    std::string source;
    PixelBox box;
    std::vector<float> heights_m;  ///< The box, row by row; NaN where there is no data.
    glm::dvec2 pixel_m{0};         ///< With a graticule, as at the equator.
    std::optional<Graticule> graticule;
    double radius_m = 0;  ///< Known whenever there is a graticule.
    bool columns_wrap = false;
    GroundScale ground_scale;  ///< Of a projected map, unless an option gave its scale.

    /// True within the outermost pixels' centres, or `margin_px` beyond them.
    bool contains(const glm::dvec2& pixel, double margin_px) const;
    /// Bilinear, and NaN if any pixel that counts has no data. Beyond an edge is the map's mirror image.
    double height_m(const glm::dvec2& pixel) const;
    /// Gives each pixel that has no data a height that blends with those around it.
    void fill_gaps();
};

/// Whether two sizes of a pixel differ by more than a map is stretched within the zone that it was made for.
bool is_stretched(const glm::dvec2& pixel_m, const glm::dvec2& ground_m);

struct LineChoice;

/// The line says where the scale must be true, and what part of a map to read if the whole is too large. Throws
/// InputError, which names the option to give where neither it nor the file has a scale.
HeightMap read_height_map(MapFile& file, const std::string& source, const MapOptions& options, const LineChoice& line,
                          const Warn& warn);

/// Takes the distance from a body's centre for what it is. Nothing if the height is past the limit even so.
std::optional<double> height_over_radius_m(double height_m, double radius_m);

}  // namespace lander
