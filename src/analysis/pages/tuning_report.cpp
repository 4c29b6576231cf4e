#include "lander/analysis/tuning_report.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "analysis/pages/report_folder.hpp"
#include "lander/analysis/html_page.hpp"
#include "lander/analysis/linear_loop.hpp"
#include "lander/analysis/svg.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {
namespace {

constexpr const char* kTuningReportTitle = "Tuning report";
constexpr glm::dvec2 kLoopChartSize(540, 290);
constexpr int kCurvePoints = 400;
constexpr Pen kGuidePen{Role::Axis, 0, 1, true};

struct NamedLoop {
    std::string name;
    LinearLoop loop;
    Pen pen;
};
using LoopPair = std::array<NamedLoop, 2>;

/// One is dashed, for printers with no colour.
LoopPair loops_about(const Scenario& scenario, const PdGains& tuned, int axis) {
    return {{{"given", linear_loop(scenario, scenario.attitude.gains, axis), {Role::Series, 0}},
             {"tuned", linear_loop(scenario, tuned, axis), {Role::Series, 1, 1.6, true}}}};
}

std::string poles_text(const LinearLoop& loop) {
    const auto [slow, fast] = loop.poles();
    const std::optional<double> third = loop.integral_pole();
    return (third ? fmt::format("{:.3g}, ", *third) : "") +
           (slow.imag() != 0 ? fmt::format("{:.3g} ± {:.3g}j", slow.real() + 0.0, slow.imag())
                             : fmt::format("{:.3g}, {:.3g}", slow.real(), fast.real()));
}

std::string figure_or_none(const std::optional<double>& figure, int decimals) {
    return figure ? fmt::format("{:.{}f}", *figure, decimals) : "none";
}

/// From well under the lower crossover up to the Nyquist frequency, as logarithms.
Interval bode_range(const LoopPair& loops) {
    constexpr double kDecadesBelow = 1.5;
    constexpr double kUsualDecades = 2;
    const double top = std::log10(loops[0].loop.nyquist_radps());
    double lowest = top - kUsualDecades;
    for (const NamedLoop& each : loops) {
        if (const std::optional<double> radps = each.loop.margins().crossover_radps)
            lowest = std::min(lowest, std::log10(*radps));
    }
    return {std::floor(lowest - kDecadesBelow), top};
}

/// `figure` gives a loop's value at a frequency. The guide is where it would be on the edge of stability, and a dot
/// marks the frequency at which each margin is read.
template <class Figure>
Chart bode_chart(Chart chart, const LoopPair& loops, double guide, std::optional<double> Margins::*read_at,
                 const Figure& figure) {
    const Interval range = bode_range(loops);
    chart.is_x_logarithm = true;
    chart.x_range = range;
    chart.series.push_back({"", kGuidePen, {{{range.low, guide}, {range.high, guide}}}});
    for (const auto& [name, loop, pen] : loops) {
        if (loop.kp == 0 && loop.kd == 0) continue;
        // With no Kd the gain is zero at the Nyquist frequency itself, so the curve stops a step short.
        Line curve;
        for (int i = 0; i < kCurvePoints; ++i) {
            const double x = range.low + range.size() * i / kCurvePoints;
            curve.emplace_back(x, figure(loop, std::pow(10, x)));
        }
        chart.series.push_back({name, pen, {curve}});
        if (const std::optional<double> radps = loop.margins().*read_at)
            chart.series.push_back({"", pen, {{{std::log10(*radps), figure(loop, *radps)}}}, Mark::Dots});
    }
    return chart;
}

/// Both gains rise together from zero. The poles then go round a circle about −Kp/Kd, and part along the real axis. The
/// plot holds the poles as they are, which dots mark, and that circle too unless it is far larger.
Chart root_locus_chart(const std::string& title, const NamedLoop& named) {
    constexpr double kLeastReach_radps = 1e-3;
    constexpr double kRoom = 1.15;
    constexpr double kLargestCircleFactor = 2;
    constexpr double kGainDecades = 4;  // each way
    constexpr int kGainSteps = 40'000;  // fine, since the poles move fast where they meet
    constexpr double kLongestMoveShare = 0.05;
    const LinearLoop& loop = named.loop;
    const double pole_radps = std::max(std::abs(loop.poles()[1]), kLeastReach_radps);
    const double circle_radps = std::min(loop.kd > 0 ? loop.kp / loop.kd : 0, kLargestCircleFactor * pole_radps);
    const glm::dvec2 size = plot_size(kLoopChartSize, Layout::Full);
    // Both axes have one scale, so that the circle is round.
    const double half_height =
        kRoom * std::max({circle_radps, std::abs(loop.poles()[1].imag()), kRoom * pole_radps * size.y / size.x / 2});
    const double width = 2 * half_height * size.x / size.y;
    const Interval across{-width / kRoom, width - width / kRoom};

    const auto pole_at = [&](std::size_t pole, double gain) {
        const std::complex<double> at = pole < 2 ? loop.poles(gain)[pole] : loop.integral_pole(gain).value_or(0);
        return glm::dvec2(at.real(), at.imag());
    };
    std::vector<Line> branches;
    Line now;
    for (std::size_t pole = 0; pole < (loop.ki > 0 ? 3 : 2); ++pole) {
        branches.emplace_back();
        for (int i = 0; i <= kGainSteps; ++i) {
            const glm::dvec2 point = pole_at(pole, std::pow(10, kGainDecades * (2.0 * i / kGainSteps - 1)));
            if (point.x < across.low || std::abs(point.y) > half_height) break;
            const double moved = branches.back().empty() ? -1 : glm::distance(point, branches.back().back());
            if (moved > kLongestMoveShare * width) branches.emplace_back();  // two poles have changed places
            if (moved < 0 || moved > 2 * width / size.x) branches.back().push_back(point);
        }
        now.push_back(pole_at(pole, 1));
    }
    const Pen pen{Role::Series, named.pen.shade};
    Chart chart{title, "real part, 1/s", "imaginary part, rad/s"};
    chart.x_range = across;
    chart.y_range = {-half_height, half_height};
    chart.series = {{"", kGuidePen, {{{0, -half_height}, {0, half_height}}}},
                    {named.name + " gains, scaled", pen, branches},
                    {"poles", pen, {now}, Mark::Dots}};
    return chart;
}

}  // namespace

TextTable plant_table(const Scenario& scenario) {
    TextTable table{{"Axis", "Inertia, kg·m²", "A", "B"}};
    for (const auto& [name, axis] : kTunedAxes) {
        const LinearLoop loop = linear_loop(scenario, scenario.attitude.gains, axis);
        table.push_back({name, fmt::format("{:.6g}", loop.inertia_kgm2),
                         fmt::format("[0 1; 0 {:g}]", loop.a()[1][1] + 0.0), fmt::format("[0; {:.4g}]", loop.b()[1])});
    }
    return table;
}

TextTable loop_table(const Scenario& scenario, const PdGains& tuned) {
    TextTable table{{"Axis", "Gains", "Poles, 1/s", "Crossover, rad/s", "Phase margin, °", "Gain margin, dB"}};
    for (const auto& [name, axis] : kTunedAxes) {
        for (const NamedLoop& each : loops_about(scenario, tuned, axis)) {
            const Margins margins = each.loop.margins();
            table.push_back({name, each.name, poles_text(each.loop), figure_or_none(margins.crossover_radps, 2),
                             figure_or_none(margins.phase_deg, 1),
                             each.loop.is_stable() ? figure_or_none(margins.gain_db, 1) : "not stable"});
        }
    }
    return table;
}

Path write_tuning_report(const Scenario& scenario, const PdGains& tuned, const Path& folder) {
    const ReportFolder files(folder, kTuningReportTitle);
    HtmlPage page(kTuningReportTitle);
    page.element(
        "p",
        fmt::format(
            "Vehicle {} with {:g}% of its fuel, and a tick of {:g} s. The state x is the angle and the rate, and u is "
            "the torque: x′ = A·x + B·u, with u = −Kp·angle − Kd·rate{}. The margins and the Bode plots include the "
            "sampling. All of it holds until a thruster or the turn rate reaches its limit.",
            vehicle_text(scenario), 100 * scenario.start.fuel_fraction, scenario.world.step_s,
            tuned.ki > 0 ? fmt::format(" − Ki·∫angle, and Ki kept at {:g}", tuned.ki) : ""),
        "about");
    TextTable gains{{"Gains", "kp", "kd", "kp_yaw", "kd_yaw"}};
    for (const auto& [name, each] : {std::pair{"given", scenario.attitude.gains}, {"tuned", tuned}}) {
        gains.push_back({name});
        for (const double gain : {each.kp, each.kd, each.kp_yaw, each.kd_yaw})
            gains.back().push_back(fmt::format("{:.7g}", gain));
    }
    page.markup(R"(<div class="tables">)");
    page.table(gains);
    page.table(plant_table(scenario));
    page.table(loop_table(scenario, tuned));
    page.markup("</div>\n");

    const auto gain_db = [](const LinearLoop& loop, double radps) {
        return 20 * std::log10(std::abs(loop.response(radps)));
    };
    const auto phase_deg = [](const LinearLoop& loop, double radps) { return loop.phase_deg(radps); };
    Plots plots;
    for (const auto& [name, axis] : kTunedAxes) {
        const LoopPair loops = loops_about(scenario, tuned, axis);
        const std::string of = fmt::format(" in {}", name);
        page.markup(R"(<section><div class="charts">)");
        for (const auto& [id, chart] : {std::pair{"gain", bode_chart({"Open-loop gain" + of, "rad/s", "dB"}, loops, 0,
                                                                     &Margins::gain_at_radps, gain_db)},
                                        {"phase", bode_chart({"Open-loop phase" + of, "rad/s", "degrees"}, loops, -180,
                                                             &Margins::crossover_radps, phase_deg)},
                                        {"given-poles", root_locus_chart("Root locus" + of, loops[0])},
                                        {"tuned-poles", root_locus_chart("Root locus" + of, loops[1])}}) {
            const std::string file = fmt::format("{}-{}.svg", name, id);
            plots[file] = to_svg(chart, kLoopChartSize);
            page.markup(figure_markup(file, plots[file]));
        }
        page.markup("</div></section>\n");
    }
    page.element(
        "p",
        "A dot on a Bode plot marks where its margin is read. On a root locus all the gains rise together from "
        "zero, and the dots are the poles as they are.",
        "about");
    return files.write(page.finished(), plots);
}

}  // namespace lander
