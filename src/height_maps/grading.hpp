// Earthworks on a profile of evenly spaced heights: pads, and the stretch that closes the seam.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lander/sim/terrain.hpp"

namespace lander {

struct Profile {
    double step_m = 0;
    std::vector<double> heights_m;  ///< The first is at x = 0, and comes again one step after the last.
    std::vector<bool> is_made_up;   ///< For each height; no pad goes there.

    double width_m() const { return step_m * static_cast<double>(heights_m.size()); }
};

/// Adds made-up ground that leaves the last height, and meets the first, at their own slopes.
void close_seam(Profile& profile);

struct PadPlan {
    int count = 5;
    double width_m = 30;             ///< Of the 1x pads. Every second one is half as wide, and 2x.
    std::optional<double> near_x_m;  ///< Where the first is wanted.
};

/// The profile, with its flattest stretches levelled. Throws InputError if there is no room for the pads.
Terrain graded(const Profile& profile, const PadPlan& plan);

/// A little to the left of the pad nearest to `x_m`, so that the default start drifts towards it.
double start_near(const Terrain& terrain, double x_m);

struct ReliefPlan {
    std::uint64_t seed = 1;
    double width_m = 1000;
    double relief_m = 200;  ///< From the lowest point to the highest.
    double step_m = 10;     ///< At most.
};

/// Seeded hills with pads, from height 0 up. Throws InputError.
Terrain generated_site(const ReliefPlan& relief, const PadPlan& pads);

}  // namespace lander
