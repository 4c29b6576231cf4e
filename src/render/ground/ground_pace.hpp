// How fine the ground can be while it rushes past, at orbital speed or under time warp. No OpenGL.
#pragma once

#include <algorithm>
#include <cmath>

#include "render/ground/ground.hpp"
#include "render/scene.hpp"

namespace lander {

class GroundPace {
public:
    /// Once a frame. A flat world, a still picture and a first frame all get full detail.
    GroundDetail detail(const Scene& scene, double spread_rad, double elapsed_s) {
        constexpr double kFramesToCrossTile = 6;
        constexpr double kSharpenTime_s = 0.2;
        constexpr int kMostNewTiles = 8;
        const double x_m = scene.lander_m().x;
        const bool is_moving = last_x_m_ && elapsed_s > 0 && scene.scenario->world.is_round();
        const double step_m = is_moving ? std::abs(x_m - *last_x_m_) : 0;
        // One long step alone is a restart, or a seek in a replay.
        const double pace_m = std::min(step_m, last_step_m_);
        last_x_m_ = x_m;
        last_step_m_ = step_m;
        pace_m_ = is_moving ? std::max(pace_m, pace_m_ * std::exp(-elapsed_s / kSharpenTime_s)) : 0;
        if (!is_moving) return {spread_rad};
        // A whole globe's few tiles are kept, however fast it turns.
        const double tile_m =
            std::min(kFramesToCrossTile * pace_m_, scene.scenario->terrain->width_m() / (1.4 * kRootsPerLap));
        return {spread_rad, tile_m / kTileTexels, kMostNewTiles};
    }

private:
    std::optional<double> last_x_m_;
    double last_step_m_ = 0;
    double pace_m_ = 0;  ///< For each frame.
};

}  // namespace lander
