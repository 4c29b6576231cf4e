// lander rank: a folder of pilots on the same starts, each in a campaign of its own.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdio>

#include "analysis/campaigns/ranking.hpp"
#include "cli/commands/campaign_output.hpp"
#include "cli/commands/campaign_plan.hpp"
#include "cli/progress_bar.hpp"
#include "io/campaign/pilot_folder.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/io/campaign_folder.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr const char* kRankedScenario = "dispersed";
constexpr double kRankedBudget_s = 30;  // a Python pilot takes well under 1 s over a landing

struct RankOptions {
    std::string pilots;
    std::string interpreter;
    CampaignPlan plan{100};
    CampaignOutput output{(telemetry_folder() / "ranking").string()};
};

/// A pilot that hangs would cost a timeout in every run, so one that has done so in most of its flights is given up on.
class Patience {
public:
    void note(const RunResult& result) {
        constexpr std::size_t kFewestSlowFlights = 3;
        flights_ += result.is_valid ? 1 : 0;
        slow_flights_ += was_too_slow(result.summary) ? 1U : 0U;
        if (slow_flights_ >= kFewestSlowFlights && 2 * slow_flights_ > flights_) has_run_out_ = true;
    }
    bool has_run_out() const { return has_run_out_; }

private:
    std::size_t flights_ = 0;
    std::size_t slow_flights_ = 0;
    std::atomic<bool> has_run_out_ = false;
};

/// Whether the folder holds this very campaign, but flown by an earlier version of the pilot.
bool is_superseded(std::optional<Campaign> stored, const Campaign& campaign) {
    if (!stored) return false;
    stored->runs = campaign.runs;
    if (!first_difference(*stored, campaign)) return false;
    stored->pilots = campaign.pilots;
    return !first_difference(*stored, campaign);
}

class Ranker {
public:
    Ranker(const FlightOptions& flight, const RankOptions& options, Campaign campaign, std::size_t pilots)
        : flight_(flight),
          options_(options),
          campaign_(std::move(campaign)),
          bar_(0, pilots * static_cast<std::size_t>(campaign_.runs)) {}

    /// Into `place`, which is from the ranking's folder.
    void fly(Standing& standing, const CampaignPilot& pilot, const Path& place) {
        campaign_.pilots = {pilot};
        const Path path = options_.output.folder / place;
        const std::optional<Campaign> stored = options_.output.fresh ? std::nullopt : campaign_in(path);
        CampaignFolder folder(path, campaign_, options_.output.fresh || is_superseded(stored, campaign_));
        const std::vector<PilotMaker> makers = makers_of(campaign_.pilots, flight_);
        RunResults results = folder.finished_runs();
        if (is_stale(results, makers, stored && stored->arguments != campaign_.arguments)) results.clear();
        Patience patience;
        for (const RunResult& result : results) patience.note(result);
        folder.write_runs(results);
        const auto keep = [&](const RunResult& result) {
            folder.append(result);
            patience.note(result);
        };
        fly_campaign(campaign_, makers, options_.plan.jobs,
                     {keep, [&](std::size_t done) { bar_.show(done_ + done); },
                      [&] { return interrupted() || patience.has_run_out(); }},
                     results);
        folder.write_runs(results);
        const std::vector<PilotFindings> findings = examine_campaign(campaign_, results);
        Campaign named = campaign_;
        named.pilots[0].name = standing.name;
        write_campaign_report(named, findings, path);
        standing.report = place / "index.html";
        take_results(standing, campaign_, findings[0]);
        bar_.show(done_ += campaign_.flights());
    }

private:
    /// A flight that was too slow is not tried again, unless other options may have given it more time.
    bool is_stale(RunResults results, const std::vector<PilotMaker>& makers, bool has_new_options) const {
        const bool was_slow =
            std::erase_if(results, [](const RunResult& result) { return was_too_slow(result.summary); }) > 0;
        return (was_slow && has_new_options) || find_stale_run(campaign_, makers, results, interrupted);
    }

    const FlightOptions& flight_;
    const RankOptions& options_;
    Campaign campaign_;
    ProgressBar bar_;
    std::size_t done_ = 0;
};

void add_rank_defaults(FlightOptions& flight) {
    if (!flight.pilot_command.empty() || std::ranges::count(flight.overrides, "pilot.name", &Setting::key) > 0)
        throw InputError("rank", "the pilots come from its folder; --compare adds a built-in one");
    if (!flight.scenario) {
        flight.scenario = kRankedScenario;
        flight.arguments.insert(flight.arguments.begin(), {"--scenario", kRankedScenario});
    }
    if (!flight.pilot_budget_s) {
        flight.pilot_budget_s = kRankedBudget_s;
        flight.arguments.insert(flight.arguments.end(), {"--pilot-budget", fmt::format("{:g}", kRankedBudget_s)});
    }
}

/// It stops short if it is interrupted.
std::vector<Standing> standings_of(const std::vector<Entrant>& entrants, const FlightOptions& flight,
                                   const RankOptions& options, const Campaign& campaign) {
    const auto flying = static_cast<std::size_t>(
        std::ranges::count_if(entrants, [](const Entrant& each) { return each.fault.empty(); }));
    Ranker ranker(flight, options, campaign, flying);
    std::vector<Standing> standings;
    for (const Entrant& entrant : entrants) {
        Standing standing{entrant.name};
        standing.is_built_in = entrant.fault.empty() && entrant.pilot.command.empty();
        if (entrant.fault.empty()) {
            ranker.fly(standing, entrant.pilot, (standing.is_built_in ? "built-in" : "pilots") / entrant.file_name);
        } else {
            standing.first_error = "Not flown: " + entrant.fault;
        }
        if (interrupted()) break;
        standings.push_back(std::move(standing));
    }
    return standings;
}

int rank_command(FlightOptions& flight, const RankOptions& options) {
    if (options.pilots.empty()) throw InputError("rank", "needs a folder of pilots");
    add_rank_defaults(flight);
    const Campaign campaign = campaign_without_pilots(flight, options.plan);
    const Path folder = options.output.folder;
    std::string passed_over;  // said last, where it will be seen
    std::vector<Entrant> entrants =
        entrants_in(options.pilots, options.interpreter, folder, [&](const std::string& text) { passed_over = text; });
    for (const CampaignPilot& pilot : options.plan.compared) {
        const auto is_same = [&](const Entrant& entrant) { return entrant.pilot.name == pilot.name; };
        if (std::ranges::none_of(entrants, is_same)) entrants.push_back({pilot.name, pilot.name, pilot});
    }
    claim_implied_output(folder / "index.html", "-o", "an earlier ranking",
                         begins_with_mark(fmt::format("<title>{}</title>", kRankingTitle)));
    claim_implied_output(folder / "ranking.csv", "-o", "an earlier ranking", begins_with_mark(kRankingHeader));
    warn_of_idle_runs(campaign, print_warning);
    catch_interrupts();

    std::vector<Standing> standings = standings_of(entrants, flight, options, campaign);
    if (standings.size() < entrants.size()) {
        print_problem(
            fmt::format("stopped after {} of {} pilots; the same command resumes", standings.size(), entrants.size()));
        return kExitFailure;
    }
    put_in_rank_order(standings);
    write_file_atomically(folder / "ranking.csv", ranking_csv(standings));
    write_file_atomically(folder / "index.html", ranking_page(campaign, standings));
    std::fputs((ranking_text(standings) + "Ranking: " + one_line((folder / "index.html").string()) + "\n").c_str(),
               stdout);
    if (!passed_over.empty()) print_warning(passed_over);
    return kExitSuccess;
}

}  // namespace

CommandAction define_rank(Options& options, CommonOptions& common) {
    const auto rank = std::make_shared<RankOptions>();
    options.word("pilots", "DIR", "A folder with a file or a folder for each pilot", rank->pilots);
    options.word("--with", "'PROGRAM ARGS'", "Run every file with this, whatever its ending", rank->interpreter);
    add_campaign_plan_options(options, rank->plan);
    add_campaign_folder_options(options, rank->output);
    add_flight_options(options, common.flight);
    return [rank, &common] { return rank_command(common.flight, *rank); };
}

}  // namespace lander
