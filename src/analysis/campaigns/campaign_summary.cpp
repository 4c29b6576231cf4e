// A campaign's findings as summary.json, and in a few lines of text.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/campaigns/sweep.hpp"
#include "io/base/json.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

Json counts_json(const Counts& counts) {
    Json json = Json::object();
    for (const auto& [name, count] : counts) json[std::string(name)] = count;
    return json;
}

Json samples_json(const Samples& samples) {
    Json json = Json::object();
    for (std::size_t i = 0; i < kMeasures.size(); ++i) {
        if (samples[i].empty()) continue;
        Json& figures = json[std::string(kMeasures[i].key)];
        figures["mean"] = json_number(mean_of(samples[i]));
        for (const double percent : kPercents) {
            figures[fmt::format("p{:g}", percent)] = json_number(percentile(samples[i], percent));
        }
    }
    return json;
}

Json inputs_json(const std::vector<InputEffect>& inputs) {
    Json json = Json::array();
    for (const InputEffect& input : inputs) {
        Json failures = Json::array();
        for (const Tally& fifth : input.failures) failures.push_back(fifth.hits);
        json.push_back({{"key", input.key},
                        {"failures_by_fifth", failures},
                        {"p_value", json_digits(input.chance, 3)},
                        {"stands_out", input.stands_out}});
    }
    return json;
}

Json pilot_json(const Campaign& campaign, const PilotFindings& findings) {
    const Interval interval = confidence_interval(findings.landed);
    Json worst = Json::array();
    for (const RunResult* result : findings.worst) {
        worst.push_back({{"run", result->run},
                         {"outcome", result->outcome_name()},
                         {"command", campaign.command_to_fly(result->run, result->pilot)}});
    }
    return {{"pilot", campaign.pilots[findings.pilot].name},
            {"runs", findings.runs},
            {"landed", findings.landed.hits},
            {"invalid", findings.runs - findings.landed.trials},
            {"landing_rate", json_number(findings.landed.share())},
            {"landing_rate_interval", {json_number(interval.low), json_number(interval.high)}},
            {"outcomes", counts_json(findings.outcomes)},
            {"reasons", counts_json(findings.reasons)},
            {"landings", samples_json(findings.landings)},
            {"crashes", samples_json(findings.crashes)},
            {"inputs", inputs_json(findings.inputs)},
            {"worst", worst},
            {"trouble_codes", counts_json(findings.trouble_codes)}};
}

Json compared_json(const Campaign& campaign, const PilotFindings& findings) {
    const Pairing& pairing = findings.pairing;
    Json json = pilot_json(campaign, findings);
    json["against_first"] = {
        {"both_landed", pairing.extra_fuel_kg.size()},
        {"only_first_landed", pairing.only_first_landed},
        {"only_this_landed", pairing.only_this_landed},
        {"extra_fuel_kg", pairing.extra_fuel_kg.empty() ? Json() : json_number(mean_of(pairing.extra_fuel_kg))}};
    return json;
}

Json sweep_json(const Campaign& campaign, std::span<const PilotFindings> findings) {
    const SweptKeys keys = swept_keys(campaign.dispersions);
    const std::vector<SweepMeasure> measures = sweep_measures(findings);
    Json json = Json::array();
    for (const PilotFindings& pilot : findings) {
        for (const auto& [values, runs] : sweep_cells(campaign, pilot, keys)) {
            Json& cell = json.emplace_back(Json{{"pilot", campaign.pilots[pilot.pilot].name}});
            for (std::size_t i = 0; i < keys.size(); ++i) cell[keys[i]->key] = json_number(values[i]);
            cell["runs"] = runs.size();
            for (const SweepMeasure& measure : measures) cell[measure.key] = json_or_null(measure.mean_in(runs));
        }
    }
    return json;
}

std::string goal_of(const Campaign& campaign) {
    return std::string(name_of(goal_of(campaign.scenario)));
}

std::string rate_text(std::string_view goal, const Tally& reached) {
    const Interval interval = confidence_interval(reached);
    return fmt::format("{} {} of {}, {} (95% confidence: {} to {})", goal, reached.hits, reached.trials,
                       percent_text(reached.share()), percent_text(interval.low), percent_text(interval.high));
}

std::string failures_text(const PilotFindings& findings, const std::string& goal) {
    std::vector<std::string> parts;
    for (const auto& [outcome, count] : findings.outcomes) {
        if (outcome == goal) continue;
        parts.push_back(fmt::format("{} {}", count, outcome));
        if (outcome != name_of(Outcome::Crashed)) continue;
        std::vector<std::string> reasons;
        for (const auto& [reason, times] : findings.reasons) reasons.push_back(fmt::format("{} {}", times, reason));
        parts.back() += " (" + joined(reasons, ", ") + ")";
    }
    std::vector<std::string> causes;
    for (const auto& [code, count] : findings.trouble_codes) causes.push_back(fmt::format("{} {}", count, code));
    return joined(parts, ", ") + (causes.empty() ? "" : "\n  Stated causes: " + joined(causes, ", "));
}

}  // namespace

std::string percent_text(double share) {
    const double gap_percent = 100.001 * std::min(share, 1 - share);  // 1 - 0.99999 is a shade under 1e-5
    const int decimals =
        gap_percent <= 0 ? 0 : std::clamp(1 - static_cast<int>(std::floor(std::log10(gap_percent))), 1, 8);
    return fmt::format("{:.{}f}%", 100 * share, decimals);
}

std::string landing_rate_text(const Tally& landed) {
    return rate_text(name_of(Outcome::Landed), landed);
}

std::string success_rate_text(const Campaign& campaign, const Tally& succeeded) {
    return rate_text(goal_of(campaign), succeeded);
}

std::string campaign_json(const Campaign& campaign, std::span<const PilotFindings> findings) {
    std::size_t flights = 0;
    for (const PilotFindings& pilot : findings) flights += pilot.runs;
    Json json{{"format", kCampaignFormat},
              {"seed", campaign.dispersions.seed},
              {"planned_runs", campaign.runs},
              {"shard", campaign.shard.text()},
              {"complete", flights == campaign.flights()}};
    json.update(pilot_json(campaign, findings[0]));
    json["compared"] = Json::array();
    for (const PilotFindings& other : findings.subspan(1)) json["compared"].push_back(compared_json(campaign, other));
    if (campaign.dispersions.has_sweep()) json["sweep"] = sweep_json(campaign, findings);
    return json_text(json, 2) + '\n';
}

std::string campaign_text(const Campaign& campaign, std::span<const PilotFindings> findings) {
    const std::string goal = goal_of(campaign);
    std::string text;
    for (const PilotFindings& pilot : findings) {
        text += fmt::format("{}: {}\n", campaign.pilots[pilot.pilot].name, success_rate_text(campaign, pilot.landed));
        if (const std::vector<double>& fuel_kg = pilot.landings[0]; !fuel_kg.empty()) {
            text += fmt::format("  Fuel used: mean {:.0f} kg, 99th percentile {:.0f} kg\n", mean_of(fuel_kg),
                                percentile(fuel_kg, 99));
        }
        if (pilot.landed.hits < pilot.runs) text += fmt::format("  Not {}: {}\n", goal, failures_text(pilot, goal));
        if (pilot.worst.empty()) continue;
        const RunResult& worst = *pilot.worst.front();
        if (worst.summary.outcome == Outcome::PilotError) text += "  Cause: " + worst.summary.pilot_trouble + "\n";
        text += "  The worst, alone: " + campaign.command_to_fly(worst.run, worst.pilot) + "\n";
    }
    return text;
}

}  // namespace lander
