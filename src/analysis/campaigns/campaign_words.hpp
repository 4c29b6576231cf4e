// What a campaign's page and a ranking both say.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "lander/io/campaign.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {

inline std::string about_campaign(const Campaign& campaign) {
    const Scenario& scenario = campaign.scenario;
    const auto is_of_vehicle = [](const Spread& spread) { return spread.key.starts_with("vehicle."); };
    const bool is_drawn = std::ranges::any_of(campaign.dispersions.spreads, is_of_vehicle);
    return fmt::format(
        "{} runs · seed {} · {} · vehicle {}{}", campaign.runs, campaign.dispersions.seed,
        campaign.dispersions.new_terrain ? "a new terrain for each run" : "terrain " + scenario.world.terrain,
        is_drawn ? scenario.vehicle.base + " (changed in each run)" : vehicle_text(scenario),
        scenario.limits.afterburner ? "" : " · no afterburner");
}

}  // namespace lander
