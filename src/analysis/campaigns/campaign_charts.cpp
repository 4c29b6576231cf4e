#include "analysis/campaigns/campaign_charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/analysis/svg.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr int kHistogramBins = 40;
constexpr Pen kLandingPen{Role::Series, 0, 1.1, false, 0.45};
constexpr Pen kFailurePen{Role::Series, 1, 1.1, false, 0.8};
constexpr Pen kRulePen{Role::Text, 0, 1.2, true};

/// The outline of bars that stand side by side between `edges`.
Line bars(std::span<const double> edges, std::span<const double> heights) {
    Line outline{{edges.front(), 0}};
    for (std::size_t i = 0; i < heights.size(); ++i) {
        outline.insert(outline.end(), {{edges[i], heights[i]}, {edges[i + 1], heights[i]}});
    }
    outline.emplace_back(edges.back(), 0);
    return outline;
}

/// Bars must stand on the axis.
Chart from_zero(Chart chart) {
    constexpr double kHeadroom = 1.08;
    double highest = 1e-6;
    for (const Series& series : chart.series) {
        for (const glm::dvec2& point : series.pieces[0]) highest = std::max(highest, point.y);
    }
    chart.y_range = {0, kHeadroom * highest};
    return chart;
}

std::vector<const RunResult*> scattered_runs(const PilotFindings& pilot) {
    std::array<std::size_t, 2> counts{};
    std::vector<const RunResult*> runs;
    for (const RunResult* result : pilot.results) {
        if (!result->landed() && result->summary.outcome != Outcome::Crashed) continue;
        const bool is_early = counts[result->landed() ? 1 : 0]++ < kMostScattered;
        if (is_early || std::ranges::count(pilot.worst, result) > 0) runs.push_back(result);
    }
    return runs;
}

/// Landings as dots, and crashes as crosses. `place_of` may give none.
template <class PlaceOf>
Chart scatter_chart(Chart chart, std::span<const RunResult* const> runs, const PlaceOf& place_of) {
    Series landings{"landed", kLandingPen, {{}}, Mark::Dots};
    Series crashes{"crashed", kFailurePen, {{}}, Mark::Crosses};
    for (const RunResult* result : runs) {
        if (const std::optional<glm::dvec2> place = place_of(*result))
            (result->landed() ? landings : crashes).pieces[0].push_back(*place);
    }
    for (const Series& series : {landings, crashes}) {
        if (!series.pieces[0].empty()) chart.series.push_back(series);
    }
    return chart;
}

/// How far an axis reaches: past its limit, and to its furthest point unless that would hide the limit.
double reach_of(const Chart& chart, int axis, double limit, double most_limits) {
    constexpr double kRoom = 1.1;
    double furthest = limit;
    for (const Series& series : chart.series) {
        for (const glm::dvec2& point : series.pieces[0]) furthest = std::max(furthest, std::abs(point[axis]));
    }
    return kRoom * std::max(std::min(furthest, most_limits * limit), 1e-3);
}

}  // namespace

Chart histogram_chart(std::string_view kind, const Measure& measure, std::vector<NamedSample> samples) {
    std::erase_if(samples, [](const NamedSample& sample) { return sample.sorted.empty(); });
    Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (const NamedSample& sample : samples) {
        range = {std::min(range.low, sample.sorted.front()), std::max(range.high, sample.sorted.back())};
    }
    Chart chart{fmt::format("{} in {}", measure.label.substr(0, measure.label.find(',')), kind),
                std::string(measure.label), "runs"};
    for (const NamedSample& sample : samples) {
        const Histogram histogram = histogram_of(sample.sorted, range, kHistogramBins);
        std::vector<double> edges;
        while (edges.size() <= histogram.counts.size()) {
            edges.push_back(histogram.low + histogram.bin_width * static_cast<double>(edges.size()));
        }
        const std::vector<double> heights(histogram.counts.begin(), histogram.counts.end());
        chart.series.push_back({sample.label, {Role::Series, sample.shade}, {bars(edges, heights)}, Mark::Ground});
    }
    return from_zero(chart);
}

Chart effect_chart(const InputEffect& effect) {
    std::array<double, 5> percents{};
    std::ranges::transform(effect.failures, percents.begin(), [](const Tally& fifth) { return 100 * fifth.share(); });
    return from_zero({"Failures by " + effect.key.substr(effect.key.find('.') + 1),
                      effect.key,
                      "% of runs that failed",
                      {{"", {Role::Series, 1}, {bars(effect.edges, percents)}, Mark::Ground}}});
}

std::vector<Chart> touchdown_charts(const Campaign& campaign, const PilotFindings& pilot) {
    using Place = std::optional<glm::dvec2>;
    constexpr double kMostLimits = 4;
    constexpr double kLeastMiss_m = 5;
    const std::vector<const RunResult*> runs = scattered_runs(pilot);
    if (runs.empty()) return {};
    if (has_target(campaign.scenario)) {
        Chart docking = scatter_chart({"Speed at the target", "flight time (s)", "relative speed (m/s)"}, runs,
                                      [](const RunResult& run) {
                                          const std::optional<double>& speed_mps = run.summary.target_speed_mps;
                                          return speed_mps ? Place({run.summary.time_s, *speed_mps}) : Place();
                                      });
        if (docking.series.empty()) return {};
        const double end_s = reach_of(docking, 0, 1, 1e15);
        docking.y_range = {0, reach_of(docking, 1, kDockingSpeed_mps, kMostLimits)};
        docking.series.push_back({"limit", kRulePen, {{{0, kDockingSpeed_mps}, {end_s, kDockingSpeed_mps}}}});
        return {docking};
    }
    const Limits& limits = campaign.scenario.limits;
    const auto is_limit = [](const Spread& spread) {
        return spread.key.starts_with("limits.") && spread.key != "limits.time_s";
    };
    const std::string limit =
        std::ranges::any_of(campaign.dispersions.spreads, is_limit) ? "limit, before the draws" : "limit";

    Chart speeds =
        scatter_chart({"Speeds at touchdown", "vx (m/s)", "speed of descent (m/s)"}, runs, [](const RunResult& run) {
            return Place({run.summary.vx_mps, -run.summary.vy_mps});
        });
    const double side_mps = limits.horizontal_mps;
    const double across_mps = reach_of(speeds, 0, side_mps, kMostLimits);
    const double down_mps = reach_of(speeds, 1, limits.vertical_mps, kMostLimits);
    speeds.x_range = {-across_mps, across_mps};
    speeds.y_range = {-down_mps / 10, down_mps};
    speeds.series.push_back({limit,
                             kRulePen,
                             {{{-side_mps, -down_mps},
                               {-side_mps, limits.vertical_mps},
                               {side_mps, limits.vertical_mps},
                               {side_mps, -down_mps}}}});

    Chart stance = scatter_chart({"Miss and tilt at touchdown", "right of the pad's centre (m)", "tilt (°)"}, runs,
                                 [](const RunResult& run) {
                                     return Place({run.miss_m.value_or(0), run.summary.tilt_deg});
                                 });
    const double miss_m = reach_of(stance, 0, kLeastMiss_m, 1e15);
    const double tilt_deg = reach_of(stance, 1, limits.tilt_deg, kMostLimits);
    stance.x_range = {-miss_m, miss_m};
    stance.y_range = {-tilt_deg / 20, tilt_deg};
    stance.series.push_back({limit, kRulePen, {{{-miss_m, limits.tilt_deg}, {miss_m, limits.tilt_deg}}}});
    return {speeds, stance};
}

Chart bundle_chart(const Campaign& campaign, const PilotFindings& pilot) {
    constexpr double kFramedPercent = 90;  // of the paths: one that flies away must not hide the rest
    constexpr double kRoom = 0.06;
    const bool is_rendezvous = has_target(campaign.scenario);
    Series landings{is_rendezvous ? "docked" : "landed", kLandingPen, {}};
    Series failures{"failed", kFailurePen, {}};
    Series ends{"where it ended", {Role::Series, 6, 1.2}, {{}}, Mark::Crosses};
    std::array<std::vector<double>, 4> reaches_m;  // of each path: to the left, down, to the right and up
    for (const RunResult* result : pilot.results) {
        if (!result->path) continue;
        (result->landed() ? landings : failures).pieces.push_back(*result->path);
        if (!result->landed()) ends.pieces[0].push_back(result->path->back());
        for (std::size_t side = 0; side < reaches_m.size(); ++side) {
            double& reach_m = reaches_m[side].emplace_back(1);
            for (const glm::dvec2& point_m : *result->path)
                reach_m = std::max(reach_m, (side % 2 == 0 ? point_m.x : point_m.y) * (side < 2 ? -1 : 1));
        }
    }
    if (reaches_m[0].empty()) return {};
    std::array<double, 4> frame_m{};
    for (std::size_t side = 0; side < frame_m.size(); ++side) {
        std::ranges::sort(reaches_m[side]);
        frame_m[side] = std::min(reaches_m[side].back(), 2 * percentile(reaches_m[side], kFramedPercent));
    }
    const char* x_label =
        campaign.scenario.world.terrain == "flat" ? "x from the start (m)" : "x from the pad's centre (m)";
    Chart chart{"Paths", is_rendezvous ? "ahead of the target (m)" : x_label,
                is_rendezvous ? "above the target (m)" : "height over the pad (m)"};
    const glm::dvec2 room_m = kRoom * glm::dvec2(frame_m[0] + frame_m[2], frame_m[1] + frame_m[3]);
    chart.x_range = {-frame_m[0] - room_m.x, frame_m[2] + room_m.x};
    chart.y_range = {-frame_m[1] - room_m.y, frame_m[3] + room_m.y};
    if (!landings.pieces.empty()) chart.series.push_back(landings);
    if (!failures.pieces.empty()) chart.series.insert(chart.series.end(), {failures, ends});
    return chart;
}

void add_charts(HtmlPage& page, const std::vector<Chart>& charts, Across across) {
    constexpr std::array<std::pair<const char*, glm::dvec2>, 3> kLayouts{
        {{"charts whole", {1090, 400}}, {"charts", {540, 320}}, {"charts thirds", {370, 250}}}};
    const auto& [style, size] = kLayouts[static_cast<std::size_t>(across)];
    page.markup(fmt::format(R"(<div class="{}">)", style));
    for (const Chart& chart : charts) {
        if (!chart.series.empty()) page.markup("<figure>" + to_svg(chart, size) + "</figure>\n");
    }
    page.markup("</div>\n");
}

}  // namespace lander
