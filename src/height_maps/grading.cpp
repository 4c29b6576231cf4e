#include "height_maps/grading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "lander/io/input_error.hpp"

namespace lander {
namespace {

struct PadSite {
    double x_m = 0;
    double unevenness_m = 0;
};

/// Every place on real ground where a pad and its ramps would fit, the flattest first.
std::vector<PadSite> pad_sites(const HeightProfile& profile, const Terrain& ground, const PadPlan& plan) {
    constexpr int kProbesEachWay = 8;
    constexpr int kLeastSitesPerPad = 16;  // so that there is a choice even on a coarse map
    constexpr double kMostSites = 2e5;     // bounds the time on a long line
    const double reach_m = plan.width_m;
    const double probe_m = std::max(reach_m, profile.step_m) / kProbesEachWay;  // a coarse map is judged by its pixels
    const double stride_m = std::max(std::min(profile.step_m, ground.width_m() / (kLeastSitesPerPad * plan.count)),
                                     ground.width_m() / kMostSites);
    std::vector<PadSite> sites;
    for (double i = std::floor(reach_m / stride_m) + 1; i * stride_m + reach_m < ground.width_m(); ++i) {
        double low_m = std::numeric_limits<double>::max();
        double high_m = -low_m;
        bool is_real = true;
        for (int probe = -kProbesEachWay; probe <= kProbesEachWay; ++probe) {
            const double x_m = i * stride_m + probe * probe_m;
            const auto nearest = static_cast<std::size_t>(std::max(0.0, std::round(x_m / profile.step_m)));
            is_real = is_real && !profile.is_made_up[nearest % profile.is_made_up.size()];
            low_m = std::min(low_m, ground.height_m(x_m));
            high_m = std::max(high_m, ground.height_m(x_m));
        }
        if (is_real) sites.push_back({i * stride_m, high_m - low_m});
    }
    std::stable_sort(sites.begin(), sites.end(),
                     [](const PadSite& a, const PadSite& b) { return a.unevenness_m < b.unevenness_m; });
    return sites;
}

/// Takes the sites in order, skipping any within `apart_m` of one that is taken. Gives the multiplier at each centre.
std::map<double, int> spread_pads(const std::vector<PadSite>& sites, int count, double apart_m) {
    std::map<double, int> chosen;
    for (const PadSite& site : sites) {
        if (std::ssize(chosen) == count) break;
        const auto next = chosen.upper_bound(site.x_m - apart_m);
        if (next == chosen.end() || next->first >= site.x_m + apart_m) {
            chosen.emplace(site.x_m, chosen.size() % 2 == 0 ? 1 : 2);
        }
    }
    return chosen;
}

std::map<double, int> choose_pads(const HeightProfile& profile, const Terrain& ground, const PadPlan& plan) {
    std::vector<PadSite> sites = pad_sites(profile, ground, plan);
    if (plan.near_x_m) {
        // The flattest site near the wanted place goes first.
        const double leeway_m = std::max(2 * profile.step_m, plan.width_m);
        const auto near = std::find_if(sites.begin(), sites.end(), [&](const PadSite& site) {
            return std::abs(site.x_m - *plan.near_x_m) <= leeway_m;
        });
        if (near != sites.end()) std::rotate(sites.begin(), near, near + 1);
    }
    // At least half as far apart as an even spread if there is room, and otherwise just so that no ramps touch.
    const double least_apart_m = 2 * plan.width_m + 0.01;
    std::map<double, int> chosen =
        spread_pads(sites, plan.count, std::max(least_apart_m, ground.width_m() / (2 * plan.count)));
    if (std::ssize(chosen) < plan.count) chosen = spread_pads(sites, plan.count, least_apart_m);
    if (std::ssize(chosen) < plan.count) {
        throw InputError(
            "--pads",
            fmt::format("{:.0f} m of ground has room for {} of the {} pads; ask for fewer, or lessen --pad-width",
                        ground.width_m(), chosen.size(), plan.count));
    }
    return chosen;
}

/// The pad is at about the mean height of the ground that it replaces. A ramp on each side leads back to that ground.
void add_graded_pad(std::vector<TerrainPoint>& points, const Terrain& ground, double center_m, double width_m,
                    int multiplier) {
    const double left_m = to_millimetres(center_m - width_m / 2);
    const double right_m = to_millimetres(center_m + width_m / 2);
    const double y_m =
        to_millimetres((ground.height_m(left_m) + 2 * ground.height_m(center_m) + ground.height_m(right_m)) / 4);
    const auto on_ground = [&](double x_m) {
        return TerrainPoint{to_millimetres(x_m), to_millimetres(ground.height_m(x_m))};
    };
    points.insert(
        points.end(),
        {on_ground(center_m - width_m), {left_m, y_m, multiplier}, {right_m, y_m}, on_ground(center_m + width_m)});
}

/// Long enough to be gentle, except that it never more than doubles the width.
double seam_steps(const HeightProfile& profile) {
    constexpr double kSteepestSlope = 0.25;    // 14°
    constexpr double kSteepestOverMean = 1.5;  // the slope at the middle of the S, 3t² - 2t³
    constexpr double kShortestSeam_steps = 8;  // that still draw a curve
    constexpr double kLongestLine_seams = 20;  // so that the scenery beside the line has room to meet too
    const auto count = static_cast<double>(profile.heights_m.size());
    const double rise_m = std::abs(profile.heights_m.front() - profile.heights_m.back());
    const double gentle_steps = kSteepestOverMean * rise_m / (kSteepestSlope * profile.step_m);
    return std::ceil(std::max({kShortestSeam_steps, count / kLongestLine_seams, std::min(gentle_steps, count)}));
}

}  // namespace

double to_millimetres(double length_m) {
    return std::round(length_m * 1000) / 1000;
}

double lowest_m(const Terrain& terrain) {
    double low_m = terrain.peak_m();
    for (const TerrainPoint& point : terrain.points()) low_m = std::min(low_m, point.y_m);
    return low_m;
}

void close_seam(HeightProfile& profile) {
    std::vector<double>& heights_m = profile.heights_m;
    const std::size_t count = heights_m.size();
    const double first_m = heights_m.front();
    const double last_m = heights_m.back();
    const double steps = seam_steps(profile);
    // An S from one height to the other, plus a term for each end that has that end's slope and no height at either.
    // Their fourth powers fade those slopes out early, or a steep end would throw up a mountain.
    const double leaving_m = (last_m - heights_m[count - 2]) * steps;
    const double arriving_m = (heights_m[1] - first_m) * steps;
    for (int i = 1; i < steps; ++i) {
        const double t = i / steps;
        const double s = 1 - t;
        heights_m.push_back(last_m + (first_m - last_m) * t * t * (3 - 2 * t) + leaving_m * t * s * s * s * s -
                            arriving_m * s * t * t * t * t);
    }
    profile.is_made_up.resize(heights_m.size(), true);
}

Terrain graded(const HeightProfile& profile, const PadPlan& plan) {
    return graded({}, profile, plan);
}

Terrain graded(std::vector<TerrainPoint> corners, const HeightProfile& profile, const PadPlan& plan) {
    const double last_corner_m = corners.empty() ? -profile.step_m : corners.back().x_m;
    for (std::size_t i = 0; i < profile.heights_m.size(); ++i) {
        const double x_m = static_cast<double>(i) * profile.step_m;
        if (x_m > last_corner_m + profile.step_m / 2)
            corners.push_back({to_millimetres(x_m), to_millimetres(profile.heights_m[i])});
    }
    Terrain ground(corners, to_millimetres(profile.width_m()));
    if (plan.count == 0) return ground;
    std::vector<TerrainPoint> points;
    auto next = corners.begin();
    for (const auto& [center_m, multiplier] : choose_pads(profile, ground, plan)) {
        const double width_m = plan.width_m / multiplier;
        for (; next != corners.end() && next->x_m <= to_millimetres(center_m + width_m); ++next) {
            if (next->x_m < to_millimetres(center_m - width_m)) points.push_back(*next);
        }
        add_graded_pad(points, ground, center_m, width_m, multiplier);
    }
    points.insert(points.end(), next, corners.end());
    return {std::move(points), ground.width_m()};
}

double start_near(const Terrain& terrain, double x_m) {
    constexpr double kStartLead_m = 200;
    const std::vector<Pad>& pads = terrain.pads();
    const auto nearest = std::min_element(pads.begin(), pads.end(), [&](const Pad& a, const Pad& b) {
        return std::abs(a.center_m() - x_m) < std::abs(b.center_m() - x_m);
    });
    return std::floor(nearest == pads.end() ? x_m : std::max(0.0, nearest->center_m() - kStartLead_m));
}

}  // namespace lander
