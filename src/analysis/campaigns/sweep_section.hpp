// The part of a campaign's page that shows its sweep: plots against one key, or heat maps for two.
#pragma once

#include "lander/analysis/campaign_findings.hpp"
#include "lander/analysis/html_page.hpp"

namespace lander {

void add_sweep(HtmlPage& page, const Campaign& campaign, std::span<const PilotFindings> findings);

}  // namespace lander
