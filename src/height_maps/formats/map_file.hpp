// A published height map, whatever its format: what the file says of itself, and its raw samples.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lander/io/files.hpp"

namespace lander {

inline constexpr int kLongestMapSide_px = 1'000'000;
inline constexpr double kMostMapPixels = 300e6;  ///< Held at once; LOLA's globe at 64 pixels a degree has 265 million.
inline constexpr int kMostMapBands = 1000;

/// Places a map whose columns are meridians and whose rows are parallels.
struct Graticule {
    double west_deg = 0;     ///< Of the first column's outer edge.
    double north_deg = 0;    ///< Of the first row's outer edge.
    glm::dvec2 step_deg{0};  ///< Eastward for each column, and southward for each row.
};

/// The metres on the ground between columns, and between rows, at a pixel. Nothing where the map leaves its body.
using GroundScale = std::function<std::optional<glm::dvec2>(const glm::dvec2& pixel)>;

struct MapHeader {
    glm::ivec2 size_px{0};
    int bands = 1;
    std::optional<glm::dvec2> pixel_m;  ///< Between columns, and between rows.
    std::optional<Graticule> graticule;
    std::optional<double> radius_m;
    std::optional<double> height_scale_m;  ///< For each stored unit.
    double height_offset_m = 0;
    std::vector<double> no_data;
    GroundScale ground_scale;  ///< Of a projected map, whose `pixel_m` is true only in some places.
    std::string scale_doubt;   ///< If the heights' scale is only a guess, why.
    bool is_offset_guessed = false;
    bool is_band_known = true;  ///< False if the first of several was taken for want of a better.
};

struct PixelBox {
    glm::ivec2 first{0};
    glm::ivec2 size{0};

    glm::ivec2 end() const { return first + size; }
};

/// Takes a run of one row's samples, starting at a column and row.
using SampleSink = std::function<void(const glm::ivec2& first, std::span<const double> samples)>;

/// Everything here throws InputError.
class MapFile {
public:
    virtual ~MapFile() = default;
    /// Gives the box's samples, except any that the file leaves out. It may give some above or left of the box too.
    virtual void read(const PixelBox& box, const SampleSink& sink) = 0;
    /// A map of the same size that is 0 where this one has no data, if the file has such a thing.
    virtual std::unique_ptr<MapFile> open_mask() const { return nullptr; }

    MapHeader header;
};

/// Tells the format from the contents, except for a bare PDS3 image. Bands count from 0. By default it is the
/// one that the file names as heights, or else the first. Null for plain text, which may be a profile.
std::unique_ptr<MapFile> open_map(const Path& path, std::optional<int> band);

std::unique_ptr<MapFile> open_geotiff(const Path& path, std::optional<int> band);
std::unique_ptr<MapFile> open_png(const Path& path);
std::unique_ptr<MapFile> open_pds(const Path& label_path, std::optional<int> band);

/// The one band whose name is such as "elevation", if there is one.
std::optional<int> band_of_heights(const std::vector<std::string>& names);

inline constexpr const char* kNotImportable =
    "not a GeoTIFF, a PNG, a PDS3 .IMG or its label, or a table of distances and heights";
inline constexpr const char* kPictureDoubt = "it has 8 bits to a pixel and no scale, so it may be only a picture";

}  // namespace lander
