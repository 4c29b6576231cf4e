#include "analysis/campaigns/ranking.hpp"

#include <algorithm>
#include <tuple>

#include "analysis/campaigns/campaign_words.hpp"
#include "analysis/pages/cells.hpp"
#include "io/base/csv_text.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/analysis/html_page.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

std::string error_text(const Summary& summary, const Limits& limits) {
    if (summary.outcome == Outcome::PilotError) return summary.pilot_trouble;
    const std::vector<std::string> reasons = reason_phrases(summary, limits);
    return headline(summary) + (reasons.empty() ? "" : ": " + joined(reasons, "; "));
}

/// Less is better.
auto merit_order(const Standing& standing) {
    return std::tuple(standing.report.empty(), -standing.landed.share(), -standing.mean_score,
                      standing.mean_fuel_kg.value_or(0));
}

std::string rank_text(const Standing& standing) {
    return standing.rank ? std::to_string(*standing.rank) : "";
}

std::string whole_error_text(const Standing& standing) {
    std::string text = standing.error_run ? fmt::format("Run {}: {}", *standing.error_run, standing.first_error)
                                          : standing.first_error;
    if (standing.flown < standing.landed.trials)
        text += fmt::format(". Too slow, so given up after {} flights.", standing.flown);
    return text;
}

}  // namespace

void take_results(Standing& standing, const Campaign& campaign, const PilotFindings& findings) {
    standing.flown = findings.landed.trials;
    standing.landed = {findings.landed.hits,
                       standing.flown + static_cast<std::size_t>(campaign.runs_in_shard()) - findings.runs};
    double score = 0;
    const RunResult* failure = nullptr;
    for (const RunResult* result : findings.results) {
        score += static_cast<double>(result->summary.score);
        if (!result->is_valid || result->landed()) continue;
        const auto has_broken = [](const RunResult* run) { return run->summary.outcome == Outcome::PilotError; };
        if (failure == nullptr || (has_broken(result) && !has_broken(failure))) failure = result;
    }
    standing.mean_score = score / static_cast<double>(std::max<std::size_t>(standing.landed.trials, 1));
    if (const std::vector<double>& fuel_kg = findings.landings[0]; !fuel_kg.empty())
        standing.mean_fuel_kg = mean_of(fuel_kg);
    if (failure == nullptr) return;
    standing.error_run = failure->run;
    standing.first_error = error_text(failure->summary, campaign.scenario.limits);
    standing.error_command = campaign.command_to_fly(failure->run, failure->pilot);
}

void put_in_rank_order(std::vector<Standing>& standings) {
    std::ranges::stable_sort(standings, {}, merit_order);
    std::size_t ranked = 0;
    const Standing* before = nullptr;
    for (Standing& standing : standings) {
        if (standing.is_built_in || standing.report.empty()) continue;
        ++ranked;
        standing.rank = before != nullptr && merit_order(*before) == merit_order(standing) ? before->rank : ranked;
        before = &standing;
    }
}

std::string ranking_page(const Campaign& campaign, std::span<const Standing> standings) {
    HtmlPage page(kRankingTitle);
    page.element("p", about_campaign(campaign), "about");
    page.element(
        "p",
        "Every pilot flew the same starts. They are ranked by landing rate, then by score, then by fuel. The score "
        "is the mean of all runs, and the fuel that of the landings. Each name leads to that pilot's own report.",
        "about");
    TextTable table{{"Rank", "Pilot", "Landed", "Rate", "95% confidence", "Score", "Fuel (kg)", "First error"}};
    for (const Standing& standing : standings) {
        const Tally& landed = standing.landed;
        const Interval interval = confidence_interval(landed);
        table.push_back({rank_text(standing), standing.name + (standing.is_built_in ? " (built in)" : ""),
                         fmt::format("{} of {}", landed.hits, landed.trials), percent_text(landed.share()),
                         fmt::format("{:.0f}% to {:.0f}%", 100 * interval.low, 100 * interval.high),
                         fixed_text(standing.mean_score, 0), fixed_text(standing.mean_fuel_kg, 0),
                         whole_error_text(standing)});
        if (standing.report.empty()) std::fill(table.back().begin() + 2, table.back().end() - 1, "");
    }
    page.styled_table(table, "ranking", [&](std::size_t row, std::size_t column) -> HtmlPage::CellLook {
        if (row == 0) return {};
        const Standing& standing = standings[row - 1];
        if (column == 3)
            return {fmt::format(R"( class="bar" style="--share: {:.0f}%")", 100 * standing.landed.share())};
        return {"", column == 1 ? standing.report : Path()};
    });
    return page.finished();
}

std::string ranking_csv(std::span<const Standing> standings) {
    std::string text = kRankingHeader;
    for (const Standing& standing : standings) {
        const Tally& landed = standing.landed;
        const std::string figures =
            standing.report.empty()
                ? ",0,,,,"
                : fmt::format("{},{},{},{:.6g},{:.1f},{}", landed.trials, standing.flown, landed.hits, landed.share(),
                              standing.mean_score, fixed_text(standing.mean_fuel_kg, 1, ""));
        text += fmt::format("{},{},{},{},{},{}\n", rank_text(standing), text_cell(standing.name), figures,
                            standing.error_run ? std::to_string(*standing.error_run) : "",
                            text_cell(standing.first_error), text_cell(standing.error_command));
    }
    return text;
}

std::string ranking_text(std::span<const Standing> standings) {
    constexpr std::size_t kLongestName = 24;
    constexpr std::size_t kLongestError = 70;
    std::size_t width = std::string_view("Pilot").size();
    for (const Standing& standing : standings) width = std::clamp(standing.name.size(), width, kLongestName);
    std::string text;
    const auto add = [&](const std::array<std::string, 6>& cells) {
        const std::string line = fmt::format("{:>4}  {:<{}}  {:>7}  {:>7}  {:>8}  {}", cells[0], cells[1], width,
                                             cells[2], cells[3], cells[4], cells[5]);
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    };
    add({"Rank", "Pilot", "Landed", "Score", "Fuel, kg", "First error"});
    for (const Standing& standing : standings) {
        const bool has_flown = !standing.report.empty();
        const std::string& error = standing.first_error;
        add({rank_text(standing), standing.name, has_flown ? percent_text(standing.landed.share()) : "",
             has_flown ? fixed_text(standing.mean_score, 0) : "", fixed_text(standing.mean_fuel_kg, 0, ""),
             error.size() > kLongestError ? printable(error.substr(0, kLongestError)) + "..." : error});
    }
    return text;
}

}  // namespace lander
