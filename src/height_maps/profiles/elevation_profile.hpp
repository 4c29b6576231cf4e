// From an elevation profile, which is heights along a line, to a place to land.
#pragma once

#include "height_maps/grading.hpp"
#include "height_maps/height_map.hpp"
#include "height_maps/profiles/profile_table.hpp"

namespace lander {

/// Each has the distance's and then the height's, or is empty.
struct ProfileOptions {
    std::vector<std::string> columns;  ///< By name, or by number from 1.
    std::vector<double> units_m;
};

struct ProfileSite {
    Terrain terrain;
    double real_width_m = 0;  ///< The rest closes the seam.
};

/// Of `heights`, only the scale, the offset, the radius and the value for no data apply. Throws InputError.
ProfileSite profile_site(const ProfileTable& table, const ProfileOptions& options, const MapOptions& heights,
                         const PadPlan& pads, const Warn& warn);

}  // namespace lander
