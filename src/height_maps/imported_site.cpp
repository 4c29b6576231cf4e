// From a height map to a place to land.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "height_maps/site.hpp"

namespace lander {
namespace {

constexpr int kMostSamplesAcrossCell = 3;  // more would alias less, and import more slowly

/// The part of the line that has data, in steps from its anchor.
struct Stretch {
    int first = 0;
    std::vector<bool> has_no_data;

    int last() const { return first + static_cast<int>(has_no_data.size()) - 1; }
};

/// Ends with no data are cut off, unless the line goes right round.
Stretch stretch_with_data(const HeightMap& map, const FlightLine& line) {
    Stretch stretch{-line.steps_behind(), {}};
    std::vector<bool>& gaps = stretch.has_no_data;
    for (int step = stretch.first; step <= line.steps_ahead(); ++step) {
        const glm::dvec2 pixel = line.pixel_at_step(step);
        gaps.push_back(!map.contains(pixel, kJustPastEdge_px) || std::isnan(map.height_m(pixel)));
    }
    if (std::count(gaps.begin(), gaps.end(), false) < 2) {
        throw InputError(map.source, "fewer than two pixels on the flight line have a height; choose another line");
    }
    if (line.is_global()) return stretch;
    while (gaps.back()) gaps.pop_back();
    const auto start = std::find(gaps.begin(), gaps.end(), false);
    stretch.first += static_cast<int>(start - gaps.begin());
    gaps.erase(gaps.begin(), start);
    return stretch;
}

/// The map's gaps must have been filled.
HeightProfile profile_along(const HeightMap& map, const FlightLine& line, const Stretch& stretch) {
    HeightProfile profile{line.step_m(), {}, stretch.has_no_data};
    for (int step = stretch.first; step <= stretch.last(); ++step) {
        profile.heights_m.push_back(map.height_m(line.pixel_at_step(step)));
    }
    if (!line.is_global()) close_seam(profile);
    if (profile.width_m() < 1 || profile.width_m() > 1e8) {
        throw InputError(map.source, fmt::format("the terrain would be {:g} m wide, and must be from 1 m to 1e8 m",
                                                 profile.width_m()));
    }
    return profile;
}

/// The map's heights at the world's x and z. Past the line's end, they lead back to those at its start.
class SiteGround {
public:
    SiteGround(const HeightMap& map, const FlightLine& line, const Stretch& stretch, double width_m)
        : map_(map),
          line_(line),
          first_m_(stretch.first * line.step_m()),
          width_m_(width_m),
          real_width_m_((stretch.last() - stretch.first) * line.step_m()) {}

    /// The mean over a square, so that a map finer than the scenery does not alias.
    double mean_height_m(double x_m, double z_m, double side_m) const {
        const auto across =
            static_cast<int>(std::clamp(std::round(side_m / map_.pixel_m.y), 1.0, 1.0 * kMostSamplesAcrossCell));
        const auto offset_m = [&](int i) { return side_m * ((i + 0.5) / across - 0.5); };
        double sum_m = 0;
        for (int i = 0; i < across; ++i) {
            for (int j = 0; j < across; ++j) sum_m += height_m(x_m + offset_m(i), z_m + offset_m(j));
        }
        return sum_m / (across * across);
    }

    double real_width_m() const { return real_width_m_; }

private:
    double real_height_m(double x_m, double z_m) const { return map_.height_m(line_.pixel_at(first_m_ + x_m, z_m)); }

    double height_m(double x_m, double z_m) const {
        if (line_.is_global() || x_m <= real_width_m_) return real_height_m(x_m, z_m);
        // Each end runs on as its mirror image, and fades into the other.
        const double t = std::min(1.0, (x_m - real_width_m_) / (width_m_ - real_width_m_));
        return std::lerp(real_height_m(2 * real_width_m_ - x_m, z_m), real_height_m(width_m_ - x_m, z_m),
                         t * t * (3 - 2 * t));
    }

    const HeightMap& map_;
    const FlightLine& line_;
    double first_m_;
    double width_m_;
    double real_width_m_;
};

/// The size and place of the scenery, with no heights yet.
SceneryMap scenery_grid(const HeightMap& map, const FlightLine& line, const HeightProfile& profile) {
    SceneryMap scenery;
    scenery.is_global = line.is_global();
    if (scenery.is_global) {
        // A multiple of four, so that a row lies on the line and one on each pole.
        scenery.columns = std::min((map.box.size.x + 3) / 4 * 4, kMostSceneryCells);
        scenery.spacing_m = profile.width_m() / scenery.columns;
        scenery.rows = scenery.columns / 2 + 1;
        scenery.first_z_m = -profile.width_m() / 4;
        return scenery;
    }
    const int cells = std::min(static_cast<int>(profile.heights_m.size()), kMostSceneryCells);
    scenery.columns = cells + 1;
    scenery.spacing_m = profile.width_m() / cells;
    // On a sphere it reaches no more than a radian to each side, short of where its columns would meet.
    const double most = std::min(kMostSceneryCells / 2.0, map.graticule ? map.radius_m / scenery.spacing_m : 1e9);
    const int left = std::max(1, line.steps_within({0, -scenery.spacing_m}, static_cast<int>(most)));
    scenery.rows = left + 1 + std::max(1, line.steps_within({0, scenery.spacing_m}, static_cast<int>(most)));
    scenery.first_z_m = -left * scenery.spacing_m;
    return scenery;
}

void fill_scenery(SceneryMap& scenery, const SiteGround& ground) {
    for (int row = 0; row < scenery.rows; ++row) {
        const double z_m = scenery.first_z_m + row * scenery.spacing_m;
        for (int column = 0; column < scenery.columns; ++column) {
            scenery.heights_m.push_back(
                static_cast<float>(ground.mean_height_m(column * scenery.spacing_m, z_m, scenery.spacing_m)));
        }
    }
}

}  // namespace

Site imported_site(HeightMap map, const LineChoice& choice, PadPlan pads, const Warn& warn) {
    const FlightLine line(map, choice);
    const Stretch stretch = stretch_with_data(map, line);
    map.fill_gaps();
    const HeightProfile profile = profile_along(map, line, stretch);
    const SiteGround ground(map, line, stretch, profile.width_m());
    if (choice.through_px || choice.latitude_deg) pads.near_x_m = -stretch.first * line.step_m();
    Site site{.terrain = graded(profile, pads),
              .scenery = scenery_grid(map, line, profile),
              .radius_m = line.is_global() ? std::optional(map.radius_m) : std::nullopt,
              .from_px = line.pixel_at_step(stretch.first),
              .to_px = line.pixel_at_step(stretch.last()),
              .real_width_m = ground.real_width_m()};
    fill_scenery(site.scenery, ground);
    site.start_x_m = start_near(site.terrain, pads.near_x_m.value_or(ground.real_width_m() / 2));

    if (const auto gaps = std::count(stretch.has_no_data.begin(), stretch.has_no_data.end(), true); warn && gaps > 0) {
        warn(fmt::format("{}: {} of the line's {} heights have no data, and were filled in from the ground around them",
                         map.source, gaps, stretch.has_no_data.size()));
    }
    for (const glm::dvec2& end_px : {site.from_px, site.to_px}) {
        const glm::dvec2 ground_m = map.ground_scale ? map.ground_scale(end_px).value_or(map.pixel_m) : map.pixel_m;
        if (!warn || !is_stretched(map.pixel_m, ground_m)) continue;
        warn(fmt::format(
            "{}: its projection makes a pixel {:.4g} m at an end of the line, and {:.4g} m is used all along; "
            "a shorter --length is truer",
            map.source, ground_m.y, map.pixel_m.y));
        break;
    }
    return site;
}

}  // namespace lander
