// A campaign's findings as a web page.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "analysis/campaigns/campaign_charts.hpp"
#include "analysis/campaigns/campaign_words.hpp"
#include "analysis/campaigns/sweep_section.hpp"
#include "analysis/pages/cells.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/analysis/html_page.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kChartsInRow = 3;
constexpr std::size_t kMostCounted = 8;  // rows of a table of counts; the rest are summed as "others"

TextTable percentiles_table(const std::string& heading, const Samples& samples) {
    TextTable table{{heading, "Mean"}};
    for (const double percent : kPercents) table[0].push_back(fmt::format("{:g}%", percent));
    table[0][2] = "Least";
    table[0].back() = "Most";
    for (std::size_t i = 0; i < kMeasures.size(); ++i) {
        if (samples[i].empty()) continue;
        table.push_back({std::string(kMeasures[i].label), figure_text(mean_of(samples[i]))});
        for (const double percent : kPercents) table.back().push_back(figure_text(percentile(samples[i], percent)));
    }
    return table;
}

/// The commonest first.
TextTable counts_table(const std::string& heading, const Counts& counts, std::size_t runs) {
    std::vector<std::pair<std::string, std::size_t>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), &std::pair<std::string, std::size_t>::second);
    for (; sorted.size() > kMostCounted + 1; sorted.pop_back()) {
        sorted[kMostCounted] = {"others", sorted[kMostCounted].second + sorted.back().second};
    }
    TextTable table{{heading, "Runs", "Share"}};
    for (const auto& [name, count] : sorted) {
        table.push_back({name, std::to_string(count), percent_text(Tally{count, runs}.share())});
    }
    return table;
}

/// A built-in pilot's causes have codes. Any others are of one kind if they differ only in their numbers.
std::string kind_of_cause(const RunResult& result) {
    const std::string_view code = result.trouble_code();
    if (result.is_valid && result.summary.outcome != Outcome::PilotError && code != "other") return std::string(code);
    std::string words = std::string(result.is_valid ? code : result.outcome_name()) + ": ";
    for (const char letter : result.summary.pilot_trouble) {
        const bool follows_number = words.back() == '#';
        if (follows_number && letter == '.') continue;
        if (std::isdigit(static_cast<unsigned char>(letter)) == 0) {
            words += letter;
        } else if (!follows_number) {
            if (words.back() == '-') words.pop_back();
            words += '#';
        }
    }
    return words;
}

/// The commonest first, each in the words of its first run.
TextTable causes_table(const PilotFindings& pilot) {
    constexpr std::size_t kMostCauses = 20;
    using Cause = std::pair<const RunResult*, std::size_t>;
    std::map<std::string, std::size_t> places;
    std::vector<Cause> causes;
    for (const RunResult* result : pilot.results) {
        if (result->summary.pilot_trouble.empty()) continue;
        const auto [place, is_new] = places.emplace(kind_of_cause(*result), causes.size());
        if (is_new) causes.emplace_back(result, 0);
        ++causes[place->second].second;
    }
    std::ranges::stable_sort(causes, std::greater(), &Cause::second);
    TextTable table{{"Stated cause", "Runs", "Share", "For example"}};
    for (const auto& [first, count] : causes) {
        table.push_back({std::string(first->is_valid ? first->trouble_code() : first->outcome_name()),
                         std::to_string(count), percent_text(Tally{count, pilot.runs}.share()),
                         fmt::format("Run {}: {}", first->run, first->summary.pilot_trouble)});
    }
    cut_short(table, kMostCauses);
    return table;
}

TextTable inputs_table(const std::vector<InputEffect>& inputs) {
    TextTable table{{"Input", "From", "To", "Lowest fifth", "Second", "Middle", "Fourth", "Highest fifth", "p", ""}};
    for (const InputEffect& input : inputs) {
        std::vector<std::string> row{input.key, figure_text(input.edges.front()), figure_text(input.edges.back())};
        for (const Tally& fifth : input.failures) row.push_back(percent_text(fifth.share()));
        row.push_back(input.chance < 1e-9 ? "< 1e-9" : fmt::format("{:.2g}", input.chance));
        row.emplace_back(input.stands_out ? "stands out" : "");
        table.push_back(std::move(row));
    }
    return table;
}

std::string spread_text(const Spread& spread) {
    const auto [first, second] = spread.figures;
    switch (spread.distribution) {
        case Distribution::Uniform: return fmt::format("uniform from {:g} to {:g}", first, second);
        case Distribution::LogUniform: return fmt::format("log-uniform from {:g} to {:g}", first, second);
        case Distribution::Normal: return fmt::format("normal, mean {:g}, sigma {:g}", first, second);
        case Distribution::Values: return "each of " + to_text(spread.values) + " in turn";
    }
    return {};
}

class CampaignPage {
public:
    CampaignPage(const Campaign& campaign, std::span<const PilotFindings> findings)
        : campaign_(campaign), findings_(findings) {}

    std::string write() {
        add_heading();
        if (campaign_.dispersions.has_sweep()) add_sweep(page_, campaign_, findings_);
        if (findings_.size() > 1) add_comparison();
        for (const PilotFindings& pilot : findings_) add_pilot(pilot);
        add_dispersions();
        return page_.finished();
    }

private:
    const std::string& name_of(const PilotFindings& findings) const { return campaign_.pilots[findings.pilot].name; }

    /// Of the first few of kMeasures.
    void add_histograms(const std::string& title, std::span<const PilotFindings> pilots, Samples PilotFindings::*kind) {
        std::vector<Chart> charts;
        for (std::size_t i = 0; i < kChartsInRow; ++i) {
            std::vector<NamedSample> samples;
            for (const PilotFindings& pilot : pilots) {
                samples.push_back({pilots.size() > 1 ? name_of(pilot) : "", pilot.pilot, (pilot.*kind)[i]});
            }
            charts.push_back(histogram_chart(lower_case(title), kMeasures[i], samples));
        }
        add_charts(page_, charts);
    }

    void add_heading() {
        page_.element("p", about_campaign(campaign_), "about");
        if (campaign_.scenario.target.y_m) {
            page_.element("p", "A docking counts as a landing, and its touchdown speed is that relative to the target.",
                          "note");
        }
        if (campaign_.shard.count > 1) {
            page_.element(
                "p", fmt::format("This is only shard {}. Join the shards with lander merge.", campaign_.shard.text()),
                "note");
        }
        std::size_t flights = 0;
        for (const PilotFindings& pilot : findings_) flights += pilot.runs;
        if (flights < campaign_.flights()) {
            page_.element("p", fmt::format("Stopped after {} of {} flights.", flights, campaign_.flights()), "note");
        }
    }

    void add_comparison() {
        const std::string& first = name_of(findings_[0]);
        TextTable table{{"Pilot", "Landed", "95% confidence", "Mean fuel, kg", "Landed where " + first + " failed",
                         "Failed where it landed", "Extra fuel where both landed, kg"}};
        for (const PilotFindings& pilot : findings_) {
            const Interval interval = confidence_interval(pilot.landed);
            const Pairing& pairing = pilot.pairing;
            const std::vector<double>& fuel_kg = pilot.landings[0];  // the first of kMeasures
            const std::vector<double>& extra_kg = pairing.extra_fuel_kg;
            std::string extra_text = extra_kg.empty() ? "" : fmt::format("{:+.1f}", mean_of(extra_kg));
            if (extra_kg.size() > 1) extra_text += fmt::format(" ± {:.1f}", margin_of_mean(extra_kg));
            const auto paired = [&](std::size_t count) { return pilot.pilot == 0 ? "" : std::to_string(count); };
            table.push_back({name_of(pilot), percent_text(pilot.landed.share()),
                             percent_text(interval.low) + " to " + percent_text(interval.high),
                             fuel_kg.empty() ? "" : figure_text(mean_of(fuel_kg)), paired(pairing.only_this_landed),
                             paired(pairing.only_first_landed), extra_text});
        }
        page_.markup("<section>\n");
        page_.element("h2", "Comparison, on identical starts");
        page_.table(table, "pilots");
        add_histograms("Landings", findings_, &PilotFindings::landings);
        page_.markup("</section>\n");
    }

    void add_pilot(const PilotFindings& pilot) {
        page_.markup("<section>\n");
        page_.element("h2", name_of(pilot));
        page_.element("p", "It " + success_rate_text(campaign_, pilot.landed), "verdict");
        if (const std::string& command = campaign_.pilots[pilot.pilot].command; !command.empty()) {
            page_.element("p", command, "about");
        }
        if (const std::size_t invalid = pilot.runs - pilot.landed.trials; invalid > 0) {
            page_.element(
                "p",
                fmt::format("{} runs drew a scenario that is not valid. They were not flown, and are not in the rate.",
                            invalid),
                "note");
        }
        page_.markup(R"(<div class="tables">)");
        page_.table(counts_table("Outcome", pilot.outcomes, pilot.runs));
        page_.table(counts_table("Reason for a crash", pilot.reasons, pilot.runs));
        page_.markup("</div>\n");
        page_.table(causes_table(pilot), "causes");
        add_scatter(pilot);
        for (const auto& [title, kind] :
             {std::pair{"Landings", &PilotFindings::landings}, {"Crashes", &PilotFindings::crashes}}) {
            page_.table(percentiles_table(title, pilot.*kind));
            add_histograms(title, {&pilot, 1}, kind);
        }
        if (!pilot.inputs.empty()) add_inputs(pilot.inputs);
        if (!pilot.worst.empty()) add_worst(pilot.worst);
        page_.markup("</section>\n");
    }

    void add_scatter(const PilotFindings& pilot) {
        const Chart bundle = bundle_chart(campaign_, pilot);
        const std::vector<Chart> scatters = touchdown_charts(campaign_, pilot);
        if (bundle.series.empty() && scatters.empty()) return;
        add_charts(page_, {bundle}, Across::One);
        add_charts(page_, scatters, Across::Two);
        page_.element(
            "p",
            fmt::format("The paths are those of the first {0} landings and the first {0} failures. The points "
                        "are of the first {1} of each, and of the worst runs. One that is off the scale is on "
                        "its edge.",
                        kMostKeptPaths, kMostScattered),
            "about");
    }

    void add_inputs(const std::vector<InputEffect>& inputs) {
        page_.element("h3", "Which inputs go with failure");
        page_.element(
            "p",
            "The share of runs that failed, among those with each fifth of an input's values. p is the chance of "
            "shares so uneven if the input did not matter; it is rough with fewer than 25 failures.",
            "about");
        std::vector<Chart> charts;
        for (const InputEffect& input : inputs) {
            if (input.stands_out && charts.size() < kChartsInRow) charts.push_back(effect_chart(input));
        }
        if (charts.empty()) page_.element("p", "No input stands out.");
        add_charts(page_, charts);
        page_.table(inputs_table(inputs));
    }

    void add_worst(const std::vector<const RunResult*>& worst) {
        page_.element("h3", "The worst runs");
        page_.element(
            "p",
            "The worst failure of each kind, then other failures, then the landings nearest to a limit. Each command "
            "flies its run again, from where the campaign was started; leave out the word run to watch it in the "
            "window.",
            "about");
        TextTable table{{"Run", "Ending", "Command"}};
        for (const RunResult* result : worst) {
            const std::string ending = describe(result->summary, campaign_.scenario.limits);
            std::vector<std::string> sentences;
            for (const std::string_view line : split(trimmed(ending), '\n')) sentences.emplace_back(line);
            table.push_back({std::to_string(result->run), joined(sentences, " "),
                             campaign_.command_to_fly(result->run, result->pilot)});
        }
        page_.table(table, "runs");
    }

    void add_dispersions() {
        TextTable table{{"Key", "Spread"}};
        for (const Spread& spread : campaign_.dispersions.spreads) table.push_back({spread.key, spread_text(spread)});
        page_.element("h2", "Dispersions");
        if (table.size() == 1) page_.element("p", "No key has a spread.");
        page_.table(table);
    }

    const Campaign& campaign_;
    std::span<const PilotFindings> findings_;
    HtmlPage page_{"Campaign report"};
};

}  // namespace

std::string campaign_page(const Campaign& campaign, std::span<const PilotFindings> findings) {
    return CampaignPage(campaign, findings).write();
}

std::string write_campaign_report(const Campaign& campaign, std::span<const PilotFindings> findings,
                                  const Path& folder) {
    std::string json = campaign_json(campaign, findings);
    write_file_atomically(folder / "summary.json", json);
    write_file_atomically(folder / "index.html", campaign_page(campaign, findings));
    return json;
}

}  // namespace lander
