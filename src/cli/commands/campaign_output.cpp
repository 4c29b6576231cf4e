#include "cli/commands/campaign_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/commands/commands.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

double rate_in(const std::string& text) {
    // Read in one step, so that 99.9% is the very number that 0.999 is.
    const std::optional<double> rate =
        parse_number(text.ends_with('%') ? text.substr(0, text.size() - 1) + "e-2" : text);
    if (rate && *rate >= 0 && *rate <= 1) return *rate;
    throw InputError("--min-rate", "needs a share such as 0.99, or a percentage such as 99%, not " + quote(text));
}

}  // namespace

void add_campaign_folder_options(Options& options, CampaignOutput& output) {
    options.value("-o,--output", "DIR", "The folder to write to (" + output.folder + ")", [&](const std::string& text) {
        if (text.empty()) throw InputError("-o", "needs a folder");
        output.folder = text;
    });
    options.flag("--fresh", "Discard the campaign that the folder holds", output.fresh);
}

void add_campaign_output_options(Options& options, CampaignOutput& output) {
    add_campaign_folder_options(options, output);
    options.value("--min-rate", "RATE", "Exit with 1 if the landing rate is under this, such as 0.99 or 99%",
                  [&](const std::string& text) { output.least_rate = rate_in(text); });
    options.flag("--json", "Print summary.json", output.json);
}

int report_campaign(const Campaign& campaign, const RunResults& results, const CampaignOutput& output) {
    const std::vector<PilotFindings> findings = examine_campaign(campaign, results);
    const std::string json = write_campaign_report(campaign, findings, output.folder);
    const Path page = Path(output.folder) / "index.html";
    const std::string text = campaign_text(campaign, findings) + "Report: " + one_line(page.string()) + "\n";
    std::fputs((output.json ? json : text).c_str(), stdout);
    std::fflush(stdout);

    if (const auto invalid = std::ranges::find(results, false, &RunResult::is_valid); invalid != results.end()) {
        print_warning(fmt::format("{} runs drew a scenario that is not valid, and were not flown; in run {}, {}",
                                  findings[invalid->pilot].runs - findings[invalid->pilot].landed.trials, invalid->run,
                                  invalid->summary.pilot_trouble));
    }
    if (results.size() < campaign.flights()) {
        print_problem(fmt::format("stopped after {} of {} flights; the same command resumes", results.size(),
                                  campaign.flights()));
        return kExitFailure;
    }
    const Tally& landed = findings[0].landed;
    if (results.empty() || landed.share() >= output.least_rate) return kExitSuccess;
    print_problem(fmt::format("{} landed {} of {}, which is under --min-rate {}", campaign.pilots[0].name, landed.hits,
                              landed.trials, output.least_rate));
    return kExitFailure;
}

}  // namespace lander
