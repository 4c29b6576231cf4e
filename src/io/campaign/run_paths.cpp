#include "io/campaign/run_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lander/io/input_error.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/io/text.hpp"

namespace lander {

std::string path_rows(const Campaign& campaign, const RunResult& result) {
    std::string rows;
    if (!result.path) return rows;
    for (const glm::dvec2& point_m : *result.path) {
        rows += fmt::format("{},{},", result.run, campaign.pilots[result.pilot].name);
        append_number(rows, point_m.x);
        rows += ',';
        append_number(rows, point_m.y);
        rows += '\n';
    }
    return rows;
}

void read_paths(const Path& path, const Campaign& campaign, RunResults& results) {
    constexpr double kFurthest_m = 1e15;
    std::map<std::pair<std::int64_t, std::size_t>, RunPath> paths;
    std::size_t line_number = 0;
    for_each_line(path, [&](std::string_view line, bool is_whole) {
        if (++line_number == 1 || !is_whole || line.empty()) return;
        std::vector<std::string_view> cells = split(line, ',');
        cells.resize(4);
        const auto number = [&](std::size_t cell) { return parse_number(cells[cell]).value_or(2 * kFurthest_m); };
        const auto pilot = std::ranges::find(campaign.pilots, cells[1], &CampaignPilot::name);
        if (pilot == campaign.pilots.end() || !(std::hypot(number(0), number(2), number(3)) < kFurthest_m)) {
            throw InputError(fmt::format("{}:{}", path.string(), line_number),
                             "not as this campaign wrote it; if it was edited or saved again, restore or delete it");
        }
        paths[{std::llround(number(0)), static_cast<std::size_t>(pilot - campaign.pilots.begin())}].emplace_back(
            number(2), number(3));
    });
    for (RunResult& result : results) {
        if (const auto found = paths.find(result.order()); found != paths.end())
            result.path = std::make_shared<const RunPath>(std::move(found->second));
    }
}

void PathQuota::apply(RunResult& result) {
    if (!result.is_valid) return;
    Kept& kept = kept_[{result.pilot, result.landed()}];
    if (kept.count >= kMostKeptPaths && result.run > kept.last_run) return result.path.reset();
    kept = {kept.count + 1, std::max(kept.last_run, result.run)};
}

void drop_extra_paths(RunResults& results_in_order) {
    PathQuota quota;
    for (RunResult& result : results_in_order) quota.apply(result);
}

}  // namespace lander
