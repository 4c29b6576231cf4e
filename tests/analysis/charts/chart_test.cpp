#include <cmath>

#include "analysis/charts/clipping.hpp"
#include "lander/analysis/flight_charts.hpp"
#include "lander/analysis/svg.hpp"
#include "lander/flight/flight.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

std::vector<TelemetryRow> rows_of(const Scenario& scenario) {
    Flight flight(scenario, {std::nullopt, 100, true, {}});
    flight.fly_to_end();
    return flight.rows();
}

}  // namespace

TEST_CASE("ticks are round, with the decimals that they need", "[analysis]") {
    CHECK(round_step(0.031) == 0.05);
    CHECK(round_step(501) == 1000);
    CHECK(ticks_in({-3, 12}, 5) == std::vector<double>{0, 5, 10});
    CHECK(tick_text(ticks_in({-0.01, 1}, 0.1)[0], 0.1) == "0.0");
    CHECK(tick_text(3 * 0.1, 0.1) == "0.3");
    CHECK(tick_text(25000, 500) == "25000");
}

TEST_CASE("thinning keeps a peak that is one sample wide", "[analysis]") {
    LineThinner thinner({0, 100000}, 100);
    for (int i = 0; i <= 100000; ++i) thinner.add({i, i == 31337 ? 9 : (i == 31338 ? -7 : std::sin(i))});
    const Line line = thinner.finish().at(0);
    CHECK(line.size() <= 404);
    CHECK(std::count(line.begin(), line.end(), glm::dvec2(31337, 9)) == 1);
    CHECK(std::count(line.begin(), line.end(), glm::dvec2(31338, -7)) == 1);
    CHECK(line.back().x == 100000);
}

TEST_CASE("the plots of a spinning coast are its closed forms, and break at each wrap", "[analysis]") {
    const auto rows = rows_of(in_space(
        {"pilot.name=none", "attitude.model=free", "start.roll_rate_dps=25", "start.vx_mps=70", "limits.time_s=30"}));
    const auto pieces = [&](std::size_t quantity) {
        return time_chart(rows, quantities()[quantity], {}, 200).series.at(0).pieces;
    };
    const auto worst_error = [](const Line& line, const auto& expected) {
        double worst = 0;
        for (const glm::dvec2& point : line) worst = std::max(worst, std::abs(point.y - expected(point.x)));
        return worst;
    };
    CHECK(worst_error(pieces(1).at(0), [](double t) { return 1e6 + 5 - 0.81 * t * t; }) < 1e-6);
    CHECK(worst_error(pieces(3).at(0), [](double t) { return -1.62 * t; }) < 1e-9);
    REQUIRE(pieces(0).size() == 3);
    CHECK(worst_error(pieces(0)[2], [](double t) { return 500 + 70 * t - 2000; }) < 1e-8);
    REQUIRE(pieces(5).size() == 3);
    CHECK(worst_error(pieces(5)[1], [](double t) { return 25 * t - 360; }) < 1e-8);
}

TEST_CASE("phases are shaded from end to end, and setpoints drawn over responses", "[analysis]") {
    const auto rows = rows_of(shipped("t2"));
    const Chart chart = time_chart(rows, quantities()[5], {}, 200);
    CHECK(chart.bands.front().label == "turn");
    CHECK(chart.bands.back().label == "vertical");
    CHECK(chart.bands.back().x.high == rows.back().time_s);
    CHECK(chart.series.at(1).pen.dashed);
    const std::array missing{&TelemetryRow::desired_angle_rad};
    CHECK(time_chart(rows, quantities()[5], missing, 200).series.size() == 1);
}

TEST_CASE("a line that leaves the plot is cut where it crosses the edge", "[analysis]") {
    const Plot plot{{0, 0}, {100, 100}, {0, 10}, {0, 10}};
    CHECK(clipped({{-5, 0}, {5, 5}, {5, 15}, {7, 15}, {9, 5}}, plot) ==
          std::vector<Line>{{{0, 2.5}, {5, 5}, {5, 10}}, {{8, 10}, {9, 5}}});
    CHECK(clipped({{-5, 8}, {2, 15}}, plot).empty());
}

TEST_CASE("markup and broken text are escaped", "[analysis]") {
    CHECK(escaped("<a b='c'>&é\xFF\x01\xED\xA0\x80") == "&#60;a b=&#39;c&#39;&#62;&#38;é?????");
}

TEST_CASE("a small chart makes room for long figures on its axis", "[analysis]") {
    struct Ruler final : Painter {
        double leftmost = 0;
        std::vector<std::string> figures;

        void line(std::span<const glm::dvec2> /*points*/, const Pen& /*pen*/) override {}
        void rectangle(const glm::dvec2& /*min*/, const glm::dvec2& /*max*/, const Pen& /*pen*/) override {}
        void area(std::span<const glm::dvec2> /*points*/, double /*floor_y*/, const Pen& /*pen*/) override {}
        void dot(const glm::dvec2& /*center*/, const Pen& /*pen*/) override {}
        void text(const glm::dvec2& at, const std::string& text, const Pen& /*pen*/, Anchor anchor) override {
            if (anchor != Anchor::End) return;
            leftmost = std::min(leftmost, at.x - text_width(text));
            figures.push_back(text);
        }
        double text_width(const std::string& text) const override { return 7.0 * static_cast<double>(text.size()); }
    } ruler;
    Chart chart;
    chart.series.push_back({"", {}, {{{0, 105'999.9}, {30, 106'000.4}}}});
    paint_chart(chart, ruler, {0, 0}, {250, 100}, Layout::Compact);
    CHECK(std::ranges::count(ruler.figures, "106000.0") == 1);
    CHECK(ruler.leftmost >= 0);
}
