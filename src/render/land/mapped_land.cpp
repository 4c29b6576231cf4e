#include "render/land/mapped_land.hpp"

#include <numeric>

#include "lander/sim/scenery_map.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

// Past its edge a map fades over this share of its shorter side. Further, the mirror image would be noticed.
constexpr double kMapFade_sides = 0.4;
constexpr int kLinePlacesPerCell = 8;        // straight lines between so many follow the cubic closely
constexpr double kWholeLapTolerance = 1e-4;  // allows for rounding in a terrain's width

}  // namespace

MappedLand::MappedLand(const Scenario& scenario) : map_(scenario.scenery), lap_m_(scenario.terrain->width_m()) {
    const SceneryMap& map = *map_;
    const std::array cells{map.columns - (map.is_global ? 0 : 1), map.rows - 1};
    const double length_m = cells[0] * map.spacing_m;
    const bool wraps = std::abs(length_m / lap_m_ - 1) < kWholeLapTolerance;
    axes_ = {{{map.first_x_m, wraps ? lap_m_ : length_m, wraps}, {map.first_z_m, cells[1] * map.spacing_m, false}}};
    covers_globe_ = map.is_global && wraps && scenario.world.is_round();
    fade_m_ = kMapFade_sides * std::min(length_m, axes_[1].length_m);

    const auto [lowest, highest] = std::minmax_element(map.heights_m.begin(), map.heights_m.end());
    lowest_m_ = *lowest;
    highest_m_ = *highest;
    mean_m_ =
        std::accumulate(map.heights_m.begin(), map.heights_m.end(), 0.0) / static_cast<double>(map.heights_m.size());
    levels_.push_back({cells, static_cast<std::size_t>(map.columns), {}});
    while (std::max(levels_.back().cells[0], levels_.back().cells[1]) > 1) levels_.push_back(halved(levels_.back()));
}

double MappedLand::spacing_m() const {
    return map_->spacing_m;
}

const float* MappedLand::heights_of(const Level& level) const {
    return (level.heights_m.empty() ? map_->heights_m : level.heights_m).data();
}

std::size_t MappedLand::place(std::size_t axis, const Level& level, long index) const {
    const long cells = level.cells[axis];
    const bool wraps = axes_[axis].wraps || (axis == 0 && map_->is_global);
    const long period = wraps ? cells : 2 * cells;
    const long folded = (index % period + period) % period;
    return static_cast<std::size_t>(folded <= cells ? folded : period - folded) * (axis == 0 ? 1 : level.stride);
}

/// Each height is a 1-2-1 mean, both ways, of the nine nearest in the finer level.
MappedLand::Level MappedLand::halved(const Level& fine) const {
    Level coarse{{(fine.cells[0] + 1) / 2, (fine.cells[1] + 1) / 2}, 0, {}};
    coarse.stride = static_cast<std::size_t>(coarse.cells[0]) + 1;
    std::array<std::vector<std::array<std::size_t, 3>>, 2> sources;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        for (int i = 0; i <= coarse.cells[axis]; ++i) {
            const long middle = std::lround(1.0 * i * fine.cells[axis] / coarse.cells[axis]);
            sources[axis].push_back(
                {place(axis, fine, middle - 1), place(axis, fine, middle), place(axis, fine, middle + 1)});
        }
    }
    const float* heights_m = heights_of(fine);
    for (const auto& rows : sources[1]) {
        for (const auto& columns : sources[0]) {
            const auto row_sum_m = [&](std::size_t row) {
                return heights_m[row + columns[0]] + 2 * heights_m[row + columns[1]] + heights_m[row + columns[2]];
            };
            coarse.heights_m.push_back((row_sum_m(rows[0]) + 2 * row_sum_m(rows[1]) + row_sum_m(rows[2])) / 16);
        }
    }
    return coarse;
}

double MappedLand::from_first_m(std::size_t axis, double at_m) const {
    const double half_m = axes_[axis].length_m / 2;
    const double from_middle_m = at_m - axes_[axis].first_m - half_m;
    return half_m + (axis == 0 ? wrap_signed(from_middle_m, lap_m_) : from_middle_m);
}

double MappedLand::past_edge_m(std::size_t axis, double at_m) const {
    if (covers_globe_ || axes_[axis].wraps) return 0;
    const double from_m = from_first_m(axis, at_m);
    return distance_to_span(-from_m, axes_[axis].length_m - from_m);
}

MappedLand::Taps MappedLand::taps(std::size_t axis, double at_m, double texel_m) const {
    Taps taps;
    taps.level =
        std::min(static_cast<std::size_t>(std::ilogb(std::max(texel_m / spacing_m(), 1.0))), levels_.size() - 1);
    // Along the line, it has faded out before it could meet itself round the back of the world.
    const double room_m = axis == 0 && !axes_[0].wraps ? std::max((lap_m_ - axes_[0].length_m) / 2, 1e-3) : fade_m_;
    const double share = 1 - smooth_step(0.0, std::min(fade_m_, room_m), past_edge_m(axis, at_m));
    if (share == 0) return taps;
    const Level& level = levels_[taps.level];
    const double at = from_first_m(axis, at_m) / axes_[axis].length_m * level.cells[axis];
    const double t = at - std::floor(at);
    // Catmull and Rom's cubic, which passes through the samples.
    const std::array weights{t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1),
                             t * t * (t - 1)};
    for (std::size_t k = 0; k < 4; ++k) {
        taps.places[k] = place(axis, level, static_cast<long>(std::floor(at)) + static_cast<long>(k) - 1);
        taps.weights[k] = share * weights[k] / 2;
    }
    return taps;
}

double MappedLand::rise_m(const Taps& along, const Taps& across) const {
    const float* heights_m = heights_of(levels_[along.level]);
    double sum_m = 0;
    for (std::size_t j = 0; j < 4; ++j) {
        const float* row_m = heights_m + across.places[j];
        double row_sum_m = 0;
        for (std::size_t i = 0; i < 4; ++i) row_sum_m += along.weights[i] * (row_m[along.places[i]] - mean_m_);
        sum_m += across.weights[j] * row_sum_m;
    }
    return sum_m;
}

std::vector<double> MappedLand::line_places_m() const {
    const double margin_m = axes_[0].wraps ? 0 : fade_m_;
    const double length_m = axes_[0].length_m + 2 * margin_m;
    const auto count = static_cast<long>(length_m / spacing_m() * kLinePlacesPerCell);
    std::vector<double> places_m;
    for (long i = 0; i <= count; ++i) {
        places_m.push_back(wrap_positive(
            axes_[0].first_m - margin_m + length_m * static_cast<double>(i) / static_cast<double>(count), lap_m_));
    }
    return places_m;
}

}  // namespace lander
