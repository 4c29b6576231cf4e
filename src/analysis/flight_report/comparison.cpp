#include "analysis/flight_report/comparison.hpp"

#include <algorithm>

#include "analysis/flight_plots/flight_plots.hpp"
#include "analysis/flight_report/flight_tables.hpp"
#include "analysis/logged_axes.hpp"
#include "analysis/pages/cells.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {
namespace {

using Flights = std::span<const ReportedFlight>;

constexpr const char* kPilotRow = "Flown by";
constexpr const char* kGainsRow = "Gains set in flight";

TextTable headed_by_flights(const char* corner, Flights flights) {
    TextTable table{{corner}};
    for (const ReportedFlight& flight : flights) table[0].push_back(flight.label);
    return table;
}

/// All that decided a flight, by name.
Settings inputs_of(const StoredFlight& flight) {
    if (!flight.record) return {};
    const Scenario& scenario = flight.record->scenario;
    Settings inputs{{kPilotRow, pilots_of(flight)}};
    for (const Setting& setting : settings_of(scenario)) {
        if (setting.key != "pilot.name") inputs.push_back(setting);
    }
    std::vector<std::string> changes;
    for (const LoggedEvent& event : gain_events(*flight.record)) changes.push_back(event.detail);
    if (!changes.empty()) inputs.push_back({kGainsRow, (changes.size() > 1 ? "at last, " : "") + changes.back()});
    return inputs;
}

/// A row for each input that is not the same in all the flights that have a record.
TextTable differences_table(Flights flights) {
    std::vector<Settings> inputs;
    std::vector<std::string> keys;
    for (const ReportedFlight& flight : flights) {
        for (const Setting& setting : inputs.emplace_back(inputs_of(flight.plotted.stored()))) {
            if (std::ranges::find(keys, setting.key) == keys.end()) keys.push_back(setting.key);
        }
    }
    TextTable table = headed_by_flights("What differs", flights);
    for (const std::string& key : keys) {
        std::vector<std::string> row{key};
        std::vector<std::string> known;
        for (const Settings& own : inputs) {
            const Setting* setting = find_setting(own, key);
            const SettingValue value = setting != nullptr ? setting->value : SettingValue();
            const std::string* words = std::get_if<std::string>(&value);
            row.push_back(own.empty() ? kUnknownCell : (words != nullptr ? *words : to_text(value)));
            if (!own.empty()) known.push_back(row.back());
        }
        if (std::ranges::count(known, known[0]) < std::ssize(known)) table.push_back(std::move(row));
    }
    return table;
}

/// With what tells each apart, if that is brief.
std::vector<std::string> legend_labels(Flights flights, const TextTable& differences) {
    constexpr std::size_t kLongestAddition = 32;
    std::vector<std::string> labels;
    std::size_t longest = 0;
    for (std::size_t i = 0; i < flights.size(); ++i) {
        std::vector<std::string> parts;
        for (const std::vector<std::string>& row : std::span(differences).subspan(1))
            parts.push_back((row[0] == kPilotRow ? "" : row[0].substr(row[0].find('.') + 1) + " ") + row[i + 1]);
        labels.push_back(joined(parts, ", "));
        longest = std::max(longest, labels.back().size());
    }
    const bool is_brief = longest > 0 && longest <= kLongestAddition;
    for (std::size_t i = 0; i < flights.size(); ++i)
        labels[i] = flights[i].label + (is_brief ? " (" + labels[i] + ")" : "");
    return labels;
}

std::optional<AttitudeStep> first_step_of(const ReportedFlight& flight, std::size_t axis) {
    const std::vector<AttitudeStep> steps = flight.axes[axis].telling_steps();
    return steps.empty() ? std::nullopt : std::optional(steps.front());
}

/// For each axis, the first step and the tracking error, if any flight has them.
TextTable attitude_table(Flights flights) {
    TextTable table = headed_by_flights("Attitude", flights);
    for (std::size_t axis = 0; axis < kLoggedAxes.size(); ++axis) {
        TextTable rows;
        for (const char* figure : {"first step (°)", "rise, 10–90% (s)", "overshoot (%)", "settling, 2% (s)",
                                   "tracking error, root mean square (°)"}) {
            rows.push_back({fmt::format("{}: {}", kLoggedAxes[axis].name, figure)});
        }
        for (const ReportedFlight& flight : flights) {
            for (std::vector<std::string>& row : rows) row.emplace_back(kUnknownCell);
            if (flight.axes[axis].is_guided())
                rows[4].back() = fixed_text(degrees(flight.axes[axis].tracking().rms_rad), 2);
            const std::optional<AttitudeStep> step = first_step_of(flight, axis);
            if (!step) continue;
            rows[0].back() = fixed_text(degrees(step->size_rad), 1);
            rows[1].back() = fixed_text(step->metrics.rise_s, 2, "not reached");
            rows[2].back() = fixed_text(100 * step->metrics.overshoot, 1);
            rows[3].back() = fixed_text(step->metrics.settling_s, 2, "not settled");
        }
        std::ranges::copy_if(rows, std::back_inserter(table), [&](const std::vector<std::string>& row) {
            return std::ranges::count(row, kUnknownCell) < std::ssize(flights);
        });
    }
    return table;
}

/// Every other one is dashed, for printers with no colour.
Pen pen_of_flight(std::size_t index) {
    return {Role::Series, index, 1.6, index % 2 == 1};
}

std::string shared_time_axis(Flights flights) {
    const std::string first = flights[0].plotted.time_axis();
    const auto is_alike = [&](const ReportedFlight& flight) { return flight.plotted.time_axis() == first; };
    return std::ranges::all_of(flights, is_alike) ? first : "time since each log's start (s)";
}

/// Each flight's first step about this axis, from close by.
std::optional<TimePlot> step_plot(Flights flights, std::span<const std::string> labels, std::size_t axis) {
    constexpr double kUnsettledSpan_s = 10;
    constexpr double kShown_settlingTimes = 1.3;
    const LoggedAxis& logged = kLoggedAxes[axis];
    const Quantity angle{"", "", "", {{"", logged.angle}}, degrees(1), 1, Wrap::Angle};
    TimePlot plot{fmt::format("{}-step", logged.name), fmt::format("First step in {}", logged.name), "angle (°)", 0.1};
    for (std::size_t i = 0; i < flights.size(); ++i) {
        const PlottedFlight& flight = flights[i].plotted;
        if (!flight.has({logged.angle})) continue;
        plot.lines.push_back({labels[i], pen_of_flight(i), signal_of(angle, angle.traces[0], flight.columns())});
        const std::optional<AttitudeStep> step = first_step_of(flights[i], axis);
        if (!step) continue;
        const double start_s = step->time_s - flight.base().origin_s;
        const double end_s =
            std::min(start_s + kShown_settlingTimes * step->metrics.settling_s.value_or(kUnsettledSpan_s),
                     flight.base().span_s().high);
        const Interval so_far = plot.span_s.value_or(Interval{start_s, end_s});
        plot.span_s = {std::min(so_far.low, start_s), std::max(so_far.high, end_s)};
    }
    plot.time_axis = shared_time_axis(flights);
    return plot.span_s ? std::optional(plot) : std::nullopt;
}

/// The main line of each of the flights' own plots, laid over each other. That of several like lines would be a tangle.
std::vector<TimePlot> overlaid_plots(Flights flights, std::span<const std::string> labels) {
    Progress progress = Progress::WrappedX;
    for (const ReportedFlight& flight : flights) progress = std::max(progress, progress_for(flight.plotted));
    std::vector<TimePlot> overlaid;
    for (std::size_t i = 0; i < flights.size(); ++i) {
        for (const TimePlot& own : plots_of(flights[i].plotted, progress)) {
            if (std::ranges::count(own.lines, false, [](const TimeLine& line) { return line.pen.dashed; }) > 1 ||
                own.lines.size() > 2) {
                continue;
            }
            auto plot = std::ranges::find(overlaid, own.id, &TimePlot::id);
            if (plot == overlaid.end()) plot = overlaid.insert(plot, {own.id, own.title, own.axis, own.least_span});
            plot->lines.push_back({labels[i], pen_of_flight(i), own.lines[0].signal});
            plot->time_axis = shared_time_axis(flights);
        }
    }
    return overlaid;
}

/// Whether its lines would be told apart by eye.
bool shows_difference(const TimePlot& plot) {
    constexpr int kSamples = 500;
    constexpr double kVisibleShare = 0.01;
    const Interval span_s = span_of(plot);
    Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    double widest = 0;
    for (int sample = 0; sample <= kSamples; ++sample) {
        const auto value_of = [&](const TimeLine& line) {
            return line.signal.value(line.signal.base->row_by(span_s.low + span_s.size() * sample / kSamples));
        };
        for (const TimeLine& line : plot.lines) {
            range = {std::min(range.low, value_of(line)), std::max(range.high, value_of(line))};
            widest = std::max(widest, std::abs(value_of(line) - value_of(plot.lines[0])));
        }
    }
    return widest > kVisibleShare * std::max(range.size(), plot.least_span);
}

class Comparison {
public:
    Comparison(HtmlPage& page, Figures& figures, Flights flights)
        : page_(page),
          figures_(figures),
          flights_(flights),
          differences_(differences_table(flights)),
          labels_(legend_labels(flights, differences_)) {}

    void write(std::span<const StoredFlight> stored) {
        figures_.set_prefix("compare");
        page_.markup("<section>\n");
        page_.element("h2", "Comparison");
        page_.table(differences_);
        const auto has_record = [](const StoredFlight& flight) { return flight.record.has_value(); };
        if (differences_.size() == 1 && std::ranges::all_of(stored, has_record))
            page_.element("p", "They have the same settings and the same pilot.");
        const bool is_about_attitude = std::ranges::any_of(differences_, [](const std::vector<std::string>& row) {
            return row[0].starts_with("attitude.") || row[0] == kGainsRow;
        });
        std::vector<TimePlot> plots = overlaid_plots(flights_, labels_);
        if (is_about_attitude) add_attitude(plots);
        page_.table(results_table(stored, std::span(differences_[0]).subspan(1)));
        for (const ReportedFlight& flight : flights_) {
            const std::string why = fuel_under_plan_text(flight.plotted);
            if (!why.empty()) page_.element("p", flight.label + ": " + why, "about");
        }
        if (!is_about_attitude) page_.table(attitude_table(flights_));
        add_paths();
        const auto alike = std::stable_partition(plots.begin(), plots.end(), shows_difference);
        add_plots({plots.begin(), alike});
        if (alike != plots.end()) page_.element("h3", "Much the same in each");
        add_plots({alike, plots.end()});
        page_.markup("</section>\n");
    }

private:
    void add_plots(std::span<const TimePlot> plots) {
        page_.markup(R"(<div class="charts">)");
        for (const TimePlot& plot : plots) figures_.add(plot, kHalfFigure);
        page_.markup("</div>\n");
    }

    /// Takes the angle's plot out of `others`.
    void add_attitude(std::vector<TimePlot>& others) {
        std::vector<TimePlot> plots;
        for (std::size_t axis = 0; axis < kLoggedAxes.size(); ++axis) {
            if (std::optional<TimePlot> plot = step_plot(flights_, labels_, axis)) plots.push_back(std::move(*plot));
        }
        if (const auto angle = std::ranges::find(others, "angle", &TimePlot::id); angle != others.end()) {
            plots.push_back(std::move(*angle));
            others.erase(angle);
        }
        page_.table(attitude_table(flights_));
        add_plots(plots);
    }

    void add_paths() {
        std::vector<const PlottedFlight*> plotted;
        for (const ReportedFlight& flight : flights_) plotted.push_back(&flight.plotted);
        const glm::dvec2 size = are_paths_wide(plotted) ? kWideFigure : kTallFigure;
        page_.markup(R"(<div class="views">)");
        if (const auto view = path_view(plotted, labels_, plot_size(size, Layout::Full)))
            figures_.add(*view, "path", size);
        if (const auto view = approach_view(plotted, labels_, plot_size(size, Layout::Full)))
            figures_.add(*view, "approach", size);
        page_.markup("</div>\n");
    }

    HtmlPage& page_;
    Figures& figures_;
    Flights flights_;
    TextTable differences_;
    std::vector<std::string> labels_;
};

}  // namespace

void add_comparison(HtmlPage& page, Figures& figures, Flights flights, std::span<const StoredFlight> stored) {
    Comparison(page, figures, flights).write(stored);
}

}  // namespace lander
