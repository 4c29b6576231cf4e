// A campaign's findings as summary.json, and in a few lines of text.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lander/analysis/campaign_report.hpp"
#include "lander/io/record.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

using Members = std::vector<std::string>;

template <class Value>
std::string member(std::string_view name, const Value& value) {
    return fmt::format(R"("{}": {})", name, value);
}

/// One level deeper than its brackets, a part to a line.
std::string block(char opening, const Members& parts, char closing) {
    if (parts.empty()) return {opening, closing};
    std::string text(1, opening);
    const std::string inside = joined(parts, ",\n");
    for (const std::string_view line : split(inside, '\n')) text.append("\n  ").append(line);
    return text + '\n' + closing;
}

std::string inline_object(const Members& members) {
    return "{" + joined(members, ", ") + "}";
}

std::string counts_json(const Counts& counts) {
    Members members;
    for (const auto& [name, count] : counts) members.push_back(member(name, count));
    return inline_object(members);
}

std::string samples_json(const Samples& samples) {
    Members measures;
    for (std::size_t i = 0; i < kMeasures.size(); ++i) {
        if (samples[i].empty()) continue;
        Members figures{member("mean", mean_of(samples[i]))};
        for (const double percent : kPercents) {
            figures.push_back(member(fmt::format("p{:g}", percent), percentile(samples[i], percent)));
        }
        measures.push_back(member(kMeasures[i].key, inline_object(figures)));
    }
    return block('{', measures, '}');
}

std::string inputs_json(const std::vector<InputEffect>& inputs) {
    Members entries;
    for (const InputEffect& input : inputs) {
        Members failures;
        for (const Tally& fifth : input.failures) failures.push_back(std::to_string(fifth.hits));
        entries.push_back(inline_object(
            {member("key", json_string(input.key)), member("failures_by_fifth", "[" + joined(failures, ", ") + "]"),
             member("p_value", fmt::format("{:.3g}", input.chance)), member("stands_out", input.stands_out)}));
    }
    return block('[', entries, ']');
}

Members pilot_members(const Campaign& campaign, const PilotFindings& findings) {
    const Interval interval = confidence_interval(findings.landed);
    Members worst;
    for (const RunResult* result : findings.worst) {
        worst.push_back(inline_object(
            {member("run", result->run), member("outcome", json_string(std::string(result->outcome_name()))),
             member("command", json_string(campaign.command_to_fly(result->run, result->pilot)))}));
    }
    return {member("pilot", json_string(campaign.pilots[findings.pilot].name)),
            member("runs", findings.runs),
            member("landed", findings.landed.hits),
            member("invalid", findings.runs - findings.landed.trials),
            member("landing_rate", findings.landed.share()),
            member("landing_rate_interval", fmt::format("[{}, {}]", interval.low, interval.high)),
            member("outcomes", counts_json(findings.outcomes)),
            member("reasons", counts_json(findings.reasons)),
            member("landings", samples_json(findings.landings)),
            member("crashes", samples_json(findings.crashes)),
            member("inputs", inputs_json(findings.inputs)),
            member("worst", block('[', worst, ']'))};
}

std::string compared_json(const Campaign& campaign, const PilotFindings& findings) {
    const Pairing& pairing = findings.pairing;
    Members members = pilot_members(campaign, findings);
    members.push_back(member(
        "against_first",
        inline_object(
            {member("both_landed", pairing.extra_fuel_kg.size()),
             member("only_first_landed", pairing.only_first_landed),
             member("only_this_landed", pairing.only_this_landed),
             member("extra_fuel_kg",
                    pairing.extra_fuel_kg.empty() ? "null" : fmt::format("{}", mean_of(pairing.extra_fuel_kg)))})));
    return block('{', members, '}');
}

std::string failures_text(const PilotFindings& findings) {
    Members parts;
    for (const auto& [outcome, count] : findings.outcomes) {
        if (outcome == name_of(Outcome::Landed) || outcome == name_of(Outcome::Docked)) continue;
        parts.push_back(fmt::format("{} {}", count, outcome));
        if (outcome != name_of(Outcome::Crashed)) continue;
        Members reasons;
        for (const auto& [reason, times] : findings.reasons) reasons.push_back(fmt::format("{} {}", times, reason));
        parts.back() += " (" + joined(reasons, ", ") + ")";
    }
    return joined(parts, ", ");
}

}  // namespace

std::string percent_text(double share) {
    const double gap_percent = 100.001 * std::min(share, 1 - share);  // 1 - 0.99999 is a shade under 1e-5
    const int decimals =
        gap_percent <= 0 ? 0 : std::clamp(1 - static_cast<int>(std::floor(std::log10(gap_percent))), 1, 8);
    return fmt::format("{:.{}f}%", 100 * share, decimals);
}

std::string landing_rate_text(const Tally& landed) {
    const Interval interval = confidence_interval(landed);
    return fmt::format("landed {} of {}, {} (95% confidence: {} to {})", landed.hits, landed.trials,
                       percent_text(landed.share()), percent_text(interval.low), percent_text(interval.high));
}

std::string campaign_json(const Campaign& campaign, std::span<const PilotFindings> findings) {
    std::size_t flights = 0;
    for (const PilotFindings& pilot : findings) flights += pilot.runs;
    Members members{member("format", kCampaignFormat), member("seed", campaign.dispersions.seed),
                    member("planned_runs", campaign.runs), member("shard", json_string(campaign.shard.text())),
                    member("complete", flights == campaign.flights())};
    for (std::string& part : pilot_members(campaign, findings[0])) members.push_back(std::move(part));
    Members compared;
    for (const PilotFindings& other : findings.subspan(1)) compared.push_back(compared_json(campaign, other));
    members.push_back(member("compared", block('[', compared, ']')));
    return block('{', members, '}') + '\n';
}

std::string campaign_text(const Campaign& campaign, std::span<const PilotFindings> findings) {
    std::string text;
    for (const PilotFindings& pilot : findings) {
        text += fmt::format("{}: {}\n", campaign.pilots[pilot.pilot].name, landing_rate_text(pilot.landed));
        if (const std::vector<double>& fuel_kg = pilot.landings[0]; !fuel_kg.empty()) {
            text += fmt::format("  Fuel used: mean {:.0f} kg, 99th percentile {:.0f} kg\n", mean_of(fuel_kg),
                                percentile(fuel_kg, 99));
        }
        if (pilot.landed.hits < pilot.runs) text += "  Not landed: " + failures_text(pilot) + "\n";
        if (pilot.worst.empty()) continue;
        const RunResult& worst = *pilot.worst.front();
        if (worst.summary.outcome == Outcome::PilotError) text += "  Cause: " + worst.summary.pilot_trouble + "\n";
        text += "  The worst, alone: " + campaign.command_to_fly(worst.run, worst.pilot) + "\n";
    }
    return text;
}

}  // namespace lander
