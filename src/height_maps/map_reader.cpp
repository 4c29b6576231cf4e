// From a file and the options to heights in metres.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "height_maps/formats/sample_type.hpp"
#include "height_maps/height_map.hpp"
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
    }
    if (options.globe_west_deg) {
        header.graticule = {*options.globe_west_deg, 90, glm::dvec2(360, 180) / glm::dvec2(header.size_px)};
    }
    if (options.height_scale_m) header.height_scale_m = options.height_scale_m;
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

void place_map(HeightMap& map, const MapHeader& header) {
    map.radius_m = header.radius_m.value_or(0);
    map.pixel_m = header.pixel_m.value_or(glm::dvec2(0));
    if (header.graticule) place_on_sphere(map, *header.graticule, header.size_px);
    for (const double side_m : {map.pixel_m.x, map.pixel_m.y}) {
        if (!(side_m >= 0.01 && side_m <= 1e7)) {
            throw InputError(map.source,
                             fmt::format("a pixel of {:g} m is not from 0.01 m to 1e7 m; give --pixel-size", side_m));
        }
    }
}

PixelBox box_to_read(const MapHeader& header, const std::optional<PixelBox>& crop, const std::string& source) {
    const PixelBox box = crop.value_or(PixelBox{{0, 0}, header.size_px});
    const std::string size = fmt::format("{} by {} pixels", header.size_px.x, header.size_px.y);
    if (box.end().x > header.size_px.x || box.end().y > header.size_px.y) {
        throw InputError("--crop", "reaches outside the map, which is " + size);
    }
    if (box.size.x < 1 || box.size.y < 1) throw InputError(source, "it has no pixels");
    if (static_cast<double>(box.size.x) * box.size.y > kMostMapPixels) {
        throw InputError(source,
                         fmt::format("it is {}; choose at most {:g} million with --crop", size, kMostMapPixels / 1e6));
    }
    return box;
}

float height_of_sample(double sample, const MapHeader& header, const HeightMap& map) {
    if (!(std::abs(sample) < kLargestSample) ||
        std::find(header.no_data.begin(), header.no_data.end(), sample) != header.no_data.end()) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    double height_m = sample * header.height_scale_m.value_or(1) + header.height_offset_m;
    // LOLA's maps, among others, give the distance from the body's centre.
    if (height_m > kLargestMapHeight_m) height_m -= map.radius_m;
    if (!(std::abs(height_m) <= kLargestMapHeight_m)) {
        throw InputError(map.source,
                         fmt::format("the stored value {:g} is a height of {:g} m, past the limit of 100 km; "
                                     "see --height-scale, --height-offset, --radius and --no-data",
                                     sample, height_m));
    }
    return static_cast<float>(height_m);
}

}  // namespace

HeightMap read_height_map(const Path& path, const MapOptions& options, const Warn& warn) {
    const std::unique_ptr<MapFile> file = open_map(path, options.band);
    MapHeader header = file->header;
    HeightMap map;
    map.source = path.string();
    map.box = box_to_read(header, options.crop, map.source);
    apply_map_options(header, options);
    ask_for_missing_scales(header, map.source);
    place_map(map, header);

    const PixelBox& box = map.box;
    file->read(box, [&](const glm::ivec2& first, std::span<const double> samples) {
        if (first.y < box.first.y) return;
        // The memory is taken only once there are samples, so a small file that claims a vast size is refused at once.
        map.heights_m.resize(static_cast<std::size_t>(std::ptrdiff_t{box.size.x} * box.size.y),
                             std::numeric_limits<float>::quiet_NaN());
        float* row = map.heights_m.data() + std::ptrdiff_t{first.y - box.first.y} * box.size.x;
        const int end = std::min(box.end().x, first.x + static_cast<int>(samples.size()));
        for (int column = std::max(first.x, box.first.x); column < end; ++column) {
            row[column - box.first.x] =
                height_of_sample(samples[static_cast<std::size_t>(column - first.x)], header, map);
        }
    });
    if (std::all_of(map.heights_m.begin(), map.heights_m.end(), [](float value) { return std::isnan(value); })) {
        throw InputError(map.source, "no pixel has a height");
    }
    if (warn && header.bands > 1 && !options.band) {
        warn(fmt::format("{}: took the first of its {} bands; --band takes another", map.source, header.bands));
    }
    return map;
}

}  // namespace lander
