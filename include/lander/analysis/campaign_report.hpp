// A campaign's findings, for a browser, a script and a terminal.
#pragma once

#include "lander/analysis/campaign_findings.hpp"

namespace lander {

/// A whole HTML page, which needs no other file.
std::string campaign_page(const Campaign& campaign, std::span<const PilotFindings> findings);

std::string campaign_json(const Campaign& campaign, std::span<const PilotFindings> findings);

/// Writes summary.json and index.html, and gives the text of the first.
std::string write_campaign_report(const Campaign& campaign, std::span<const PilotFindings> findings,
                                  const Path& folder);

/// A few lines for each pilot.
std::string campaign_text(const Campaign& campaign, std::span<const PilotFindings> findings);

/// With enough decimals that only none is 0%, and only all is 100%.
std::string percent_text(double share);

/// "landed 998 of 1000: 99.80% (95% confidence: 99.27% to 99.95%)"
std::string landing_rate_text(const Tally& landed);
/// The same, but a rendezvous has "docked".
std::string success_rate_text(const Campaign& campaign, const Tally& succeeded);

}  // namespace lander
