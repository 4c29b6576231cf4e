#include "analysis/flight_plots/flight_plots.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <cmath>

#include "analysis/flight_plots/flight_events.hpp"
#include "analysis/flight_plots/flight_views.hpp"
#include "analysis/flight_plots/lab_plots.hpp"
#include "analysis/flight_report/packed_lines.hpp"
#include "analysis/logged_axes.hpp"
#include "lander/analysis/report_tables.hpp"
#include "lander/flight/flight.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

StoredFlight as_stored(Flight& flight) {
    flight.fly_to_end();
    return {"a.csv", {flight.rows(), {}, column_set_of(flight.scenario())}, flight.record(), {}};
}

StoredFlight flown_and_stored(const Scenario& scenario, double rate_hz = 20) {
    Flight flight(scenario, {std::nullopt, rate_hz, true, {}});
    return as_stored(flight);
}

TimePlot plot_named(const PlottedFlight& flight, std::string_view id) {
    const std::vector<TimePlot> plots = plots_of(flight, progress_for(flight));
    const auto found = std::ranges::find(plots, id, &TimePlot::id);
    REQUIRE(found != plots.end());
    return *found;
}

std::vector<double> times_of(const PlottedFlight& flight, std::string_view kind) {
    std::vector<double> times_s;
    for (const LoggedEvent& event : events_of(flight)) {
        if (event.kind == kind) times_s.push_back(event.time_s);
    }
    return times_s;
}

Chart path_of_one(const StoredFlight& flight) {
    return path_chart({&flight, 1}, std::array{std::string()}, {640, 330});
}

}  // namespace

TEST_CASE("Apollo 11 is plotted by its range to go, and its path fills the picture", "[analysis]") {
    const StoredFlight stored = flown_and_stored(shipped("apollo11"), 2);
    const PlottedFlight flight(stored);
    const std::vector<Line> range = chart_of(plot_named(flight, "x"), 100).series.at(0).pieces;
    REQUIRE(range.size() == 1);
    CHECK_THAT(range[0].front().y, within(1e-3, 480'000));
    CHECK_THAT(range[0].back().y, within(25, 0));
    const Chart path = path_of_one(stored);
    CHECK(path.x_range.value_or(Interval()).size() < 480 / 0.8);
    CHECK(path.y_range.value_or(Interval()).size() < 2 * 15.24);
    CHECK(path.title == "Path, with heights stretched 10 times");
}

TEST_CASE("a plain landing's path shows its world only once", "[analysis]") {
    for (const char* name : {"t1", "t4", "vertical"}) {
        const Scenario scenario = shipped(name);
        CHECK(path_of_one(flown_and_stored(scenario)).x_range.value_or(Interval()).size() <=
              scenario.terrain->width_m() + 1e-6);
    }
}

TEST_CASE("an orbit's apsides are those of the vis-viva equation, and its thinned coast has no gaps", "[analysis]") {
    const Scenario scenario = shipped("apollo11", {"pilot.name=none", "limits.time_s=4000"});
    const double radius_m = scenario.world.radius_m;
    const double mu = scenario.world.gravity_mps2 * radius_m * radius_m;
    const double axis_m = 1 / (2 / (radius_m + 15'240) - 1694.7 * 1694.7 / mu);
    const StoredFlight stored = flown_and_stored(scenario);
    const PlottedFlight flight(stored);
    const TimePlot plot = plot_named(flight, "apsides");
    CHECK_THAT(plot.lines.at(1).signal.value(100), within(1e-3, (2 * (axis_m - radius_m) - 15'240) / 1000));
    CHECK_THAT(plot.lines.at(2).signal.value(100), within(1e-3, 15.24));
    REQUIRE(times_of(flight, "apoapsis").size() == 1);
    CHECK_THAT(times_of(flight, "apoapsis")[0], within(2, kPi * std::sqrt(std::pow(axis_m, 3) / mu)));
    CHECK(flight.base().breaks.empty());
}

TEST_CASE("missing rows are a gap, and an uneven or thinned rate is not", "[analysis]") {
    const Scenario scenario = in_space({"pilot.name=none", "limits.time_s=10"});
    for (const double rate_hz : {7.0, 30.0, 70.0, 99.0, 100.0}) {
        for (const bool has_record : {true, false}) {
            StoredFlight stored = flown_and_stored(scenario, rate_hz);
            if (!has_record) stored.record.reset();
            std::vector<TelemetryRow>& rows = stored.telemetry.rows;
            CHECK(PlottedFlight(stored).base().breaks.empty());
            rows.erase(rows.begin() + 20, rows.begin() + 24);
            rows.erase(rows.begin() + 21, rows.begin() + 30);
            const PlottedFlight flight(stored);
            CHECK(flight.base().breaks == std::vector<std::size_t>{20, 21});
            CHECK(chart_of(plot_named(flight, "vy"), 460).series.at(0).pieces.size() == 3);
        }
    }
    StoredFlight stored = flown_and_stored(scenario, 100);
    std::erase_if(stored.telemetry.rows,
                  [](const TelemetryRow& row) { return std::llround(100 * row.time_s) % 50 != 0; });
    CHECK(PlottedFlight(stored).base().breaks.empty());
    stored.telemetry.rows.erase(stored.telemetry.rows.begin() + 5);
    CHECK(PlottedFlight(stored).base().breaks == std::vector<std::size_t>{5});
}

TEST_CASE("events are listed when they happened", "[analysis]") {
    // 100 kg lasts half a second at the classic lander's 200 kg/s.
    struct Burner final : Pilot {
        std::string_view name() const override { return "burner"; }
        Command command(const State& /*seen*/) override { return {1, {}, false, {}}; }
    };
    const Scenario scenario = shipped("vertical", {"pilot.name=none", "start.fuel_fraction=0.004"});
    Flight flown(scenario, {std::nullopt, 100, true, {}});
    while (flown.state().tick < 200) flown.tick();
    flown.hand_over(std::make_unique<Burner>());
    const StoredFlight stored = as_stored(flown);
    const PlottedFlight flight(stored);
    for (const auto& [kind, time_s] : {std::pair{"handover", 2.0},
                                       {"ignition", 2.0},
                                       {"fault", 2.5},
                                       {"cutoff", 2.5},
                                       {"contact", stored.telemetry.rows.back().time_s}}) {
        INFO(kind);
        REQUIRE(times_of(flight, kind).size() == 1);
        CHECK_THAT(times_of(flight, kind)[0], within(0.011, time_s));
    }
}

TEST_CASE("hundreds of pulses are a few events", "[analysis]") {
    const StoredFlight stored = flown_and_stored(shipped("rendezvous"));
    const PlottedFlight flight(stored);
    CHECK(events_of(flight).size() < 30);
    const Track track = target_track(flight);
    CHECK_THAT(track.place_m(0).y, within(1e-6, -5000));
    CHECK_THAT(glm::length(track.place_m(flight.last_row())), within(1e-3, kDockingRange_m));
}

TEST_CASE("the close-up of a crash off the pad has one scale, and measures the miss", "[analysis]") {
    const Scenario scenario = shipped("t1", {"pilot.name=none", "start.vx_mps=0", "pilot.pad=1"});
    const StoredFlight stored = flown_and_stored(scenario);
    const PlottedFlight flight(stored);
    const std::optional<SideView> view = close_up_view(flight, {640, 330});
    REQUIRE(view);
    CHECK(view->pixel_m().x == view->pixel_m().y);
    CHECK(view->chart().labels.at(0).text == fmt::format("{:.1f} m left of the centre of pad 1",
                                                         scenario.terrain->pad(1).center_m() - scenario.start.x_m));
    CHECK(ending_plots_of(flight).at(0).limits == std::vector<double>{-4});
}

TEST_CASE("a ramp's tracking error is its rate times Kd over Kp", "[analysis]") {
    struct Ramp final : Pilot {
        std::string_view name() const override { return "ramp"; }
        Command command(const State& seen) override { return {0, {0.01 * seen.time_s}, false, {}}; }
    };
    const Scenario scenario = in_space({"limits.time_s=200"});
    Flight flown(scenario, std::make_unique<Ramp>(), {std::nullopt, 20, true, {}});
    const std::vector<AxisWatch> axes = watch_axes(as_stored(flown).telemetry);
    const double lag_rad = 0.01 * scenario.attitude.gains.kd / scenario.attitude.gains.kp;
    CHECK(axes[0].is_guided());
    CHECK_FALSE(axes[1].is_guided());
    CHECK_THAT(axes[0].tracking().rms_rad, within(0.01 * lag_rad, lag_rad));
}

TEST_CASE("numbers are packed as their second differences", "[analysis]") {
    // 5, 1, then four zeros; and -20, which needs two letters.
    CHECK(packed_numbers(std::array<std::int64_t, 7>{5, 11, 17, 23, 29, 35, 21}) == "KCADnB");
}

TEST_CASE("rows that were cut out of a log make up no step, burn or result", "[analysis]") {
    const StoredFlight whole = flown_and_stored(shipped("t1"));
    const auto results = [](const StoredFlight& flight) {
        TextTable table = results_table({&flight, 1}, std::array{std::string()});
        std::erase_if(table, [](const auto& row) { return row[0].starts_with("Thruster"); });
        return table;
    };
    for (const auto& [from_s, to_s] : {std::pair{0.0, 10.0}, {10.0, 20.0}, {20.0, 1e9}}) {
        StoredFlight cut = whole;
        const Interval hole{from_s, to_s};
        std::erase_if(cut.telemetry.rows,
                      [&](const TelemetryRow& row) { return row.time_s >= hole.low && row.time_s < hole.high; });
        CHECK(results(cut) == results(whole));
        for (const AttitudeStep& step :
             steps_in_order(watch_axes(cut.telemetry, rows_after_gaps(cut)), &AxisWatch::steps))
            CHECK(step.time_s != to_s);
        const std::vector<LoggedEvent> events = events_of(PlottedFlight(cut));
        for (const LoggedEvent& event : events) {
            if (event.time_s == to_s && (event.kind == "ignition" || event.kind == "cutoff"))
                CHECK(event.detail.starts_with("before this"));
        }
        CHECK((events.back().kind == "contact") == (to_s < 1e9));
    }
}

TEST_CASE("the navigator's errors are plotted in their bands, across the seam too", "[analysis]") {
    const StoredFlight stored = flown_and_stored(shipped("inertial", {"start.x_m=999", "faults.radar_out_for_s=2"}));
    const PlottedFlight flight(stored);
    const TimePlot x = plot_named(flight, "nav-x");
    CHECK(x.lines[0].signal.value(0) == Approx(3));
    CHECK(x.lines[1].signal.value(0) == Approx(9));
    CHECK(x.lines[2].signal.value(0) == Approx(-9));
    CHECK(plot_named(flight, "nav-angle").lines[0].signal.value(0) == Approx(0.2).epsilon(0.01));
    CHECK(std::isnan(plot_named(flight, "radar").lines[0].signal.value(39)));
    CHECK(plot_named(flight, "radar").lines[0].signal.value(40) > 400);
    CHECK(times_of(flight, "fault") == std::vector{0.0});
}

TEST_CASE("the phase plane shows a limit cycle between its switching curves", "[analysis]") {
    const StoredFlight stored = flown_and_stored(
        in_space({"attitude.law=phase_plane", "attitude.thrusters=on_off", "attitude.deadband_deg=2",
                  "start.roll_rate_dps=1", "pilot.name=hold", "world.gravity_mps2=0", "limits.time_s=60"}));
    const std::vector<NamedChart> charts = phase_plane_charts(PlottedFlight(stored));
    REQUIRE(charts.size() == 2);
    const std::vector<Series>& series = charts[0].chart.series;
    const Line& curve = series[0].pieces[0];
    CHECK(curve[curve.size() / 2].x == Approx(2));
    const auto [left, right] =
        std::ranges::minmax(series[1].pieces[0], {}, [](const glm::dvec2& point) { return point.x; });
    CHECK(left.x == Approx(-2).margin(0.05));
    CHECK(right.x == Approx(2).margin(0.05));
    const TextTable results = results_table({&stored, 1}, std::array{std::string()});
    CHECK(std::ranges::count(
              results, std::vector<std::string>{"Thruster firings",
                                                fmt::format("{}", stored.telemetry.rows.back().rcs_firings)}) == 1);
    CHECK(phase_plane_charts(PlottedFlight(flown_and_stored(shipped("t1")))).empty());
}
