#include "lander/analysis/report.hpp"

#include <fmt/core.h>

#include <deque>

#include "analysis/flight_plots/flight_plots.hpp"
#include "analysis/flight_plots/lab_plots.hpp"
#include "analysis/flight_report/apollo_table.hpp"
#include "analysis/flight_report/comparison.hpp"
#include "analysis/flight_report/flight_tables.hpp"
#include "analysis/logged_axes.hpp"

namespace lander {
namespace {

constexpr const char* kFlightReportTitle = "Flight report";

class FlightSection {
public:
    FlightSection(HtmlPage& page, Figures& figures, const ReportedFlight& flight)
        : page_(page), figures_(figures), reported_(flight), flight_(flight.plotted), stored_(flight_.stored()) {}

    void write() {
        page_.markup("<section>\n");
        add_heading();
        add_tables();
        add_path();
        add_ending();
        add_phase_plane();
        page_.element("h3", "Against time");
        add_plots(plots_of(flight_, progress_for(flight_)), "charts", kHalfFigure);
        page_.markup("</section>\n");
    }

private:
    void add_heading() {
        page_.element("h2", reported_.label);
        page_.element("p", verdict_text(stored_), "verdict");
        if (const Summary* summary = flight_.summary(); summary != nullptr && !summary->pilot_trouble.empty()) {
            page_.element(
                "p", (summary->outcome == Outcome::PilotError ? "Cause: " : "Autopilot: ") + summary->pilot_trouble);
        }
        page_.element("p", about_text(flight_), "about");
        for (const std::string& note : stored_.notes) page_.element("p", note, "note");
        std::vector<std::string> missing;
        for (const TelemetryField field : stored_.telemetry.missing) missing.emplace_back(name_of(field));
        if (!missing.empty()) {
            page_.element("p", "The log has no " + joined(missing, ", ") + "; what needs them is left out.", "note");
        }
    }

    void add_tables() {
        page_.markup(R"(<div class="tables">)");
        page_.table(results_table({&stored_, 1}, std::array{std::string()}));
        if (stored_.record) {
            page_.table(score_table(*stored_.record));
            page_.table(settings_table(*stored_.record));
        }
        page_.table(orbit_table(flight_));
        page_.table(apollo_table(flight_));
        page_.table(tracking_table(reported_.axes, flight_.base().origin_s));
        page_.table(telling_steps_table(reported_.axes, flight_.base().origin_s));
        page_.markup("</div>\n");
        if (const std::string why = fuel_under_plan_text(flight_); !why.empty()) page_.element("p", why, "about");
    }

    void add_path() {
        const std::array flights{&flight_};
        const std::array labels{std::string("centre")};
        const glm::dvec2 size = are_paths_wide(flights) ? kWideFigure : kTallFigure;
        page_.element("h3", "Path and events");
        page_.markup(R"(<div class="views"><div>)");
        if (const auto view = approach_view(flights, labels, plot_size(size, Layout::Full)))
            figures_.add(*view, "approach", size);
        if (const auto view = path_view(flights, labels, plot_size(size, Layout::Full)))
            figures_.add(*view, "path", size);
        page_.markup("</div>");
        add_events();
        page_.markup("</div>\n");
    }

    void add_events() {
        constexpr double kEachSide_s = 2;
        constexpr std::size_t kEachSide_rows = 5;  // for a log whose rows are far apart
        const TimeBase& base = flight_.base();
        const std::vector<LoggedEvent> events = events_of(flight_);
        std::vector<std::size_t> rows;
        rows.reserve(events.size());
        for (const LoggedEvent& event : events) rows.push_back(base.row_by(event.time_s));
        page_.styled_table(events_table(events), "events", [&](std::size_t line, std::size_t column) {
            if (line == 0 || column != 1) return HtmlPage::CellLook();
            const double time_s = events[line - 1].time_s;
            const std::size_t row = rows[line - 1];
            const double from_s = std::min(time_s - kEachSide_s, base.time_s(row - std::min(row, kEachSide_rows)));
            const double to_s =
                std::max(time_s + kEachSide_s, base.time_s(std::min(row + kEachSide_rows, flight_.last_row())));
            return HtmlPage::CellLook{fmt::format(R"( data-time="{}" data-from="{}" data-to="{}")", time_s,
                                                  std::max(from_s, base.span_s().low),
                                                  std::min(to_s, base.span_s().high))};
        });
        figures_.keep_near(base, std::move(rows));
    }

    void add_ending() {
        const std::vector<TimePlot> plots = ending_plots_of(flight_);
        const std::optional<SideView> view = close_up_view(flight_, plot_size(kWideFigure, Layout::Full));
        if (plots.empty() && !view) return;
        page_.element("h3", "The last seconds");
        page_.markup(R"(<div class="views">)");
        if (view) figures_.add(*view, flight_.has_met_target() ? "docking" : "touchdown", kWideFigure);
        const TextTable limits = limits_table(flight_);
        page_.styled_table(limits, "limits", [&](std::size_t row, std::size_t /*column*/) {
            return HtmlPage::CellLook{row > 0 && limits[row].back() != "kept" ? R"( class="broken")" : ""};
        });
        page_.markup("</div>\n");
        add_plots(plots, "charts thirds", kThirdFigure);
    }

    void add_phase_plane() {
        const std::vector<NamedChart> charts = phase_plane_charts(flight_);
        if (charts.empty()) return;
        page_.element("h3", "Attitude control");
        page_.markup(R"(<div class="charts">)");
        for (const auto& [id, chart] : charts) figures_.add(chart, id, kHalfFigure);
        page_.markup("</div>\n");
    }

    void add_plots(const std::vector<TimePlot>& plots, std::string_view style, const glm::dvec2& size) {
        page_.markup(fmt::format(R"(<div class="{}">)", style));
        for (const TimePlot& plot : plots) figures_.add(plot, size);
        page_.markup("</div>\n");
    }

    HtmlPage& page_;
    Figures& figures_;
    const ReportedFlight& reported_;
    const PlottedFlight& flight_;
    const StoredFlight& stored_;
};

}  // namespace

FlightReport flight_report(std::span<const StoredFlight> flights) {
    std::deque<PlottedFlight> plotted;
    std::vector<ReportedFlight> reported;
    for (const StoredFlight& flight : flights) {
        const std::string number = flights.size() > 1 ? fmt::format("{}. ", reported.size() + 1) : "";
        reported.push_back({plotted.emplace_back(flight), number + flight.path.filename().string(),
                            watch_axes(flight.telemetry, rows_after_gaps(flight))});
    }
    HtmlPage page(kFlightReportTitle);
    Figures figures(page);
    if (flights.size() > 1) add_comparison(page, figures, reported, flights);
    for (std::size_t i = 0; i < flights.size(); ++i) {
        figures.set_prefix(fmt::format("{}-{}", i + 1, file_word(flights[i].path.stem().string())));
        FlightSection(page, figures, reported[i]).write();
    }
    Plots plots = figures.finish();
    return {page.finished(), std::move(plots)};
}

Path write_report(std::span<const StoredFlight> flights, const Path& folder) {
    const ReportFolder files(folder, kFlightReportTitle);
    const FlightReport report = flight_report(flights);
    return files.write(report.page, report.plots);
}

}  // namespace lander
