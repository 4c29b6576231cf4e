#include "lander/analysis/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "analysis/reports/report_folder.hpp"
#include "lander/analysis/flight_charts.hpp"
#include "lander/analysis/html_page.hpp"
#include "lander/analysis/svg.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr const char* kFlightReportTitle = "Flight report";
constexpr glm::dvec2 kChartSize(540, 290);
constexpr glm::dvec2 kPathSize(1090, 480);
constexpr int kBuckets = 460;  // about one to each pixel of a chart's plot

/// Safe in a file name and a link, whatever the log was called.
std::string file_word(const Path& path) {
    constexpr std::size_t kLongestWord = 60;
    std::string word = path.stem().string().substr(0, kLongestWord);
    std::replace_if(
        word.begin(), word.end(),
        [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '-'; }, '_');
    return word;
}

std::string about_text(const StoredFlight& flight) {
    std::string rows = fmt::format("{} rows", flight.telemetry.rows.size());
    if (!flight.record) return rows;
    const FlightRecord& record = *flight.record;
    const std::string coasts = record.coast_row_period_s
                                   ? fmt::format(", and one every {:g} s in long coasts", *record.coast_row_period_s)
                                   : "";
    return fmt::format("Started {} · terrain {} · vehicle {} · {} at {:g} Hz{}", record.started_utc,
                       record.scenario.world.terrain, record.scenario.vehicle.base, rows, record.log_hz, coasts);
}

class Report {
public:
    Report(std::span<const StoredFlight> flights, Path folder)
        : flights_(flights), folder_(std::move(folder), kFlightReportTitle) {
        for (const StoredFlight& flight : flights) {
            rows_.emplace_back(flight.telemetry);
            labels_.push_back((flights.size() > 1 ? fmt::format("{}. ", labels_.size() + 1) : "") +
                              flight.path.filename().string());
        }
    }

    Path write() {
        if (flights_.size() > 1) add_comparison();
        for (std::size_t i = 0; i < flights_.size(); ++i) add_flight(i);
        return folder_.write(page_.finished(), plots_);
    }

private:
    void add_chart(const Chart& chart, const std::string& prefix, std::string_view id) {
        if (chart.series.empty()) return;
        const bool wide = id == "path";
        const std::string svg = to_svg(chart, wide ? kPathSize : kChartSize);
        const std::string name = fmt::format("{}-{}.svg", prefix, id);
        page_.markup(figure_markup(name, svg, wide));
        plots_[name] = svg;
    }

    void add_comparison() {
        page_.markup("<section>\n");
        page_.element("h2", "Comparison");
        page_.table(results_table(flights_, labels_));
        page_.markup(R"(<div class="charts">)");
        add_chart(path_chart(flights_, labels_, plot_size(kPathSize, Layout::Full)), "compare", "path");
        for (const Quantity& quantity : quantities()) {
            if (quantity.traces.size() > 1) continue;
            Chart chart = time_chart({}, quantity, {}, kBuckets);
            for (std::size_t i = 0; i < flights_.size(); ++i) {
                const Telemetry& telemetry = flights_[i].telemetry;
                if (!telemetry.has(quantity.traces[0].field)) continue;
                // Every other one is dashed, for printers with no colour.
                chart.series.push_back({labels_[i],
                                        {Role::Series, i, 1.6, i % 2 == 1},
                                        trace_lines(rows_[i].rows(), quantity, quantity.traces[0], kBuckets)});
            }
            add_chart(chart, "compare", quantity.id);
        }
        page_.markup("</div></section>\n");
    }

    void add_heading(const StoredFlight& flight, const std::string& label) {
        page_.element("h2", label);
        page_.element("p", verdict_text(flight), "verdict");
        if (flight.record && flight.record->summary && !flight.record->summary->pilot_trouble.empty()) {
            const Summary& summary = *flight.record->summary;
            page_.element("p",
                          (summary.outcome == Outcome::PilotError ? "Cause: " : "Autopilot: ") + summary.pilot_trouble);
        }
        page_.element("p", about_text(flight), "about");
        for (const std::string& note : flight.notes) page_.element("p", note, "note");
        std::vector<std::string> missing;
        for (const TelemetryField field : flight.telemetry.missing) missing.emplace_back(name_of(field));
        if (!missing.empty()) {
            page_.element("p", "The log has no " + joined(missing, ", ") + "; what needs them is left out.", "note");
        }
    }

    void add_flight(std::size_t index) {
        const StoredFlight& flight = flights_[index];
        const Telemetry& telemetry = flight.telemetry;
        page_.markup("<section>\n");
        add_heading(flight, labels_[index]);
        page_.markup(R"(<div class="tables">)");
        page_.table(results_table(flights_.subspan(index, 1), std::array{std::string()}));
        if (flight.record) {
            page_.table(score_table(*flight.record));
            page_.table(settings_table(*flight.record));
        }
        page_.table(steps_table(telemetry));
        page_.markup(R"(</div><div class="charts">)");
        const std::string prefix = fmt::format("{}-{}", index + 1, file_word(flight.path));
        add_chart(path_chart(flights_.subspan(index, 1), std::array{std::string("centre")},
                             plot_size(kPathSize, Layout::Full)),
                  prefix, "path");
        for (const Quantity& quantity : quantities(telemetry.column_set)) {
            add_chart(time_chart(rows_[index].rows(), quantity, telemetry.missing, kBuckets), prefix, quantity.id);
        }
        page_.markup("</div></section>\n");
    }

    std::span<const StoredFlight> flights_;
    ReportFolder folder_;
    std::vector<ExactRows> rows_;
    std::vector<std::string> labels_;
    HtmlPage page_{kFlightReportTitle};
    Plots plots_;
};

}  // namespace

Path write_report(std::span<const StoredFlight> flights, const Path& folder) {
    return Report(flights, folder).write();
}

}  // namespace lander
