// What `campaign`, `merge` and `rank` do with their results.
#pragma once

#include "cli/options.hpp"
#include "lander/analysis/campaign_findings.hpp"
#include "lander/io/files.hpp"

namespace lander {

struct CampaignOutput {
    std::string folder = (telemetry_folder() / "campaign").string();
    bool fresh = false;
    bool json = false;
    double least_rate = 0;
};

/// Only -o and --fresh.
void add_campaign_folder_options(Options& options, CampaignOutput& output);
void add_campaign_output_options(Options& options, CampaignOutput& output);

/// Writes the report, prints the findings, and gives the exit status.
int report_campaign(const Campaign& campaign, const RunResults& results, const CampaignOutput& output);

}  // namespace lander
