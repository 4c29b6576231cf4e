// The plots on a campaign's page. One that has nothing to show has no series.
#pragma once

#include "lander/analysis/campaign_findings.hpp"
#include "lander/analysis/html_page.hpp"

namespace lander {

struct NamedSample {
    std::string label;
    std::size_t shade = 0;
    std::span<const double> sorted;
};

/// All on the same bins. `kind` is what the runs were, such as "landings".
Chart histogram_chart(std::string_view kind, const Measure& measure, std::vector<NamedSample> samples);
Chart effect_chart(const InputEffect& effect);

inline constexpr std::size_t kMostScattered = 1000;

/// The speeds at contact, and the tilt and the miss, with their limits. They have the first kMostScattered landings,
/// as many crashes, and the worst runs.
std::vector<Chart> touchdown_charts(const Campaign& campaign, const PilotFindings& pilot);

/// The paths that were kept, with a cross where each failure ended.
Chart bundle_chart(const Campaign& campaign, const PilotFindings& pilot);

enum class Across { One, Two, Three };
void add_charts(HtmlPage& page, const std::vector<Chart>& charts, Across across = Across::Three);

}  // namespace lander
