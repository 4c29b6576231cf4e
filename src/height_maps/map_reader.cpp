// From a file and the options to heights in metres.
#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "height_maps/flight_line.hpp"
#include "height_maps/formats/sample_type.hpp"
#include "height_maps/height_map.hpp"
#include "height_maps/void_finder.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kLargestMapHeight_m = 1e5;  // far above any mountain, and far below the Moon's radius
constexpr double kLargestSample = 1e30;      // beyond it are the markers that ISIS and GDAL use for no data

void apply_map_options(MapHeader& header, const MapOptions& options) {
    if (options.pixel_m) {
        header.pixel_m = options.pixel_m;
        header.graticule.reset();
        header.ground_scale = nullptr;
    }
    if (options.globe_west_deg) {
        header.graticule = {*options.globe_west_deg, 90, glm::dvec2(360, 180) / glm::dvec2(header.size_px)};
    }
    if (options.height_scale_m) {
        header.height_scale_m = options.height_scale_m;
        // An offset that was in the guessed unit is no better than the guess.
        if (header.is_offset_guessed) header.height_offset_m = 0;
        header.scale_doubt.clear();
    }
    if (options.height_offset_m) header.height_offset_m = *options.height_offset_m;
    if (options.radius_m) header.radius_m = options.radius_m;
    if (options.no_data) {
        // As typed, and as it would be in a file of 32-bit floats.
        header.no_data.push_back(*options.no_data);
        header.no_data.push_back(SampleType{SampleType::Kind::Real, 4}.as_stored(*options.no_data));
    }
}

void ask_for_missing_scales(const MapHeader& header, const std::string& source) {
    std::vector<std::string> wanted;
    if (header.graticule && !header.radius_m) wanted.emplace_back("--radius (of the body, in metres)");
    if (!header.graticule && !header.pixel_m) wanted.emplace_back("--pixel-size (metres between pixels)");
    if (!header.height_scale_m) wanted.emplace_back("--height-scale (metres for each stored unit)");
    if (!wanted.empty()) throw InputError(source, "it does not give its scale; add " + joined(wanted, " and "));
}

/// The tests here and below are written so that a NaN fails them.
void place_on_sphere(HeightMap& map, const Graticule& grid, const glm::ivec2& file_size_px) {
    constexpr double kTwoLaps_deg = 720;
    const glm::dvec2 span_deg = grid.step_deg * glm::dvec2(file_size_px);
    const double pole_deg = 90 + std::abs(grid.step_deg.y);  // a row may be centred on a pole
    if (!(map.radius_m >= 100 && map.radius_m <= 1e7)) {
        throw InputError(map.source,
                         fmt::format("a radius of {:g} m is not from 100 m to 1e7 m; give --radius", map.radius_m));
    }
    if (!(std::abs(grid.west_deg) <= kTwoLaps_deg && span_deg.x > 0 && span_deg.x <= kTwoLaps_deg &&
          std::abs(grid.north_deg) <= pole_deg && std::abs(grid.north_deg - span_deg.y) <= pole_deg)) {
        throw InputError(map.source, "its latitudes or longitudes are out of range; give --pixel-size or --globe");
    }
    map.graticule = grid;
    map.pixel_m = glm::dvec2(radians(grid.step_deg.x), radians(std::abs(grid.step_deg.y))) * map.radius_m;
    map.columns_wrap = map.box.size.x * grid.step_deg.x >= 360 - grid.step_deg.x / 2;
}

/// A projection stretches the ground, so the scale is taken where the line is. A slight stretch is let be: the map's
/// own round spacing is then what its users expect.
void scale_to_ground(HeightMap& map, const GroundScale& ground_scale, const LineChoice& line) {
    glm::dvec2 middle_px = line.through_px.value_or(glm::dvec2(map.box.first + map.box.end() - 1) / 2.0);
    if (line.from_px && line.to_px) middle_px = (*line.from_px + *line.to_px) / 2.0;
    const glm::dvec2 ground_m = ground_scale(middle_px).value_or(map.pixel_m);
    if (is_stretched(map.pixel_m, ground_m)) map.pixel_m = ground_m;
    map.ground_scale = ground_scale;
}

void place_map(HeightMap& map, const MapHeader& header, const LineChoice& line) {
    map.radius_m = header.radius_m.value_or(0);
    map.pixel_m = header.pixel_m.value_or(glm::dvec2(0));
    if (header.graticule) {
        place_on_sphere(map, *header.graticule, header.size_px);
    } else if (header.ground_scale) {
        scale_to_ground(map, header.ground_scale, line);
    }
    for (const double side_m : {map.pixel_m.x, map.pixel_m.y}) {
        if (!(side_m >= 0.01 && side_m <= 1e7)) {
            throw InputError(map.source,
                             fmt::format("a pixel of {:g} m is not from 0.01 m to 1e7 m; give --pixel-size", side_m));
        }
    }
}

bool is_too_large(const PixelBox& box) {
    return static_cast<double>(box.size.x) * box.size.y > kMostMapPixels;
}

/// Checks the map's box, and if it is too large to hold, cuts it down to what a line of known length needs.
void choose_box(HeightMap& map, const MapHeader& header, const LineChoice& line) {
    const std::string size = fmt::format("{} by {} pixels", header.size_px.x, header.size_px.y);
    if (map.box.end().x > header.size_px.x || map.box.end().y > header.size_px.y) {
        throw InputError("--crop", "reaches outside the map, which is " + size);
    }
    if (map.box.size.x < 1 || map.box.size.y < 1) throw InputError(map.source, "it has no pixels");
    if (is_too_large(map.box) && (line.length_m || line.from_px)) {
        place_map(map, header, line);
        map.box = FlightLine(map, line).surroundings();
    }
    if (is_too_large(map.box)) {
        throw InputError(map.source, fmt::format("it is {}; choose at most {:g} million with --crop, or with a place "
                                                 "and a short --length",
                                                 size, kMostMapPixels / 1e6));
    }
}

/// Gives each of the box's samples with its place among them.
template <class Visit>
void for_each_sample(MapFile& file, const PixelBox& box, const Visit& visit) {
    file.read(box, [&](const glm::ivec2& first, std::span<const double> samples) {
        if (first.y < box.first.y) return;
        const std::ptrdiff_t row_start = std::ptrdiff_t{first.y - box.first.y} * box.size.x - box.first.x;
        const int end = std::min(box.end().x, first.x + static_cast<int>(samples.size()));
        for (int column = std::max(first.x, box.first.x); column < end; ++column) {
            visit(static_cast<std::size_t>(row_start + column), samples[static_cast<std::size_t>(column - first.x)]);
        }
    });
}

/// Turns a file's samples into a map's heights, with NaN in the voids.
class HeightReader {
public:
    HeightReader(HeightMap& map, const MapHeader& header) : map_(map), header_(header) {}

    void read(MapFile& file) {
        // Memory is taken only once there are samples, so a small file that claims a vast size is refused at once.
        const auto pixels = static_cast<std::size_t>(std::ptrdiff_t{map_.box.size.x} * map_.box.size.y);
        std::vector<bool> is_shown;
        const std::unique_ptr<MapFile> mask = file.open_mask();
        if (mask) {
            for_each_sample(*mask, map_.box, [&](std::size_t pixel, double opacity) {
                is_shown.resize(pixels);
                is_shown[pixel] = opacity > 0;
            });
        }
        for_each_sample(file, map_.box, [&](std::size_t pixel, double sample) {
            if (map_.heights_m.empty()) map_.heights_m.resize(pixels, kNoHeight);
            if (!mask || (!is_shown.empty() && is_shown[pixel])) map_.heights_m[pixel] = height_of(sample);
        });
    }

    /// For a map whose voids the user has not named.
    void find_voids(const Warn& warn) {
        for (const double marker : voids_.markers()) {
            if (const std::optional<double> height_m = scaled_m(marker)) {
                std::ranges::replace(map_.heights_m, static_cast<float>(*height_m), kNoHeight);
            }
            warn(void_warning(map_.source, marker));
        }
        if (const std::optional<double> outlier = voids_.outlier()) {
            warn(
                fmt::format("{0}: the stored value {1:g} is far from all the others; if it means no height, add "
                            "--no-data {1}",
                            map_.source, *outlier));
        }
    }

private:
    static constexpr float kNoHeight = std::numeric_limits<float>::quiet_NaN();

    std::optional<double> scaled_m(double sample) const {
        return height_over_radius_m(sample * header_.height_scale_m.value_or(1) + header_.height_offset_m,
                                    map_.radius_m);
    }

    float height_of(double sample) {
        if (!(std::abs(sample) < kLargestSample) || std::ranges::count(header_.no_data, sample) > 0) return kNoHeight;
        voids_.add(sample);
        if (const std::optional<double> height_m = scaled_m(sample)) return static_cast<float>(*height_m);
        if (VoidFinder::is_usual_marker(sample)) return kNoHeight;
        throw InputError(map_.source,
                         fmt::format("the stored value {:g} is a height of {:g} m, past the limit of 100 km; "
                                     "see --height-scale, --height-offset, --radius and --no-data",
                                     sample, sample * header_.height_scale_m.value_or(1) + header_.height_offset_m));
    }

    HeightMap& map_;
    const MapHeader& header_;
    VoidFinder voids_;
};

}  // namespace

std::optional<double> height_over_radius_m(double height_m, double radius_m) {
    // LOLA's maps, among others, give the distance from the body's centre.
    if (height_m > kLargestMapHeight_m) height_m -= radius_m;
    return std::abs(height_m) <= kLargestMapHeight_m ? std::optional(height_m) : std::nullopt;
}

HeightMap read_height_map(MapFile& file, const std::string& source, const MapOptions& options, const LineChoice& line,
                          const Warn& warn) {
    MapHeader header = file.header;
    HeightMap map;
    map.source = source;
    map.box = options.crop.value_or(PixelBox{{0, 0}, header.size_px});
    apply_map_options(header, options);
    ask_for_missing_scales(header, source);
    choose_box(map, header, line);
    place_map(map, header, line);

    const Warn tell = warn ? warn : [](const std::string& /*warning*/) {};
    HeightReader reader(map, header);
    reader.read(file);
    if (!options.no_data) reader.find_voids(tell);
    if (std::all_of(map.heights_m.begin(), map.heights_m.end(), [](float value) { return std::isnan(value); })) {
        throw InputError(source, "no pixel has a height");
    }
    if (!header.is_band_known) {
        tell(fmt::format("{}: took the first of its {} bands; --band takes another", source, header.bands));
    }
    if (!header.scale_doubt.empty()) {
        tell(fmt::format("{}: {}; its values are taken for metres, and --height-scale gives another scale", source,
                         header.scale_doubt));
    }
    return map;
}

}  // namespace lander
