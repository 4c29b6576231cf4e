// Where generated features may go.
#pragma once

#include "render/land/mapped_land.hpp"
#include "render/land/tile_grid.hpp"
#include "render/math.hpp"

namespace lander {

/// How much of a feature may be added at each sample, from 0 to 1. Features keep away from the flight line, and from a
/// map that would show real ones, by a distance that goes with their size.
class Freedom {
public:
    Freedom(const TileKey& key, const MappedLand* map, double wavelength_m) {
        constexpr double kHarmlessWavelength_m = 1;   // shorter bumps may lie on the line, as shading only
        const double margin_m = 1.5 * key.texel_m();  // refining spreads a sample to its neighbours
        const auto at = [&](double away_m) {
            return static_cast<float>(smooth_step(margin_m, margin_m + wavelength_m, away_m));
        };
        for (int k = 0; k < kGridSize; ++k) {
            off_line_[k] = wavelength_m < kHarmlessWavelength_m ? 1 : at(std::abs(key.sample_z_m(k)));
            past_end_[k] = map != nullptr ? at(map->past_end_m(key.sample_x_m(k))) : 1;
            past_side_[k] = map != nullptr ? at(map->past_side_m(key.sample_z_m(k))) : 1;
        }
    }

    float operator()(int i, int j) const { return off_line_[j] * std::max(past_end_[i], past_side_[j]); }

private:
    GridLine<float> off_line_{};
    GridLine<float> past_end_{};
    GridLine<float> past_side_{};
};

}  // namespace lander
