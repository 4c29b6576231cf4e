#include "render/land/basins.hpp"

#include <algorithm>
#include <optional>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

/// The numbers of a valley's lowest vertex, and of the summits on each side.
struct Valley {
    std::int64_t left;
    std::int64_t floor;
    std::int64_t right;
};

/// A lap from the highest peak. A dip or a rise of less than `least_m` divides nothing.
std::vector<Valley> valleys_of(const Terrain& terrain, double least_m) {
    const std::vector<TerrainPoint>& points = terrain.points();
    const std::int64_t first = std::ranges::max_element(points, {}, &TerrainPoint::y_m) - points.begin();
    const auto y_m = [&](std::int64_t number) { return terrain.vertex(number).y_m; };
    std::vector<Valley> valleys;
    Valley open{first, first, first};
    for (std::int64_t number = first + 1; number <= first + std::ssize(points); ++number) {
        if (y_m(open.right) - y_m(open.floor) > least_m && y_m(open.right) - y_m(number) > least_m) {
            valleys.push_back(open);
            open = {open.right, number, number};
        }
        if (y_m(number) < y_m(open.floor)) open.floor = open.right = number;
        if (y_m(number) > y_m(open.right)) open.right = number;
    }
    if (y_m(open.right) - y_m(open.floor) > least_m) valleys.push_back(open);
    return valleys;
}

/// Where the side first comes to this share of the way up, going from the floor to a summit.
double x_at_share_m(const Terrain& terrain, std::int64_t floor, std::int64_t summit, double share) {
    const double y_m = std::lerp(terrain.vertex(floor).y_m, terrain.vertex(summit).y_m, share);
    const std::int64_t way = summit > floor ? 1 : -1;
    std::int64_t number = floor + way;
    while (number != summit && terrain.vertex(number).y_m < y_m) number += way;
    const TerrainPoint low = terrain.vertex(number - way);
    const TerrainPoint high = terrain.vertex(number);
    return high.y_m > low.y_m ? std::lerp(low.x_m, high.x_m, (y_m - low.y_m) / (high.y_m - low.y_m)) : high.x_m;
}

std::optional<Basin> basin_of(const Terrain& terrain, const Valley& valley) {
    constexpr double kFloorShare = 0.12;
    constexpr double kRimShare = 0.9;
    constexpr double kLeastDepthShare = 0.05;  // of the width; a shallower one is only rolling ground
    constexpr double kLeastRadius_m = 5;
    const auto x_m = [&](std::int64_t summit, double share) {
        return x_at_share_m(terrain, valley.floor, summit, share);
    };
    const double floor_x_m = (x_m(valley.left, kFloorShare) + x_m(valley.right, kFloorShare)) / 2;
    const Basin basin{wrap_positive(floor_x_m, terrain.width_m()), floor_x_m - x_m(valley.left, kRimShare),
                      x_m(valley.right, kRimShare) - floor_x_m};
    const double depth_m =
        std::min(terrain.vertex(valley.left).y_m, terrain.vertex(valley.right).y_m) - terrain.vertex(valley.floor).y_m;
    const bool is_bowl = depth_m > kLeastDepthShare * (basin.left_m + basin.right_m) &&
                         std::min(basin.left_m, basin.right_m) > kLeastRadius_m;
    return is_bowl ? std::optional(basin) : std::nullopt;
}

/// A crater in a plain ends at its own rim, however high the plain rises further off.
Valley to_first_crests(const Terrain& terrain, const Valley& valley) {
    constexpr double kLeastShare = 0.7;  // of the way up to the lower summit
    const auto y_m = [&](std::int64_t number) { return terrain.vertex(number).y_m; };
    const double least_m = std::lerp(y_m(valley.floor), std::min(y_m(valley.left), y_m(valley.right)), kLeastShare);
    const auto crest = [&](std::int64_t summit, std::int64_t way) {
        std::int64_t number = valley.floor;
        while (number != summit && (y_m(number) < least_m || y_m(number + way) >= y_m(number))) number += way;
        return number;
    };
    return {crest(valley.left, -1), valley.floor, crest(valley.right, 1)};
}

}  // namespace

Basins::Basins(const Terrain& terrain) : width_m_(terrain.width_m()) {
    const double relief_m = terrain.peak_m() - std::ranges::min(terrain.points(), {}, &TerrainPoint::y_m).y_m;
    for (const Valley& valley : valleys_of(terrain, std::clamp(0.12 * relief_m, 3.0, 22.0))) {
        std::optional<Basin> basin = basin_of(terrain, valley);
        if (!basin) basin = basin_of(terrain, to_first_crests(terrain, valley));
        if (basin) basins_.push_back(*basin);
    }
    std::ranges::sort(basins_, {}, &Basin::floor_x_m);
}

Basins::Nearby Basins::near(double x_m) const {
    Nearby nearby;
    if (basins_.empty()) return nearby;
    const double lap_m = width_m_ * std::floor(x_m / width_m_);
    const std::int64_t count = std::ssize(basins_);
    const std::int64_t next = std::ranges::lower_bound(basins_, x_m - lap_m, {}, &Basin::floor_x_m) - basins_.begin();
    // A large one may reach over a small neighbour.
    for (const std::int64_t number : {next - 1, next, next - 2, next + 1}) {
        const std::int64_t laps = (number + 2 * count) / count - 2;
        Basin basin = basins_[static_cast<std::size_t>(number - laps * count)];
        basin.floor_x_m += lap_m + static_cast<double>(laps) * width_m_;
        const double out_m = x_m - basin.floor_x_m;
        const bool reaches = std::abs(out_m) < kBasinReach_radii * (out_m < 0 ? basin.left_m : basin.right_m);
        if (reaches && nearby.count < nearby.basins.size()) nearby.basins[nearby.count++] = basin;
    }
    return nearby;
}

}  // namespace lander
