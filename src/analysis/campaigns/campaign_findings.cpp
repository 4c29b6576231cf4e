#include "lander/analysis/campaign_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "lander/sim/target.hpp"

namespace lander {
namespace {

using Figure = std::optional<double>;
using Runs = std::vector<const RunResult*>;

constexpr std::size_t kWorstRuns = 12;
constexpr double kFalseAlarmChance = 0.01;  // that any input of a campaign stands out by luck alone

Figure touchdown_speed_mps(const RunResult& result) {
    return result.summary.target_speed_mps.value_or(std::hypot(result.summary.vx_mps, result.summary.vy_mps));
}

/// Nothing for a docking, where a figure of touchdown has no meaning.
Figure on_ground(const RunResult& result, double figure) {
    return result.summary.target_speed_mps ? Figure() : figure;
}

void add_samples(Samples& samples, const RunResult& result) {
    for (std::size_t i = 0; i < kMeasures.size(); ++i) {
        if (const Figure figure = kMeasures[i].of(result)) samples[i].push_back(*figure);
    }
}

void count_run(PilotFindings& findings, const RunResult& result) {
    ++findings.runs;
    findings.results.push_back(&result);
    ++findings.outcomes[std::string(result.outcome_name())];
    for (const CrashReason reason : result.summary.reasons) ++findings.reasons[std::string(name_of(reason))];
    if (!result.summary.pilot_trouble.empty()) {
        ++findings.troubles[fmt::format("{}: {}", result.outcome_name(), result.summary.pilot_trouble)];
    }
    if (!result.trouble_code().empty()) ++findings.trouble_codes[std::string(result.trouble_code())];
    findings.landed.trials += result.is_valid ? 1 : 0;
    findings.landed.hits += result.landed() ? 1U : 0U;
    if (result.landed()) add_samples(findings.landings, result);
    if (result.summary.outcome == Outcome::Crashed) add_samples(findings.crashes, result);
}

InputEffect effect_of(const Dispersions& dispersions, const Spread& spread, const Runs& flown) {
    std::vector<std::pair<double, bool>> trials;  // the input's value, and whether the run failed
    trials.reserve(flown.size());
    for (const RunResult* result : flown) trials.emplace_back(dispersions.draw(spread, result->run), !result->landed());
    // Equal values keep their run order. Sorting them by outcome would make a pattern where there is none.
    std::ranges::stable_sort(trials, {}, &std::pair<double, bool>::first);
    InputEffect effect{spread.key};
    effect.edges.fill(trials.front().first);
    for (std::size_t i = 0; i < trials.size(); ++i) {
        const std::size_t fifth = 5 * i / trials.size();
        ++effect.failures[fifth].trials;
        effect.failures[fifth].hits += trials[i].second ? 1 : 0;
        effect.edges[fifth + 1] = trials[i].first;
    }
    effect.chance = chance_of_unevenness(effect.failures);
    // Bonferroni's correction: the more inputs are tried, the likelier it is that one looks uneven.
    effect.stands_out = effect.chance * static_cast<double>(dispersions.spreads.size()) < kFalseAlarmChance;
    return effect;
}

std::vector<InputEffect> input_effects(const Dispersions& dispersions, const Runs& flown) {
    std::vector<InputEffect> effects;
    effects.reserve(dispersions.spreads.size());
    for (const Spread& spread : dispersions.spreads) effects.push_back(effect_of(dispersions, spread, flown));
    // A large campaign's chances round to zero, so the span of the shares decides among them.
    std::ranges::stable_sort(effects, {}, [](const InputEffect& effect) {
        const auto [least, most] = std::ranges::minmax(effect.failures, {}, &Tally::share);
        return std::pair(effect.chance, least.share() - most.share());
    });
    return effects;
}

/// The largest share of a limit that the contact used.
double share_of_limits(const Summary& summary, const Limits& limits) {
    if (summary.target_speed_mps) return *summary.target_speed_mps / kDockingSpeed_mps;
    return std::max({std::abs(summary.vy_mps) / limits.vertical_mps, std::abs(summary.vx_mps) / limits.horizontal_mps,
                     summary.tilt_deg / std::max(limits.tilt_deg, 1e-9)});
}

Runs worst_runs(Runs flown, const Limits& limits) {
    std::ranges::stable_sort(flown, std::greater(), [&](const RunResult* result) {
        return std::pair(!result->landed(), share_of_limits(result->summary, limits));
    });
    std::set<std::string> kinds;
    Runs worst;
    Runs others;
    for (const RunResult* result : flown) {
        const bool is_new_kind =
            !result->landed() && kinds.insert(std::string(result->outcome_name()) + result->reason_names()).second;
        Runs& list = is_new_kind ? worst : others;
        if (list.size() < kWorstRuns) list.push_back(result);
    }
    worst.insert(worst.end(), others.begin(), others.end());
    worst.resize(std::min(worst.size(), kWorstRuns));
    return worst;
}

void pair_up(Pairing& pairing, const RunResult& first, const RunResult& other) {
    if (first.landed() && other.landed()) {
        pairing.extra_fuel_kg.push_back(other.summary.fuel_used_kg - first.summary.fuel_used_kg);
    } else if (first.landed() != other.landed()) {
        ++(first.landed() ? pairing.only_first_landed : pairing.only_this_landed);
    }
}

PilotFindings examine_pilot(const Campaign& campaign, const RunResults& results, std::size_t pilot) {
    PilotFindings findings;
    findings.pilot = pilot;
    Runs flown;
    const RunResult* first_pilots_run = nullptr;
    for (const RunResult& result : results) {
        if (result.pilot == 0) first_pilots_run = &result;
        if (result.pilot != pilot) continue;
        count_run(findings, result);
        if (result.is_valid) flown.push_back(&result);
        if (pilot > 0 && first_pilots_run != nullptr && first_pilots_run->run == result.run) {
            pair_up(findings.pairing, *first_pilots_run, result);
        }
    }
    for (Samples* samples : {&findings.landings, &findings.crashes}) {
        for (std::vector<double>& values : *samples) std::ranges::sort(values);
    }
    if (findings.landed.hits > 0 && findings.landed.hits < flown.size() && flown.size() >= Fifths().size()) {
        findings.inputs = input_effects(campaign.dispersions, flown);
    }
    findings.worst = worst_runs(std::move(flown), campaign.scenario.limits);
    return findings;
}

}  // namespace

constexpr std::array<Measure, 6> kMeasures{{
    {"fuel_used_kg", "Fuel used, kg", [](const RunResult& r) -> Figure { return r.summary.fuel_used_kg; }},
    {"touchdown_mps", "Touchdown speed, m/s", touchdown_speed_mps},
    {"miss_m", "Miss from the pad's centre, m",
     [](const RunResult& r) { return r.miss_m ? Figure(std::abs(*r.miss_m)) : Figure(); }},
    {"sideways_mps", "Sideways speed, m/s",
     [](const RunResult& r) -> Figure { return on_ground(r, std::abs(r.summary.vx_mps)); }},
    {"tilt_deg", "Tilt, degrees", [](const RunResult& r) -> Figure { return on_ground(r, r.summary.tilt_deg); }},
    {"time_s", "Flight time, s", [](const RunResult& r) -> Figure { return r.summary.time_s; }},
}};

std::vector<PilotFindings> examine_campaign(const Campaign& campaign, const RunResults& results) {
    std::vector<PilotFindings> findings;
    findings.reserve(campaign.pilots.size());
    for (std::size_t pilot = 0; pilot < campaign.pilots.size(); ++pilot) {
        findings.push_back(examine_pilot(campaign, results, pilot));
    }
    return findings;
}

}  // namespace lander
