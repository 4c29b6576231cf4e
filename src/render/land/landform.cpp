#include "render/land/landform.hpp"

#include <bit>
#include <numeric>

#include "render/land/scenery.hpp"
#include "render/view/daylight.hpp"

namespace lander {
namespace {

constexpr double kBareLane_m = 0.5;
constexpr double kPadShoulder_m = 14;
constexpr double kBlurPerMetre = 0.55;
// The ground falls away towards the side camera, by this share of the relief, so as not to hide the valleys.
constexpr double kForegroundDrop = 0.4;
constexpr double kForegroundRun_m = 350;
constexpr double kOpenValleySlope = 0.2;
constexpr double kOpenValleyRun_m = 1200;
constexpr double kPadTerrace_m = 30;  // beside a pad, a map's sideways slope comes in over this distance

/// Blurring fills a narrow valley. Towards the side camera it stays open, or its pad could not be seen.
double open_valley_m(double rise_m, double off_m) {
    const double most_m = off_m * (kOpenValleySlope + off_m / kOpenValleyRun_m);
    return rise_m > 0 ? rise_m * (most_m / std::sqrt(rise_m * rise_m + most_m * most_m)) : rise_m;
}

/// A moving average on a ring whose size is a power of two.
std::vector<float> box_blur(const std::vector<float>& heights, std::size_t reach) {
    const std::size_t mask = heights.size() - 1;
    std::vector<float> blurred(heights.size());
    double sum = 0;
    for (std::size_t i = 0; i <= 2 * reach; ++i) sum += heights[(i - reach) & mask];
    for (std::size_t i = 0; i < heights.size(); ++i) {
        blurred[i] = static_cast<float>(sum / static_cast<double>(2 * reach + 1));
        sum += heights[(i + reach + 1) & mask] - heights[(i - reach) & mask];
    }
    return blurred;
}

double distance_to_pad_m(const Terrain& terrain, double x_m) {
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

}  // namespace

Landform::Landform(const Scenario& scenario)
    : terrain_(scenario.terrain),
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
    if (map_ || sky_.is_round()) {
        mean_m_ = wide_outline_.emplace(outline_less_map()).mean_m();
    } else {
        blur_short_outline();
    }
}

LineBlur Landform::outline_less_map() const {
    std::vector<glm::dvec2> points_m{{0, terrain_->height_m(0)}};
    for (const TerrainPoint& point : terrain_->points()) points_m.emplace_back(point.x_m, point.y_m);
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

void Landform::blur_short_outline() {
    const std::size_t count =
        std::bit_ceil(static_cast<std::size_t>(std::clamp(4 * terrain_->width_m(), 64.0, 65536.0)));
    spacing_m_ = terrain_->width_m() / static_cast<double>(count);
    std::vector<double> samples(count);
    for (std::size_t i = 0; i < count; ++i) samples[i] = terrain_->height_m(static_cast<double>(i) * spacing_m_);
    mean_m_ = std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(count);
    relief_m_ = terrain_->peak_m() - *std::min_element(samples.begin(), samples.end());

    std::vector<float> heights(count);
    std::transform(samples.begin(), samples.end(), heights.begin(),
                   [&](double y) { return static_cast<float>(y - mean_m_); });
    for (int level = 0; std::exp2(level / 2.0) < static_cast<double>(count); ++level) {
        const auto reach = static_cast<std::size_t>(std::round(std::exp2(level / 2.0) * 0.7));
        blurs_.push_back(box_blur(box_blur(heights, reach), reach));
    }
    blurs_.emplace_back(count, 0.0F);
}

LapNoise Landform::noise(std::uint64_t seed, double wavelength_m) const {
    if (!sky_.is_round()) return {seed, wavelength_m};
    const double ring = std::ceil(terrain_->width_m() / wavelength_m);
    return {seed, terrain_->width_m() / ring, static_cast<std::int64_t>(ring)};
}

Landform::Column Landform::column(double x_m, double texel_m) const {
    const double grading = 1 - smooth_step(0.0, kPadShoulder_m, distance_to_pad_m(*terrain_, x_m));
    Column column{x_m,
                  terrain_->height_m(x_m),
                  std::lerp(map_ ? 0 : kBareLane_m, pad_lane_m_, grading),
                  grading,
                  {noise(seed_ + 1, 37)(x_m, 0), noise(seed_ + 2, 170)(x_m, 0), 1},
                  {}};
    if (map_) {
        column.taps = map_->along(x_m, texel_m);
        column.mapped_m = map_->rise_m(column.taps, map_->across(0, texel_m));
    }
    return column;
}

Landform::Row Landform::row(double z_m, double texel_m) const {
    // Each kind of wander grows with the distance from the line, up to a size that cannot fold the ground over.
    const auto wander_m = [&](std::uint64_t stream, double wavelength_m, double most_m) {
        return most_m * smooth_noise(seed_ + stream, z_m / wavelength_m, 0) * std::abs(z_m) / (std::abs(z_m) + most_m);
    };
    return {z_m,
            {wander_m(3, 23, 8), wander_m(4, 130, 35), wander_m(5, 41, 12) + wander_m(6, 310, 190)},
            map_ ? map_->across(z_m, texel_m) : MappedLand::Taps{},
            sky_.is_round() ? 1 - smooth_step(0.3 * radius_m(), radius_m(), std::abs(z_m)) : 1};
}

double Landform::blurred_m(double x_m, double blur_m) const {
    const auto last = static_cast<float>(blurs_.size() - 1);
    const float level = std::clamp(2 * std::log2(static_cast<float>(blur_m / spacing_m_)), 0.0F, last);
    if (level >= last) return mean_m_;
    const double at = x_m / spacing_m_;
    const double whole = std::floor(at);
    const std::size_t mask = blurs_[0].size() - 1;
    const auto index = static_cast<std::size_t>(static_cast<std::int64_t>(whole));
    const auto sample = [&](const std::vector<float>& heights) {
        return heights[index & mask] + (heights[(index + 1) & mask] - heights[index & mask]) * (at - whole);
    };
    const auto finer = static_cast<std::size_t>(level);
    const double sharp_m = sample(blurs_[finer]);
    return mean_m_ + sharp_m + (sample(blurs_[finer + 1]) - sharp_m) * (level - static_cast<float>(finer));
}

double Landform::wide_height_m(const LineBlur& outline, const Column& column, const Row& row, double off_m) const {
    double free_m = mean_m_;
    if (row.outline_share > 0) {
        const double x_m = column.x_m + off_m / (off_m + 6) * glm::dot(column.wander, row.wander_m);
        free_m += (outline.height_m(x_m, kBlurPerMetre * off_m) - mean_m_) * row.outline_share;
    }
    if (!map_) {
        const double rise_m = (free_m - column.exact_m) * smooth_step(0.0, 2.0, off_m);
        return column.exact_m +
               (row.z_m < 0 ? rise_m : std::lerp(rise_m, open_valley_m(rise_m, off_m), row.outline_share));
    }
    return column.exact_m +
           (free_m + column.mapped_m - column.exact_m) * smooth_step(0.0, 2 + 0.02 * map_->spacing_m(), off_m) +
           (map_->rise_m(column.taps, row.taps) - column.mapped_m) *
               smooth_step(0.0, 1e-6 + kPadTerrace_m * column.grading, off_m);
}

double Landform::height_m(const Column& column, const Row& row) const {
    const double off_m = std::abs(row.z_m) - column.lane_m;
    if (off_m <= 0) return column.exact_m;
    if (wide_outline_) return wide_height_m(*wide_outline_, column, row, off_m);
    const double looseness = off_m / (off_m + 6);
    const double free_m =
        blurred_m(column.x_m + looseness * glm::dot(column.wander, row.wander_m), kBlurPerMetre * off_m);
    const double rise_m = (free_m - column.exact_m) * smooth_step(0.0, 1 + 3 * spacing_m_, off_m);
    if (row.z_m < 0) return column.exact_m + rise_m;
    return column.exact_m + open_valley_m(rise_m, off_m) -
           kForegroundDrop * relief_m_ * looseness * off_m / (off_m + kForegroundRun_m);
}

}  // namespace lander
