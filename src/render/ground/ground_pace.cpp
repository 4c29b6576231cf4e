#include "render/ground/ground_pace.hpp"

#include <algorithm>
#include <cmath>

#include "io/base/system.hpp"

namespace lander {

GroundDetail GroundPace::detail(const Scene& scene, double spread_rad, double elapsed_s) {
    constexpr double kFramesToCrossTile = 6;  // a tile that went by sooner would not be worth making
    constexpr double kSharpenTime_s = 0.2;    // so that uneven frames do not make the detail flicker
    // More sharpen the ground sooner, and make the frame longer.
    constexpr double kNewTiles_hz = kHasThreads ? 180 : 90;
    const double least_new_tiles = hidden_frames_left_ > 0 ? 12 : 4;
    const double x_m = scene.lander_m().x;
    const bool follows_on = last_x_m_ && elapsed_s > 0;
    const bool is_moving = follows_on && scene.scenario->world.is_round();
    const double step_m = is_moving ? std::abs(x_m - *last_x_m_) : 0;
    // One long step alone is a restart, or a seek in a replay, so only two in a row count.
    const double steady_step_m = std::min(step_m, last_step_m_);
    last_x_m_ = x_m;
    last_step_m_ = step_m;
    pace_m_ = is_moving ? std::max(steady_step_m, pace_m_ * std::exp(-elapsed_s / kSharpenTime_s)) : 0;
    // With one thread, all of a first picture would freeze a page for seconds.
    if (!follows_on && kHasThreads) return {spread_rad};
    // However fast the globe turns, its roots may still be split once. Those few tiles are soon all made.
    const double coarsest_m = scene.scenario->terrain->width_m() / (1.4 * kRootsPerLap);
    return {spread_rad, std::min(kFramesToCrossTile * pace_m_, coarsest_m) / kTileTexels,
            static_cast<int>(std::max(kNewTiles_hz * elapsed_s, least_new_tiles))};
}

bool GroundPace::may_show(const GroundInView& in_view) {
    constexpr double kBlurredButTrue = 4;
    hidden_frames_left_ = in_view.coarseness < kBlurredButTrue ? 0 : std::max(hidden_frames_left_ - 1, 0);
    return hidden_frames_left_ == 0;
}

}  // namespace lander
