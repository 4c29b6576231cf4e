#include "render/land/landform.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/view/daylight.hpp"

namespace lander {
namespace {

// The shape of the land beside the flight line, chosen by eye.
constexpr double kBareLane_m = 0.5;     // the exact heights reach this far to each side, away from the pads
constexpr double kPadShoulder_m = 14;   // before and after a pad, the lane widens to the pad's over this distance
constexpr double kPadTerrace_m = 30;    // beside a pad, a map's sideways slope comes in over this distance
constexpr double kBlurPerMetre = 0.55;  // less leaves ridges that run straight out, and more flattens the hills
constexpr double kLoosening_m = 6;      // this far out, the outline has half of its wander
// The ground falls away towards the side camera, by this share of the relief, so as not to hide the valleys.
constexpr double kForegroundDrop = 0.4;
constexpr double kForegroundRun_m = 350;  // by here it has fallen half of the way

/// 0 at the lane's edge, and nearly 1 far from it.
double looseness(double off_m) {
    return off_m / (off_m + kLoosening_m);
}

/// Where on the outline a place takes its height from.
double wandered_x_m(const Landform::Column& column, const Landform::Row& row, double off_m) {
    return column.x_m + looseness(off_m) * glm::dot(column.wander, row.wander_m);
}

/// Blurring fills a narrow valley. Towards the side camera it must stay open, or its pad could not be seen, so the
/// rise is limited softly to a floor that starts gently and steepens.
double open_valley_m(double rise_m, double off_m) {
    constexpr double kFirstSlope = 0.2;  // just under the side camera's line of sight
    constexpr double kSteepening_m = 1200;
    const double most_m = off_m * (kFirstSlope + off_m / kSteepening_m);
    return rise_m > 0 ? rise_m * (most_m / std::sqrt(rise_m * rise_m + most_m * most_m)) : rise_m;
}

}  // namespace

Landform::Landform(const Scenario& scenario)
    : terrain_(scenario.terrain),
      knobs_(terrain_, !scenario.scenery),
      seed_(scramble(static_cast<std::uint64_t>(scenario.world.seed))),
      pad_lane_m_(pad_half_depth_m(scenario.vehicle)),
      sky_(sky_frame(scenario)),
      lowest_m_(terrain_->peak_m()),
      highest_m_(terrain_->peak_m()) {
    for (const TerrainPoint& point : terrain_->points()) lowest_m_ = std::min(lowest_m_, point.y_m);
    if (scenario.scenery) {
        const MappedLand& map = map_.emplace(scenario);
        lowest_m_ = std::min(lowest_m_, map.lowest_m());
        highest_m_ = std::max(highest_m_, map.highest_m());
    }
    if (is_round() && !(map_ && map_->covers_globe())) geography_.emplace(sky_, seed_for(Pattern::Seas));
    if (!map_) basins_ = Basins(knobs_.bare());
    mean_m_ = map_ || is_round() ? wide_outline_.emplace(outline_less_map()).mean_m()
                                 : short_outline_.emplace(knobs_.bare()).mean_m();
    constexpr double kHill_m = 200;
    steepness_ = smooth_step(0.002, 0.025, usual_ruggedness_m(kHill_m) / kHill_m);
}

LineBlur Landform::outline_less_map() const {
    std::vector<glm::dvec2> points_m{{0, knobs_.bare().height_m(0)}};
    for (const TerrainPoint& point : knobs_.bare().points()) points_m.emplace_back(point.x_m, point.y_m);
    if (map_) {
        for (const double x_m : map_->line_places_m()) points_m.emplace_back(x_m, terrain_->height_m(x_m));
    }
    points_m.emplace_back(terrain_->width_m(), points_m.front().y);
    if (map_) {
        std::stable_sort(points_m.begin(), points_m.end(),
                         [](const glm::dvec2& a, const glm::dvec2& b) { return a.x < b.x; });
        const MappedLand::Taps line = map_->across(0, 0);
        for (glm::dvec2& point_m : points_m) point_m.y -= map_->rise_m(map_->along(point_m.x, 0), line);
    }
    return LineBlur(std::move(points_m));
}

LapNoise Landform::noise(std::uint64_t seed, double wavelength_m) const {
    if (!is_round()) return {seed, wavelength_m};
    const double ring = std::ceil(terrain_->width_m() / wavelength_m);
    return {seed, terrain_->width_m() / ring, static_cast<std::int64_t>(ring)};
}

double Landform::from_pad_m(double x_m) const {
    const Terrain& terrain = *terrain_;
    const std::vector<Pad>& pads = terrain.pads();
    if (pads.empty()) return terrain.width_m() + kPadShoulder_m;
    const double wrapped_m = x_m - terrain.width_m() * std::floor(x_m / terrain.width_m());
    const auto next =
        std::lower_bound(pads.begin(), pads.end(), wrapped_m, [](const Pad& pad, double x) { return pad.left_m < x; });
    const auto distance_m = [&](const Pad& pad) {
        return std::abs(terrain.offset_m(x_m, pad.center_m())) - pad.width_m() / 2;
    };
    return std::min(distance_m(next == pads.end() ? pads.front() : *next),
                    distance_m(next == pads.begin() ? pads.back() : *(next - 1)));
}

double Landform::grading(double x_m) const {
    return 1 - smooth_step(0.0, kPadShoulder_m, from_pad_m(x_m));
}

Landform::Column Landform::column(double x_m, double texel_m) const {
    const double graded = grading(x_m);
    // Two of the three kinds of wander vary along the line. Unrelated wavelengths keep a pattern from showing.
    const glm::dvec3 wander(noise(seed_for(Pattern::FineWander), 37)(x_m, 0),
                            noise(seed_for(Pattern::BroadWander), 170)(x_m, 0), 1);
    Column column{x_m, terrain_->height_m(x_m), std::lerp(map_ ? 0 : kBareLane_m, pad_lane_m_, graded), graded, wander,
                  {}};
    column.basins = basins_.near(x_m);
    column.knob_reach_m = knobs_.reach_m(x_m);
    column.bare_m = column.knob_reach_m > 0 ? knobs_.bare().height_m(x_m) : column.exact_m;
    if (map_) {
        column.taps = map_->along(x_m, texel_m);
        column.mapped_m = map_->rise_m(column.taps, map_->across(0, texel_m));
    }
    return column;
}

Landform::Row Landform::row(double z_m, double texel_m) const {
    // Each kind of wander grows with the distance from the line, up to a size that cannot fold the ground over.
    const auto wander_m = [&](Pattern pattern, double wavelength_m, double most_m) {
        return most_m * smooth_noise(seed_for(pattern), z_m / wavelength_m, 0) * std::abs(z_m) /
               (std::abs(z_m) + most_m);
    };
    return {z_m,
            {wander_m(Pattern::FineWanderAside, 23, 8), wander_m(Pattern::BroadWanderAside, 130, 35),
             wander_m(Pattern::FineSway, 41, 12) + wander_m(Pattern::BroadSway, 310, 190)},
            map_ ? map_->across(z_m, texel_m) : MappedLand::Taps{},
            is_round() ? 1 - smooth_step(0.3 * radius_m(), radius_m(), std::abs(z_m)) : 1};
}

double Landform::blurred_m(double x_m, double blur_m) const {
    return short_outline_ ? short_outline_->height_m(x_m, blur_m) : wide_outline_->height_m(x_m, blur_m);
}

double Landform::band_m(double x_m, double wavelength_m) const {
    return blurred_m(x_m, 0.2 * wavelength_m) - blurred_m(x_m, 0.4 * wavelength_m);
}

double Landform::ruggedness_m(double x_m, double wavelength_m) const {
    constexpr int kSamples = 8;
    double sum_m = 0;
    for (int k = 0; k < kSamples; ++k)
        sum_m += std::abs(band_m(x_m + 0.4 * (k - (kSamples - 1) / 2.0) * wavelength_m, wavelength_m));
    return sum_m / kSamples;
}

double Landform::usual_ruggedness_m(double wavelength_m) const {
    constexpr int kSamples = 61;
    double sum_m = 0;
    for (int k = 0; k < kSamples; ++k) sum_m += std::abs(band_m(terrain_->width_m() * k / kSamples, wavelength_m));
    return sum_m / kSamples;
}

/// The outline, blurred and wandering; but within a basin, that basin's two sides turned about its floor.
double Landform::free_height_m(const Column& column, const Row& row, double off_m) const {
    constexpr double kBasinBlurPerMetre = 0.1;  // little, so that the rim stays sharp
    const double x_m = wandered_x_m(column, row, off_m);
    const double basin_x_m = column.x_m + 0.25 * (x_m - column.x_m);
    double weights = 0;
    double claims = 0;
    double sum_m = 0;
    for (std::size_t k = 0; k < column.basins.count; ++k) {
        const Basin& basin = column.basins.basins[k];
        const double side_m = column.x_m < basin.floor_x_m ? basin.left_m : basin.right_m;
        const double squared_across = square(2 * off_m / (basin.left_m + basin.right_m));
        const double squared_radii = square((column.x_m - basin.floor_x_m) / side_m) + squared_across;
        if (squared_radii >= square(kBasinReach_radii)) continue;
        const double weight = 1 - smooth_step(1.0, square(kBasinReach_radii), squared_radii);
        const double along =
            (basin_x_m - basin.floor_x_m) / (basin_x_m < basin.floor_x_m ? basin.left_m : basin.right_m);
        const double out_radii = std::sqrt(square(along) + squared_across) + 1e-9;
        const double blur_m = kBasinBlurPerMetre * off_m;
        weights += weight;
        // A small crater is the younger, and is cut into its large neighbour's flank.
        const double claim = weight / (basin.left_m + basin.right_m);
        claims += claim;
        sum_m += claim * glm::mix(blurred_m(basin.floor_x_m - out_radii * basin.left_m, blur_m),
                                  blurred_m(basin.floor_x_m + out_radii * basin.right_m, blur_m),
                                  0.5 + 0.5 * along / out_radii);
    }
    const double basins_m = claims > 0 ? sum_m / claims : 0;
    return weights >= 1 ? basins_m : weights * basins_m + (1 - weights) * blurred_m(x_m, kBlurPerMetre * off_m);
}

double Landform::short_height_m(const ShortBlur& outline, const Column& column, const Row& row, double off_m) const {
    const double free_m = free_height_m(column, row, off_m);
    const double rise_m = (free_m - column.bare_m) * smooth_step(0.0, 1 + 3 * outline.spacing_m(), off_m);
    if (row.z_m < 0) return column.bare_m + rise_m;
    return column.bare_m + open_valley_m(rise_m, off_m) -
           kForegroundDrop * outline.relief_m() * looseness(off_m) * off_m / (off_m + kForegroundRun_m);
}

double Landform::wide_height_m(const Column& column, const Row& row, double off_m) const {
    constexpr double kLaneEdge_m = 2;  // the exact heights give way over this distance
    double free_m = mean_m_;
    if (row.outline_share > 0) free_m += (free_height_m(column, row, off_m) - mean_m_) * row.outline_share;
    if (!map_) {
        const double rise_m = (free_m - column.bare_m) * smooth_step(0.0, kLaneEdge_m, off_m);
        return column.bare_m +
               (row.z_m < 0 ? rise_m : std::lerp(rise_m, open_valley_m(rise_m, off_m), row.outline_share));
    }
    // What the terrain adds to the map, such as a graded pad, blurs away. The map's own sideways slope comes in at
    // once, except beside a pad.
    const double blurring_m = free_m + column.mapped_m - column.bare_m;
    const double sideways_m = map_->rise_m(column.taps, row.taps) - column.mapped_m;
    return column.bare_m + blurring_m * smooth_step(0.0, kLaneEdge_m + 0.02 * map_->spacing_m(), off_m) +
           sideways_m * smooth_step(0.0, 1e-6 + kPadTerrace_m * column.grading, off_m);
}

double Landform::height_m(const Column& column, const Row& row) const {
    const double off_m = std::abs(row.z_m) - column.lane_m;
    if (off_m <= 0) return column.exact_m;
    const double land_m =
        short_outline_ ? short_height_m(*short_outline_, column, row, off_m) : wide_height_m(column, row, off_m);
    if (off_m >= column.knob_reach_m) return land_m;
    return land_m + (column.exact_m - column.bare_m) * std::sqrt(1 - square(off_m / column.knob_reach_m));
}

}  // namespace lander
