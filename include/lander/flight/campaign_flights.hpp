// Flying a campaign's runs, on many threads.
#pragma once

#include <functional>

#include "lander/flight/external_pilot.hpp"
#include "lander/io/campaign.hpp"
#include "lander/io/input_error.hpp"

namespace lander {

/// With its scenario and dispersions, and as yet no runs or pilots. Throws InputError.
Campaign load_campaign(Settings settings, const Warn& warn = {});

/// What loading `settings_for_run` would give, without reading a file. Throws InputError if the draw is not valid.
Scenario scenario_for_run(const Campaign& campaign, std::int64_t run);

/// Says so if the runs would all be the same, or are too few for the sweep.
void warn_of_idle_runs(const Campaign& campaign, const Warn& warn);

/// Flies each pilot's first few landings and failures again, and gives a run that now ends otherwise: a sign that they
/// came from another version of the pilot or of the program.
std::optional<std::int64_t> find_stale_run(const Campaign& campaign, const std::vector<PilotMaker>& makers,
                                           const RunResults& results, const std::function<bool()>& should_stop);

/// The first two are called by one thread at a time, and `should_stop` by all.
struct CampaignWatch {
    std::function<void(const RunResult&)> on_result{};
    std::function<void(std::size_t flights_done)> on_progress{};  ///< Several times a second.
    std::function<bool()> should_stop = [] { return false; };
};

/// As `jobs`, this starts no thread. `on_progress` is then never called.
inline constexpr int kOnCallingThread = 0;

/// Adds the flights that `results` lacks, and leaves it in run order, as it must be given. There is a maker for each of
/// the campaign's pilots, which is given each run's briefing. A stop drops the flights that are in the air.
void fly_campaign(const Campaign& campaign, const std::vector<PilotMaker>& makers, int jobs, const CampaignWatch& watch,
                  RunResults& results);

}  // namespace lander
