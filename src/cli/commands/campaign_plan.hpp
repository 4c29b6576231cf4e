// What `campaign` and `rank` both do before they fly.
#pragma once

#include "cli/commands/commands.hpp"
#include "lander/io/campaign.hpp"

namespace lander {

struct CampaignPlan {
    std::int64_t runs = 0;
    int jobs = usable_cores();
    std::vector<CampaignPilot> compared{};
};

void add_campaign_plan_options(Options& options, CampaignPlan& plan);

Campaign campaign_without_pilots(const FlightOptions& flight, const CampaignPlan& plan);

/// `flight` must outlive them.
std::vector<PilotMaker> makers_of(const std::vector<CampaignPilot>& pilots, const FlightOptions& flight);

}  // namespace lander
