#include "render/land/tile_grid.hpp"

#include <algorithm>

namespace lander {
namespace {

/// The cubic through four samples, a quarter of the way from `near` to `far`. Applied level after level, it converges
/// on a surface with no creases (Dyn, Floater and Hormann's dual four-point scheme).
float quarter_way(float before, float near, float far, float beyond) {
    return near + (35 * (far - near) - 7 * (before - near) - 5 * (beyond - near)) * (1.0F / 128);
}

}  // namespace

float Grid::between(double i, double j) const {
    const int left = std::clamp(static_cast<int>(i), 0, kGridSize - 2);
    const int top = std::clamp(static_cast<int>(j), 0, kGridSize - 2);
    const auto along = [&](int row) {
        return std::lerp((*this)(left, row), (*this)(left + 1, row), static_cast<float>(i - left));
    };
    return std::lerp(along(top), along(top + 1), static_cast<float>(j - top));
}

Grid Grid::refined(const TileKey& child) const {
    constexpr int kHalf = kGridSize / 2;
    const int first_i = static_cast<int>(child.column & 1) * kTileTexels / 2 + kTileApron / 2;
    const int first_j = static_cast<int>(child.row & 1) * kTileTexels / 2 + kTileApron / 2;
    const Grid& coarse = *this;
    // Along x first, with two rows to spare on each side for the cubic; then along z.
    Grid wide;
    for (int j = first_j - 2; j < first_j + kHalf + 2; ++j) {
        for (int k = 0; k < kHalf; ++k) {
            const int i = first_i + k;
            wide(2 * k, j) = quarter_way(coarse(i + 1, j), coarse(i, j), coarse(i - 1, j), coarse(i - 2, j));
            wide(2 * k + 1, j) = quarter_way(coarse(i - 1, j), coarse(i, j), coarse(i + 1, j), coarse(i + 2, j));
        }
    }
    Grid fine;
    for (int k = 0; k < kHalf; ++k) {
        const int j = first_j + k;
        for (int i = 0; i < kGridSize; ++i) {
            fine(i, 2 * k) = quarter_way(wide(i, j + 1), wide(i, j), wide(i, j - 1), wide(i, j - 2));
            fine(i, 2 * k + 1) = quarter_way(wide(i, j - 1), wide(i, j), wide(i, j + 1), wide(i, j + 2));
        }
    }
    return fine;
}

}  // namespace lander
