#include "analysis/campaigns/sweep_section.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "analysis/campaigns/campaign_charts.hpp"
#include "analysis/campaigns/sweep.hpp"
#include "analysis/pages/cells.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostSweepRows = 100;
constexpr std::size_t kMostHeatCells = 10'000;
constexpr std::size_t kMostHeatColumnsWithFigures = 12;

/// Puts means in order of merit. It goes by their places, so that one far-off mean does not make the rest look alike.
class Merits {
public:
    Merits(const SweepMeasure& measure, const SweepCells& cells) : is_more_better_(measure.is_more_better) {
        for (const auto& [values, runs] : cells) {
            if (const std::optional<double> mean = measure.mean_in(runs)) sorted_.push_back(as_shown(*mean));
        }
        std::ranges::sort(sorted_);
        sorted_.erase(std::unique(sorted_.begin(), sorted_.end()), sorted_.end());
    }

    const std::vector<double>& sorted() const { return sorted_; }

    /// From 0 for the worst to 1 for the best. None if they are all the same.
    std::optional<double> of(const std::optional<double>& mean) const {
        if (!mean || sorted_.size() < 2) return std::nullopt;
        const auto place = static_cast<double>(std::ranges::lower_bound(sorted_, as_shown(*mean)) - sorted_.begin());
        const double share = place / static_cast<double>(sorted_.size() - 1);
        return is_more_better_ ? share : 1 - share;
    }

private:
    static double as_shown(double mean) { return parse_number(figure_text(mean)).value_or(mean); }

    bool is_more_better_;
    std::vector<double> sorted_;
};

std::string mean_text(const std::optional<double>& mean) {
    return mean ? figure_text(*mean) : kUnknownCell;
}

/// A sweep that doubles and doubles is spread evenly by its logarithm.
bool is_geometric(const Spread& key) {
    constexpr double kLeastRatio = 30;
    std::vector<double> values = key.values;
    std::ranges::sort(values);
    return values.front() > 0 && values.back() >= kLeastRatio * values.front() &&
           percentile(values, 50) < (values.front() + values.back()) / 4;
}

class SweepSection {
public:
    SweepSection(HtmlPage& page, const Campaign& campaign, std::span<const PilotFindings> findings)
        : page_(page),
          campaign_(campaign),
          findings_(findings),
          keys_(swept_keys(campaign.dispersions)),
          measures_(sweep_measures(findings)) {
        std::erase_if(measures_, [&](const SweepMeasure& measure) { return !is_worth_showing(measure); });
        const auto is_attitude_key = [](const Spread* key) { return key->key.starts_with("attitude."); };
        if (std::ranges::all_of(keys_, is_attitude_key))
            std::stable_partition(measures_.begin(), measures_.end(), std::mem_fn(&SweepMeasure::is_of_attitude));
    }

    void write() {
        page_.markup("<section>\n");
        const bool has_maps = keys_.size() > 1 && keys_[0]->values.size() * keys_[1]->values.size() <= kMostHeatCells;
        if (has_maps) add_heat_maps();
        if (!has_maps || keys_.size() > 2) {
            for (const Spread* key : keys_) add_plots(*key);
        }
        page_.element(
            "p",
            "Each figure is the mean of its runs, and the best is in bold. A run that did not land scores 0. "
            "Rise, overshoot and settling are of a flight's first step about each axis, and are left out where "
            "most runs never got that far. The tracking error is the root mean square over the whole flight.",
            "about");
        if (campaign_.dispersions.new_terrain || campaign_.dispersions.spreads.size() > keys_.size()) {
            page_.element("p",
                          "Each run also has random draws of its own. With few runs behind a figure, the best may be "
                          "so by chance.",
                          "note");
        }
        page_.markup("</section>\n");
    }

private:
    /// Roll and pitch share their gains, and yaw has its own, so a sweep of gains moves only some of the steps.
    bool is_worth_showing(const SweepMeasure& measure) const {
        const auto is_of_other_axes = [&](const Spread* key) {
            return key->key.starts_with("attitude.k") && key->key.ends_with("_yaw") != (measure.axis == "yaw");
        };
        if (measure.axis.empty()) return true;
        return !std::ranges::all_of(keys_, is_of_other_axes) &&
               std::ranges::any_of(findings_, [&](const PilotFindings& pilot) {
                   return std::ranges::any_of(pilot.results,
                                              [&](const RunResult* run) { return measure.of(*run).has_value(); });
               });
    }

    std::string label_of(const PilotFindings& pilot, std::string_view axis) const {
        const std::string name = findings_.size() > 1 ? campaign_.pilots[pilot.pilot].name : "";
        return std::string(trimmed(fmt::format("{} {}", name, axis)));
    }

    void add_plots(const Spread& key) {
        page_.element("h2", "Sweep of " + key.key);
        std::vector<Chart> charts;
        for (const SweepMeasure& measure : measures_) {
            const std::string title = measure.label.substr(0, measure.label.find(" ("));
            if (charts.empty() || charts.back().title != title) {
                charts.push_back({title, key.key, measure.label});
                charts.back().is_x_logarithm = is_geometric(key);
                charts.back().least_y_span = 0.01;
            }
            for (const PilotFindings& pilot : findings_) add_line(charts.back(), measure, pilot, key);
        }
        add_charts(page_, charts);
        for (const PilotFindings& pilot : findings_) add_table(pilot, key);
    }

    void add_line(Chart& chart, const SweepMeasure& measure, const PilotFindings& pilot, const Spread& key) const {
        const auto axis =
            static_cast<std::size_t>(std::ranges::find(kAttitudeAxes, measure.axis) - kAttitudeAxes.begin()) %
            kAttitudeAxes.size();
        const Pen pen{Role::Series, findings_.size() > 1 ? pilot.pilot : axis, 1.6, axis > 0};
        Series line{label_of(pilot, measure.axis), pen, {{}}};
        Series intervals{"", {Role::Series, pen.shade, 1, false, 0.6}, {}};
        Interval across{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
        for (const auto& [values, runs] : sweep_cells(campaign_, pilot, {&key})) {
            const double x = chart.is_x_logarithm ? std::log10(values[0]) : values[0];
            across = {std::min(across.low, x), std::max(across.high, x)};
            const std::optional<double> mean = measure.mean_in(runs);
            if (mean) line.pieces.back().emplace_back(x, *mean);
            if (!mean) line.pieces.emplace_back();
            if (!measure.is_rate() || runs.size() < 2) continue;
            const auto landed = static_cast<std::size_t>(std::ranges::count_if(runs, &RunResult::landed));
            const Interval interval = confidence_interval({landed, runs.size()});
            intervals.pieces.push_back({{x, 100 * interval.low}, {x, 100 * interval.high}});
        }
        if (std::ranges::all_of(line.pieces, &Line::empty)) return;
        const double margin = across.size() > 0 ? across.size() / 25 : std::max(std::abs(across.low), 1.0) / 2;
        chart.x_range = {across.low - margin, across.high + margin};
        if (measure.is_rate()) chart.y_range = {-5, 105};
        if (!intervals.pieces.empty()) chart.y_label = "Landed (%), with 95% interval";
        chart.series.insert(chart.series.end(), {intervals, line, {"", pen, line.pieces, Mark::Dots}});
    }

    void add_table(const PilotFindings& pilot, const Spread& key) {
        const SweepCells cells = sweep_cells(campaign_, pilot, {&key});
        if (findings_.size() > 1) page_.element("h3", label_of(pilot, ""));
        TextTable table{{key.key, "Runs"}};
        for (const auto& [values, runs] : cells) table.push_back({to_text(values[0]), std::to_string(runs.size())});
        std::set<std::pair<std::size_t, std::size_t>> best;
        for (const SweepMeasure& measure : measures_) {
            const Merits merits(measure, cells);
            std::size_t row = 0;
            for (const auto& [values, runs] : cells) {
                const std::optional<double> mean = measure.mean_in(runs);
                table[++row].push_back(mean_text(mean));
                if (merits.of(mean) == 1) best.emplace(row, table[0].size());
            }
            table[0].push_back(measure.whole_label());
        }
        cut_short(table, kMostSweepRows);
        page_.styled_table(table, "sweep", [&](std::size_t row, std::size_t column) {
            return HtmlPage::CellLook{best.contains({row, column}) ? R"( class="best")" : ""};
        });
    }

    void add_heat_maps() {
        page_.element("h2", fmt::format("Sweep of {} and {}", keys_[0]->key, keys_[1]->key));
        const double runs = static_cast<double>(findings_[0].runs) /
                            static_cast<double>(keys_[0]->values.size() * keys_[1]->values.size());
        page_.element(
            "p",
            fmt::format("Each row has one {}, and each column one {}. Darker is better. Runs in a cell: {:.4g}{}.",
                        keys_[0]->key, keys_[1]->key, runs,
                        keys_.size() > 2 ? ", with the other swept keys at all their values" : ""),
            "about");
        for (const PilotFindings& pilot : findings_) {
            const SweepCells cells = sweep_cells(campaign_, pilot, {keys_[0], keys_[1]});
            if (findings_.size() > 1) page_.element("h3", label_of(pilot, ""));
            page_.markup(R"(<div class="tables">)");
            for (const SweepMeasure& measure : measures_) add_heat_map(measure, cells);
            page_.markup("</div>\n");
        }
    }

    void add_heat_map(const SweepMeasure& measure, const SweepCells& cells) {
        const std::set rows(keys_[0]->values.begin(), keys_[0]->values.end());
        const std::set columns(keys_[1]->values.begin(), keys_[1]->values.end());
        const Merits merits(measure, cells);
        if (merits.sorted().empty()) return;
        const bool has_figures = columns.size() <= kMostHeatColumnsWithFigures;
        TextTable table{{""}};
        std::vector<std::vector<std::string>> attributes{std::vector<std::string>(columns.size() + 1)};
        for (const double value : columns) table[0].push_back(to_text(value));
        for (const double row : rows) {
            table.push_back({to_text(row)});
            attributes.push_back({""});
            for (const double column : columns) {
                const auto cell = cells.find({row, column});
                const std::optional<double> mean = cell != cells.end() ? measure.mean_in(cell->second) : std::nullopt;
                const std::optional<double> merit = merits.of(mean);
                table.back().push_back(has_figures ? mean_text(mean) : "");
                attributes.back().push_back(
                    fmt::format(R"( title="{}"{}{})", mean_text(mean), merit == 1 ? R"( class="best")" : "",
                                merit ? fmt::format(R"( style="--merit: {:.2f}")", *merit) : ""));
            }
        }
        page_.markup(R"(<div class="heat">)");
        page_.element("p", fmt::format("{}: {} to {}", measure.whole_label(), figure_text(merits.sorted().front()),
                                       figure_text(merits.sorted().back())));
        page_.styled_table(table, has_figures ? "" : "fine", [&](std::size_t row, std::size_t column) {
            return HtmlPage::CellLook{attributes[row][column]};
        });
        page_.markup("</div>");
    }

    HtmlPage& page_;
    const Campaign& campaign_;
    std::span<const PilotFindings> findings_;
    SweptKeys keys_;
    std::vector<SweepMeasure> measures_;
};

}  // namespace

void add_sweep(HtmlPage& page, const Campaign& campaign, std::span<const PilotFindings> findings) {
    SweepSection(page, campaign, findings).write();
}

}  // namespace lander
