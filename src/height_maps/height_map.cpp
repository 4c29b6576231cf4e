#include "height_maps/height_map.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

std::size_t cell_of(int column, int row, int columns) {
    return static_cast<std::size_t>(std::ptrdiff_t{row} * columns + column);
}

/// `at` is within the grid, or up to a column past its last, which is then next to its first.
double bilinear(const std::vector<float>& grid, const glm::ivec2& size, const glm::dvec2& at) {
    constexpr double kNegligible = 1e-7;  // a point on a pixel's centre owes nothing to a neighbour with no data
    const glm::ivec2 first(at);
    const glm::dvec2 past = at - glm::dvec2(first);
    double sum = 0;
    double weights = 0;
    for (const glm::ivec2 corner : {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(1, 1)}) {
        const double weight = (corner.x == 0 ? 1 - past.x : past.x) * (corner.y == 0 ? 1 - past.y : past.y);
        if (weight < kNegligible) continue;
        sum += weight * grid[cell_of((first.x + corner.x) % size.x, first.y + corner.y, size.x)];
        weights += weight;
    }
    return sum / weights;
}

double mirrored_into(double place, int count) {
    return count > 1 ? std::abs(wrap_signed(place, 2.0 * (count - 1))) : 0;
}

/// Whether a row of the box goes right round, within one row's spacing of a pole.
bool circles_pole(const HeightMap& map, double row) {
    if (!map.columns_wrap || !map.graticule) return false;
    const double latitude_deg = map.graticule->north_deg - (map.box.first.y + row + 0.5) * map.graticule->step_deg.y;
    return std::abs(latitude_deg) > 90 - std::abs(map.graticule->step_deg.y);
}

/// Each value is the mean of those of its four that have data. `half` is the size of the result.
std::vector<float> halved_grid(const std::vector<float>& grid, const glm::ivec2& size, const glm::ivec2& half) {
    std::vector<float> coarse(cell_of(0, half.y, half.x));
    std::vector<std::uint8_t> counts(coarse.size());
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            if (const float value = grid[cell_of(column, row, size.x)]; !std::isnan(value)) {
                coarse[cell_of(column / 2, row / 2, half.x)] += value;
                ++counts[cell_of(column / 2, row / 2, half.x)];
            }
        }
    }
    for (std::size_t i = 0; i < coarse.size(); ++i) {
        coarse[i] = counts[i] > 0 ? coarse[i] / static_cast<float>(counts[i]) : std::numeric_limits<float>::quiet_NaN();
    }
    return coarse;
}

/// Gaps take their values from a copy at half the size, whose own gaps are filled first in the same way.
void fill_grid(std::vector<float>& grid, const glm::ivec2& size) {
    const bool has_gap = std::any_of(grid.begin(), grid.end(), [](float value) { return std::isnan(value); });
    if (!has_gap || grid.size() == 1) return;
    const glm::ivec2 half = (size + 1) / 2;
    std::vector<float> coarse = halved_grid(grid, size, half);
    fill_grid(coarse, half);
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            if (float& value = grid[cell_of(column, row, size.x)]; std::isnan(value)) {
                const glm::dvec2 at = glm::clamp((glm::dvec2(column, row) - 0.5) / 2.0, {0, 0}, glm::dvec2(half - 1));
                value = static_cast<float>(bilinear(coarse, half, at));
            }
        }
    }
}

}  // namespace

bool is_stretched(const glm::dvec2& pixel_m, const glm::dvec2& ground_m) {
    constexpr double kSlightStretch = 0.02;
    const glm::dvec2 stretch = glm::abs(pixel_m / ground_m - 1.0);
    return std::max(stretch.x, stretch.y) > kSlightStretch;
}

bool HeightMap::contains(const glm::dvec2& pixel, double margin_px) const {
    const glm::dvec2 beyond = glm::max(glm::dvec2(box.first) - pixel, pixel - glm::dvec2(box.end() - 1));
    return (columns_wrap || beyond.x <= margin_px) && beyond.y <= margin_px;
}

double HeightMap::height_m(const glm::dvec2& pixel) const {
    const glm::dvec2 at = pixel - glm::dvec2(box.first);
    const double edge_row = std::clamp(at.y, 0.0, box.size.y - 1.0);
    const double past_px = std::abs(at.y - edge_row);
    if (past_px > 0 && past_px <= kJustPastEdge_px && circles_pole(*this, edge_row)) {
        // Over a pole, the next row is the same one, half way round.
        const auto on_edge_m = [&](double column) {
            return bilinear(heights_m, box.size, {wrap_positive(column, box.size.x), edge_row});
        };
        return std::lerp(on_edge_m(at.x), on_edge_m(at.x + box.size.x / 2.0), past_px);
    }
    return bilinear(heights_m, box.size,
                    {columns_wrap ? wrap_positive(at.x, box.size.x) : mirrored_into(at.x, box.size.x),
                     mirrored_into(at.y, box.size.y)});
}

void HeightMap::fill_gaps() {
    fill_grid(heights_m, box.size);
}

}  // namespace lander
