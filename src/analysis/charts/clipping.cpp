#include "analysis/charts/clipping.hpp"

#include <algorithm>
#include <cmath>

namespace lander {

Line with_crossings(const Line& line, const Plot& plot) {
    Line cut;
    std::vector<double> shares;
    for (const glm::dvec2& to : line) {
        const glm::dvec2 from = cut.empty() ? to : cut.back();
        shares.clear();
        for (const auto& [axis, side] :
             {std::pair{0, plot.x.low}, {0, plot.x.high}, {1, plot.y.low}, {1, plot.y.high}}) {
            if ((from[axis] - side) * (to[axis] - side) < 0)
                shares.push_back((side - from[axis]) / (to[axis] - from[axis]));
        }
        std::ranges::sort(shares);
        for (const double share : shares) cut.push_back(from + (to - from) * share);
        cut.push_back(to);
    }
    return cut;
}

std::vector<Line> clipped(const Line& line, const Plot& plot) {
    constexpr double kSlack = 1e-6;  // of the range, so that a line along a side is in
    const auto holds = [](const Interval& range, double value) {
        return std::abs(value - (range.low + range.high) / 2) <= range.size() * (0.5 + kSlack);
    };
    const auto is_inside = [&](const glm::dvec2& point) { return holds(plot.x, point.x) && holds(plot.y, point.y); };
    if (std::ranges::all_of(line, is_inside)) return {line};
    const Line cut = with_crossings(line, plot);
    std::vector<Line> parts;
    bool was_inside = false;
    for (std::size_t i = 1; i < cut.size(); ++i) {
        const bool is_in = is_inside((cut[i - 1] + cut[i]) / 2.0);
        if (is_in && !was_inside) parts.push_back({cut[i - 1]});
        if (is_in) parts.back().push_back(cut[i]);
        was_inside = is_in;
    }
    return parts;
}

}  // namespace lander
