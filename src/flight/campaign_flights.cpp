#include "lander/flight/campaign_flights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <span>

#include "flight/run_watch.hpp"
#include "io/campaign/run_paths.hpp"
#include "io/scenario/resolve.hpp"
#include "lander/flight/flight.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

constexpr auto kProgressPeriod = std::chrono::milliseconds(200);

/// Fills in the result of its run. False if it was stopped first.
template <class IsStopped>
bool fly_run(const Campaign& campaign, const PilotMaker& make, const IsStopped& is_stopped, RunResult& result) {
    Scenario scenario;
    try {
        scenario = scenario_for_run(campaign, result.run);
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        result.is_valid = false;
        result.summary.pilot_trouble = message.substr(message.find(": ") + 2);  // the cause, without "run 7: "
        return true;
    }
    Flight flight(scenario, pilot_for(scenario, make));
    RunWatch watch(flight, campaign.dispersions.has_sweep());
    while (!flight.ended() && !is_stopped()) watch.tick();
    if (is_stopped()) return false;
    result.summary = flight.fly_to_end();
    result.summary.pilot_trouble = printable(result.summary.pilot_trouble);
    watch.finish(result);
    return true;
}

/// The flights that are still to fly, handed out to whichever thread calls `work`.
class RunQueue {
public:
    RunQueue(const Campaign& campaign, const std::vector<PilotMaker>& makers, const CampaignWatch& watch,
             RunResults& results)
        : campaign_(campaign), makers_(makers), watch_(watch), results_(results), earlier_(std::ssize(results)) {
        for (RunResult& result : results) paths_.apply(result);
    }

    void work() {
        const auto should_stop = [this] { return is_stopped(); };
        try {
            while (std::optional<RunResult> result = next_flight()) {
                if (!fly_run(campaign_, makers_[result->pilot], should_stop, *result)) return;
                const std::lock_guard lock(mutex_);
                paths_.apply(*result);
                if (watch_.on_result) watch_.on_result(*result);
                results_.push_back(std::move(*result));
            }
        } catch (...) {
            abandon();
            throw;
        }
    }

    void abandon() { abandoned_ = true; }

    void show_progress() {
        const std::lock_guard lock(mutex_);
        if (watch_.on_progress) watch_.on_progress(results_.size());
    }

private:
    bool is_stopped() const { return abandoned_ || watch_.should_stop(); }

    std::optional<RunResult> next_flight() {
        const std::lock_guard lock(mutex_);
        for (; next_ < campaign_.flights() && !is_stopped(); ++next_) {
            const auto place = static_cast<std::int64_t>(next_ / makers_.size());
            RunResult result{campaign_.shard.first + place * campaign_.shard.count, next_ % makers_.size()};
            if (std::ranges::binary_search(results_.begin(), results_.begin() + earlier_, result.order(), {},
                                           &RunResult::order)) {
                continue;
            }
            ++next_;
            return result;
        }
        return std::nullopt;
    }

    const Campaign& campaign_;
    const std::vector<PilotMaker>& makers_;
    const CampaignWatch& watch_;
    std::mutex mutex_;
    RunResults& results_;
    std::ptrdiff_t earlier_;  ///< How many of the results were there at the start.
    PathQuota paths_;
    std::size_t next_ = 0;
    std::atomic<bool> abandoned_ = false;
};

}  // namespace

Campaign load_campaign(Settings settings, const Warn& warn) {
    Campaign campaign;
    campaign.dispersions = read_dispersions(settings);
    if (campaign.dispersions.new_terrain)  // it takes the origin of a start that it may lie over
        settings.push_back({"world.terrain", std::string("random"), origin_of_last(settings, {"start."})});
    LoadedScenario loaded = load_with_source(settings, warn);
    campaign.scenario = std::move(loaded.scenario);
    campaign.terrain_source = std::make_shared<const TerrainSource>(std::move(loaded.source));
    campaign.terrain_checksum = checksum_of(to_text(*campaign.scenario.terrain));
    return campaign;
}

Scenario scenario_for_run(const Campaign& campaign, std::int64_t run) {
    const Scenario& scenario = campaign.scenario;
    // A campaign that was put together by hand has only its scenario to go by.
    const TerrainSource source =
        campaign.terrain_source ? *campaign.terrain_source : TerrainSource{scenario.terrain, scenario.scenery, true};
    return resolve_scenario(scenario, source, campaign.dispersions.draws(run));
}

void warn_of_idle_runs(const Campaign& campaign, const Warn& warn) {
    if (campaign.dispersions.spreads.empty() && !campaign.dispersions.new_terrain) {
        warn("no [dispersions] are in force, so every run has the same start; try --scenario dispersed");
    }
    const auto is_param = [](const Spread& spread) { return spread.key.starts_with(kParamsPrefix); };
    const auto is_built_in = [](const CampaignPilot& pilot) { return pilot.command.empty(); };
    if (std::ranges::any_of(campaign.dispersions.spreads, is_param) && !campaign.pilots.empty() &&
        std::ranges::all_of(campaign.pilots, is_built_in)) {
        warn("no built-in pilot reads pilot.params; they are for --pilot-cmd");
    }
    double combinations = 1;
    for (const Spread& spread : campaign.dispersions.spreads)
        combinations *= static_cast<double>(std::max<std::size_t>(spread.values.size(), 1));
    if (combinations > static_cast<double>(campaign.runs)) {
        warn(fmt::format("--runs {} does not get through the sweep, which takes {:g}", campaign.runs, combinations));
    }
}

std::optional<std::int64_t> find_stale_run(const Campaign& campaign, const std::vector<PilotMaker>& makers,
                                           const RunResults& results, const std::function<bool()>& should_stop) {
    // Most changes to a pilot show in every run. One that mends a failure may show only there, so failures are tried
    // too.
    constexpr int kRunsTried = 3;
    std::vector<std::array<int, 2>> tried(makers.size());  // of each pilot's failures, and of its landings
    for (const RunResult& stored : results) {
        if (!stored.is_valid || tried[stored.pilot][stored.landed() ? 1 : 0]++ >= kRunsTried) continue;
        RunResult again{stored.run, stored.pilot};
        if (!fly_run(campaign, makers[stored.pilot], should_stop, again)) break;
        if (!end_alike(again, stored)) return stored.run;
    }
    return std::nullopt;
}

void fly_campaign(const Campaign& campaign, const std::vector<PilotMaker>& makers, int jobs, const CampaignWatch& watch,
                  RunResults& results) {
    const std::size_t threads = std::min(static_cast<std::size_t>(jobs), campaign.flights() - results.size());
    RunQueue queue(campaign, makers, watch, results);
    if (jobs == kOnCallingThread) queue.work();
    std::vector<std::future<void>> workers;
    try {
        while (workers.size() < threads) workers.push_back(std::async(std::launch::async, &RunQueue::work, &queue));
        for (std::future<void>& worker : workers) {
            while (worker.wait_for(kProgressPeriod) != std::future_status::ready) queue.show_progress();
            worker.get();
        }
    } catch (...) {
        queue.abandon();
        throw;
    }
    sort_by_run(results);
    drop_extra_paths(results);
}

}  // namespace lander
