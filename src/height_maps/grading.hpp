// Grading, in the road builder's sense: levelling pads in a profile of heights, and ramping its end back to its start.
#pragma once

#include <optional>
#include <vector>

#include "lander/sim/terrain.hpp"

namespace lander {

struct HeightProfile {
    double step_m = 0;
    std::vector<double> heights_m;  ///< The first is at x = 0, and comes again one step after the last.
    std::vector<bool> is_made_up;   ///< For each height; no pad goes there.

    double width_m() const { return step_m * static_cast<double>(heights_m.size()); }
};

/// Terrain files hold lengths to the millimetre.
double to_millimetres(double length_m);

double lowest_m(const Terrain& terrain);

/// Adds made-up ground from the last height round to the first, with no kink at either.
void close_seam(HeightProfile& profile);

struct PadPlan {
    int count = 5;
    double width_m = 30;             ///< Of the 1x pads. Every second one is half as wide, and 2x.
    std::optional<double> near_x_m;  ///< Where the first is wanted.
};

/// The profile, with its flattest stretches levelled. Throws InputError if there is no room for the pads.
Terrain graded(const HeightProfile& profile, const PadPlan& plan);
/// The same for ground whose corners are not evenly spaced. `profile` is a sampling of it, which goes on past its last
/// corner to close the seam.
Terrain graded(std::vector<TerrainPoint> corners, const HeightProfile& profile, const PadPlan& plan);

/// A little to the left of the pad nearest to `x_m`, so that the default start drifts towards it.
double start_near(const Terrain& terrain, double x_m);

}  // namespace lander
