#include "lander/analysis/phase_plane_chart.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/phase_plane.hpp"

namespace lander {
namespace {

constexpr Pen kSwitchingPen{Role::Series, 1, 1.2, true};

/// Half the width and the height of a box about the middle that holds this share of the points.
glm::dvec2 reach_of(const std::vector<Line>& pieces, double share) {
    glm::dvec2 reach(0);
    std::vector<double> sizes;
    for (int i = 0; i < 2; ++i) {
        sizes.clear();
        for (const Line& piece : pieces) {
            for (const glm::dvec2& point : piece) sizes.push_back(std::abs(point[i]));
        }
        if (sizes.empty()) break;
        const auto place = sizes.begin() + std::lround(share * static_cast<double>(sizes.size() - 1));
        std::nth_element(sizes.begin(), place, sizes.end());
        reach[i] = *place;
    }
    return reach;
}

/// Leaves out what is finer than a pixel. A path that is still too long is shown by its end.
std::vector<Line> thinned_paths(const std::vector<Line>& pieces, const glm::dvec2& reach) {
    constexpr double kPixelShare = 0.006;
    constexpr std::size_t kMostPoints = 8000;
    std::vector<Line> thinned;
    std::size_t count = 0;
    for (auto piece = pieces.rbegin(); piece != pieces.rend() && count < kMostPoints; ++piece) {
        Line& line = thinned.emplace_back();
        for (auto point = piece->rbegin(); point != piece->rend() && count < kMostPoints; ++point) {
            if (!line.empty() && glm::length((*point - line.back()) / reach) < kPixelShare) continue;
            line.push_back(*point);
            ++count;
        }
    }
    return thinned;
}

std::vector<Line> switching_curves(const PhasePlane& law, const glm::dvec2& reach) {
    constexpr int kPoints = 400;
    std::vector<Line> curves(2);
    for (int i = 0; i <= kPoints; ++i) {
        const double rate_dps = reach.y * (2.0 * i / kPoints - 1);
        const double error_deg =
            std::clamp(degrees(law.switching_error_rad(radians(rate_dps))), -2 * reach.x, 2 * reach.x);
        curves[0].emplace_back(error_deg, rate_dps);
        curves[1].emplace_back(-error_deg, -rate_dps);
    }
    return curves;
}

}  // namespace

Chart phase_plane_chart(const Scenario& scenario, const PhasePath& path, double share) {
    constexpr double kRoom = 1.25;
    constexpr double kLeastReach = 1e-3;
    std::optional<PhasePlane> law;
    glm::dvec2 least(kLeastReach);
    if (path.gains && scenario.attitude.law == AttitudeLaw::PhasePlane) {
        law.emplace(scenario, path.gains->deadband_deg, path.fuel_kg, path.axis, path.is_engine_on);
        least = glm::max(least, {degrees(law->deadband_rad + law->strip_rad), degrees(law->pulse_radps)});
    }
    const glm::dvec2 reach = kRoom * glm::max(reach_of(path.pieces, share), least);
    Chart chart{"", "error (°)", "rate (°/s)"};
    chart.x_range = {-reach.x, reach.x};
    chart.y_range = {-reach.y, reach.y};
    if (law) {
        chart.series.push_back({path.is_engine_on ? "jets switch, engine on" : "jets switch, engine off", kSwitchingPen,
                                switching_curves(*law, reach)});
    } else if (const std::optional<PdGains>& gains = path.gains) {
        // Along it Kp·error + Kd·rate is zero.
        const glm::dvec2 along =
            path.axis == 1 ? glm::dvec2(gains->kd_yaw, -gains->kp_yaw) : glm::dvec2(gains->kd, -gains->kp);
        if (const double size = glm::length(along / reach); size > 0)
            chart.series.push_back({"no PD torque", kSwitchingPen, {{along * (-2 / size), along * (2 / size)}}});
    }
    chart.series.push_back({"lander", {Role::Series, 0, 1.2}, thinned_paths(path.pieces, reach)});
    if (!path.pieces.empty() && !path.pieces.back().empty())
        chart.series.push_back({"latest", {Role::Series, 3, 2}, {{path.pieces.back().back()}}, Mark::Dots});
    return chart;
}

}  // namespace lander
