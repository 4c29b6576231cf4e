// lander campaign: many dispersed flights, on all cores.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "cli/commands/campaign_output.hpp"
#include "cli/commands/campaign_plan.hpp"
#include "cli/commands/commands.hpp"
#include "cli/progress_bar.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/io/campaign_folder.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

using Text = const std::string&;

struct CampaignOptions {
    CampaignPlan plan{1000};
    Shard shard;
    CampaignOutput output;
};

/// Shard N/N is shard 0/N, so that a job array may count from either.
Shard shard_in(Text text) {
    const std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() != 2) throw InputError("--shard", "needs I/N, such as 3/8, not " + quote(text));
    const std::int64_t count = whole_number_in(std::string(parts[1]), 1, kMostRuns, "--shard");
    return {whole_number_in(std::string(parts[0]), 0, count, "--shard") % count, count};
}

/// The command's first word that names a file, other than an installed interpreter, is taken to be its program. Stored
/// campaigns hold that file's checksum, so this way of finding it must not change.
CampaignPilot own_pilot(Text command) {
    std::istringstream words(command);
    std::ostringstream program;
    for (std::string word; words >> word && !word.starts_with('>') && !word.starts_with("2>");) {
        std::erase_if(word, [](char letter) { return letter == '"' || letter == '\''; });
        std::error_code ignored;
        const bool is_installed = word.starts_with('/') && Path(word).parent_path().filename() == "bin";
        if (is_installed || word.find("bin/python") != std::string::npos || !is_regular_file(Path(word), ignored))
            continue;
        program << std::ifstream(word, std::ios::binary).rdbuf();
        break;
    }
    std::ranges::for_each(files_named_in(command), note_input);
    return {"external", command, checksum_of(program.str())};
}

std::vector<CampaignPilot> distinctly_named(std::vector<CampaignPilot> pilots) {
    for (auto pilot = pilots.end(); pilot != pilots.begin();) {
        --pilot;
        const auto namesakes = std::ranges::count(pilots.begin(), pilot, pilot->name, &CampaignPilot::name);
        if (namesakes > 0 && pilot->command.empty())
            throw InputError("--compare", pilot->name + " is in the campaign already");
        if (namesakes > 0) pilot->name += fmt::format("-{}", namesakes + 1);
    }
    return pilots;
}

Campaign campaign_of(const FlightOptions& flight, const CampaignOptions& options) {
    Campaign campaign = campaign_without_pilots(flight, options.plan);
    campaign.shard = options.shard;
    campaign.pilots = options.plan.compared;
    campaign.pilots.insert(campaign.pilots.begin(), flight.pilot_command.empty()
                                                        ? CampaignPilot{campaign.scenario.pilot.name}
                                                        : own_pilot(flight.pilot_command));
    campaign.pilots = distinctly_named(campaign.pilots);
    return campaign;
}

int campaign_command(const FlightOptions& flight, const CampaignOptions& options) {
    const Campaign campaign = campaign_of(flight, options);
    catch_interrupts();
    CampaignFolder folder(options.output.folder, campaign, options.output.fresh);
    RunResults results = folder.finished_runs();
    const std::vector<PilotMaker> makers = makers_of(campaign.pilots, flight);
    if (const std::optional<std::int64_t> stale = find_stale_run(campaign, makers, results, interrupted)) {
        const auto is_built_in = [](const CampaignPilot& pilot) { return pilot.command.empty(); };
        if (folder.is_from_first_release() && std::ranges::all_of(campaign.pilots, is_built_in)) {
            print_warning(
                "release 0.1 flew this campaign, and its autopilots flew otherwise, so it is reported as it stands; "
                "--fresh would fly it again");
            return report_campaign(campaign, results, options.output);
        }
        throw InputError(options.output.folder,
                         fmt::format("its run {} ends otherwise when flown again, so the pilot or this program has "
                                     "changed; choose another folder, or discard its runs with --fresh",
                                     *stale));
    }
    const std::size_t earlier = results.size();
    if (earlier > 0) {
        print_problem(fmt::format("resuming, with {} of {} flights done; --fresh would fly them again", earlier,
                                  campaign.flights()));
    }
    warn_of_idle_runs(campaign, print_warning);
    folder.write_runs(results);

    std::optional<ProgressBar> bar(std::in_place, earlier, campaign.flights());
    fly_campaign(campaign, makers, options.plan.jobs,
                 {[&](const RunResult& result) { folder.append(result); }, [&](std::size_t done) { bar->show(done); },
                  interrupted},
                 results);
    const std::string pace = fmt::format("Flew {} flights in {:.1f} s.\n", results.size() - earlier, bar->elapsed_s());
    bar.reset();
    if (!options.output.json) std::fputs(pace.c_str(), stdout);
    folder.write_runs(results);
    return report_campaign(campaign, results, options.output);
}

void add_campaign_options(Options& options, CampaignOptions& campaign) {
    add_campaign_plan_options(options, campaign.plan);
    options.value("--shard", "I/N", "Fly only every Nth run, for lander merge to join",
                  [&](Text text) { campaign.shard = shard_in(text); });
    options.value("--compare-cmd", "'PROGRAM ARGS'", "Fly the same starts with a pilot of your own too",
                  [&](Text text) {
                      if (trimmed(text).empty()) throw InputError("--compare-cmd", "needs a program to run");
                      campaign.plan.compared.push_back(own_pilot(text));
                  });
    add_campaign_output_options(options, campaign.output);
}

}  // namespace

CommandAction define_campaign(Options& options, CommonOptions& common) {
    const auto campaign = std::make_shared<CampaignOptions>();
    add_campaign_options(options, *campaign);
    add_flight_options(options, common.flight);
    return [campaign, &common] { return campaign_command(common.flight, *campaign); };
}

}  // namespace lander
