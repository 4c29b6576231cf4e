#include "lander/analysis/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace lander {
namespace {

struct Margins {
    double left, top, right, bottom;
    glm::dvec2 tick_spacing;  ///< At least.
};

constexpr double kLegendLine = 17;
constexpr Pen kText{Role::Text};
constexpr Pen kAxis{Role::Axis, 0, 1};

Margins margins_of(Layout layout) {
    return layout == Layout::Full ? Margins{66, 47, 16, 42, {52, 30}} : Margins{40, 20, 8, 18, {38, 19}};
}

Interval data_range(const Chart& chart, int axis) {
    Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (const Series& series : chart.series) {
        for (const Line& piece : series.pieces) {
            for (const glm::dvec2& point : piece) {
                range = {std::min(range.low, point[axis]), std::max(range.high, point[axis])};
            }
        }
    }
    return range.low <= range.high ? range : Interval{0, 1};
}

Interval widened(const Interval& range, double least_span, double margin) {
    const double middle = (range.low + range.high) / 2;
    const double half = std::max({range.size(), least_span, 1e-7 * std::abs(middle)}) * (0.5 + margin);
    return {middle - half, middle + half};
}

/// Returns the number of lines that it took.
int paint_legend(const Chart& chart, Painter& painter, const glm::dvec2& start, double right) {
    constexpr int kMostLines = 4;
    glm::dvec2 at = start;
    int lines = 1;
    for (const Series& series : chart.series) {
        if (series.label.empty()) continue;
        const double width = 28 + painter.text_width(series.label);
        if (at.x > start.x && at.x + width > right) {
            if (lines == kMostLines) break;
            at = {start.x, start.y + kLegendLine * lines++};
        }
        if (series.mark == Mark::Dots) {
            painter.dot(at + glm::dvec2(16, 0), series.pen);
        } else {
            painter.line(std::array{at, at + glm::dvec2(22, 0)}, series.pen);
        }
        painter.text(at + glm::dvec2(27, 0), series.label, kText, Anchor::Start);
        at.x += width + 12;
    }
    return lines;
}

void paint_bands(const Chart& chart, Painter& painter, const Plot& plot, bool labelled) {
    for (const Band& band : chart.bands) {
        const double left = plot.place({band.x.low, 0}).x;
        const double right = plot.place({band.x.high, 0}).x;
        painter.rectangle({left, plot.min.y}, {right, plot.max.y}, {Role::Band, band.shade});
        if (!labelled) continue;
        const double width = painter.text_width(band.label);
        if (width + 2 < right - left) {
            painter.text({(left + right) / 2, plot.min.y + 9}, band.label, kAxis, Anchor::Middle);
        } else if (right - left > 12) {
            painter.text({(left + right) / 2, plot.min.y + width / 2}, band.label, kAxis, Anchor::Upright);
        }
    }
}

void paint_ticks(Painter& painter, const Plot& plot, const glm::dvec2& spacing) {
    constexpr Pen kGrid{Role::Grid, 0, 1};
    const double x_step = round_step(plot.x.size() * spacing.x / (plot.max.x - plot.min.x));
    for (const double value : ticks_in(plot.x, x_step)) {
        const double x = plot.place({value, 0}).x;
        painter.line(std::array<glm::dvec2, 2>{{{x, plot.min.y}, {x, plot.max.y}}}, kGrid);
        painter.text({x, plot.max.y + 10}, tick_text(value, x_step), kAxis, Anchor::Middle);
    }
    // Never so wide a step that fewer than two ticks give the scale.
    double y_step = round_step(plot.y.size() * spacing.y / (plot.max.y - plot.min.y));
    if (ticks_in(plot.y, y_step).size() < 2) y_step = round_step(y_step / 2.6);
    for (const double value : ticks_in(plot.y, y_step)) {
        const double y = plot.place({0, value}).y;
        painter.line(std::array<glm::dvec2, 2>{{{plot.min.x, y}, {plot.max.x, y}}}, kGrid);
        painter.text({plot.min.x - 5, y}, tick_text(value, y_step), kAxis, Anchor::End);
    }
}

void paint_series(const Series& series, Painter& painter, const Plot& plot) {
    for (const Line& piece : series.pieces) {
        Line placed(piece.size());
        std::transform(piece.begin(), piece.end(), placed.begin(),
                       [&](const glm::dvec2& point) { return plot.place(point); });
        if (series.mark == Mark::Dots || placed.size() == 1) {
            for (const glm::dvec2& point : placed) painter.dot(point, series.pen);
        } else if (!placed.empty()) {
            if (series.mark == Mark::Ground) painter.area(placed, plot.max.y, series.pen);
            painter.line(placed, series.pen);
        }
    }
}

}  // namespace

double round_step(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (decade * factor >= least) return decade * factor;
    }
    return 10 * decade;
}

std::vector<double> ticks_in(const Interval& range, double step) {
    constexpr int kMostTicks = 200;
    const double first = std::ceil(range.low / step - 1e-9);
    std::vector<double> ticks;
    for (int i = 0; i < kMostTicks && (first + i) * step <= range.high + 1e-9 * step; ++i) {
        ticks.push_back((first + i) * step + 0.0);
    }
    return ticks;
}

std::string tick_text(double value, double step) {
    if (step >= 1e5) return fmt::format("{:g}", value);
    return fmt::format("{:.{}f}", value, std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9))));
}

glm::dvec2 Plot::place(const glm::dvec2& value) const {
    return {min.x + (max.x - min.x) * std::clamp((value.x - x.low) / x.size(), 0.0, 1.0),
            max.y - (max.y - min.y) * std::clamp((value.y - y.low) / y.size(), 0.0, 1.0)};
}

glm::dvec2 plot_size(const glm::dvec2& chart_size, Layout layout) {
    const Margins margins = margins_of(layout);
    return chart_size - glm::dvec2(margins.left + margins.right, margins.top + margins.bottom);
}

Plot paint_chart(const Chart& chart, Painter& painter, const glm::dvec2& min, const glm::dvec2& max, Layout layout) {
    const Margins margins = margins_of(layout);
    const bool full = layout == Layout::Full;
    Plot plot{min + glm::dvec2(margins.left, margins.top), max - glm::dvec2(margins.right, margins.bottom),
              widened(chart.x_range.value_or(data_range(chart, 0)), 1e-6, 0),
              chart.y_range ? widened(*chart.y_range, 1e-6, 0)
                            : widened(data_range(chart, 1), chart.least_y_span, full ? 0.1 : 0.06)};
    painter.text({plot.min.x, min.y + (full ? 14 : 9)}, full ? chart.title : chart.y_label,
                 {Role::Text, 0, full ? 2.0 : 1.0}, Anchor::Start);
    if (full) {
        plot.min.y += kLegendLine * (paint_legend(chart, painter, {plot.min.x, min.y + 34}, plot.max.x) - 1);
        painter.text({(plot.min.x + plot.max.x) / 2, max.y - 11}, chart.x_label, kText, Anchor::Middle);
        painter.text({min.x + 11, (plot.min.y + plot.max.y) / 2}, chart.y_label, kText, Anchor::Upright);
    }
    paint_bands(chart, painter, plot, full);
    paint_ticks(painter, plot, margins.tick_spacing);
    for (const Series& series : chart.series) paint_series(series, painter, plot);
    painter.line(std::array<glm::dvec2, 3>{{plot.min, {plot.min.x, plot.max.y}, plot.max}}, kAxis);
    return plot;
}

}  // namespace lander
