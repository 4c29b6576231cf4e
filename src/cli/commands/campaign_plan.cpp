#include "cli/commands/campaign_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lander/flight/campaign_flights.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

/// As it would be typed in this folder.
std::string program_path() {
    const Path program = running_program_path();
    if (program.empty()) return "lander";
    const Path nearby = program.lexically_relative(std::filesystem::current_path());
    if (nearby.empty() || *nearby.begin() == "..") return program.string();
    return (nearby.has_parent_path() ? nearby : "." / nearby).string();
}

}  // namespace

void add_campaign_plan_options(Options& options, CampaignPlan& plan) {
    options.value("--runs", "N", fmt::format("How many ({})", plan.runs),
                  [&](const std::string& text) { plan.runs = whole_number_in(text, 1, kMostRuns, "--runs"); });
    options.value("-j,--jobs", "N", "Flights at a time (one for each core)", [&](const std::string& text) {
        plan.jobs = static_cast<int>(whole_number_in(text, 1, 1024, "--jobs"));
    });
    options.value("--compare", "NAME", "Fly the same starts with this built-in pilot too; repeatable",
                  [&](const std::string& text) {
                      const std::vector<std::string> names = built_in_pilot_names();
                      for (const std::string_view name : split(text, ',')) {
                          plan.compared.push_back({names[choice_among(std::string(name), names, "--compare")]});
                      }
                  });
}

Campaign campaign_without_pilots(const FlightOptions& flight, const CampaignPlan& plan) {
    if (flight.run) throw InputError("--run", "flies one run alone, with lander run; a campaign takes --runs");
    if (flight.telemetry && !flight.telemetry->keep_earlier) {
        throw InputError("--telemetry", "a campaign logs no flights; fly one of them again with lander run --run K");
    }
    Campaign campaign = load_campaign(flight.settings(), print_warning);
    campaign.runs = plan.runs;
    campaign.arguments = flight.arguments;
    campaign.arguments.insert(campaign.arguments.begin(), program_path());
    return campaign;
}

std::vector<PilotMaker> makers_of(const std::vector<CampaignPilot>& pilots, const FlightOptions& flight) {
    if (flight.debugs_pilot) throw InputError("--pilot-debug", "it is for one flight; use lander run with --run K");
    std::vector<PilotMaker> makers;
    makers.reserve(pilots.size());
    for (const CampaignPilot& pilot : pilots) {
        makers.emplace_back([pilot, &flight](const Scenario& scenario) {
            return pilot.command.empty() ? make_pilot(pilot.name, scenario)
                                         : make_external_pilot(flight.program(pilot.command, false), scenario);
        });
    }
    return makers;
}

}  // namespace lander
