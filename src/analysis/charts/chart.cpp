#include "lander/analysis/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace lander {
namespace {

/// In the painter's units, where text is about 13 high.
struct Spacing {
    double left, top, right, bottom;  ///< The margins round the plot.
    glm::dvec2 between_ticks;         ///< At least.
    double title_y;
    double title_width;  ///< Of its pen: 2 is bold.
    double y_headroom;   ///< Above and below the data, as a share of its range.
};

constexpr Spacing kFullSpacing{66, 47, 16, 42, {52, 30}, 14, 2, 0.1};
constexpr Spacing kCompactSpacing{40, 20, 8, 18, {38, 19}, 9, 1, 0.06};
constexpr double kLegendLine = 17;
constexpr double kAxisLabelWidth = 18;
constexpr double kTickGap = 5;  // between the y axis and its figures
constexpr double kLeastAxisSpan = 1e-6;
constexpr double kRoundingSlack = 1e-9;  // keeps a value that is exactly on a step from falling off it
constexpr Pen kText{Role::Text};
constexpr Pen kAxis{Role::Axis, 0, 1};

const Spacing& spacing_of(Layout layout) {
    return layout == Layout::Full ? kFullSpacing : kCompactSpacing;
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
    constexpr double kLeastRelativeSpan = 1e-7;  // any less, and the ticks would need too many digits
    const double middle = (range.low + range.high) / 2;
    const double half = std::max({range.size(), least_span, kLeastRelativeSpan * std::abs(middle)}) * (0.5 + margin);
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

/// A label that does not fit across its band stands upright, and one that cannot do that is left out.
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

double y_tick_step(const Plot& plot, const glm::dvec2& spacing) {
    // It takes two ticks to give the scale. Round steps are 2 or 2.5 times apart, so this gives a finer one.
    constexpr double kJustOverOneStep = 2.6;
    const double step = round_step(plot.y.size() * spacing.y / (plot.max.y - plot.min.y));
    return ticks_in(plot.y, step).size() < 2 ? round_step(step / kJustOverOneStep) : step;
}

/// Of the widest figure on the y axis.
double y_tick_width(const Painter& painter, const Plot& plot, const glm::dvec2& spacing) {
    const double step = y_tick_step(plot, spacing);
    double width = 0;
    for (const double value : ticks_in(plot.y, step))
        width = std::max(width, painter.text_width(tick_text(value, step)));
    return width;
}

void paint_ticks(Painter& painter, const Plot& plot, const glm::dvec2& spacing, bool is_x_logarithm) {
    constexpr Pen kGrid{Role::Grid, 0, 1};
    const double least_step = plot.x.size() * spacing.x / (plot.max.x - plot.min.x);
    const double x_step = is_x_logarithm ? std::ceil(least_step) : round_step(least_step);
    for (const double value : ticks_in(plot.x, x_step)) {
        const double x = plot.place({value, 0}).x;
        painter.line(std::array<glm::dvec2, 2>{{{x, plot.min.y}, {x, plot.max.y}}}, kGrid);
        painter.text({x, plot.max.y + 10},
                     is_x_logarithm ? fmt::format("{:g}", std::pow(10, value)) : tick_text(value, x_step), kAxis,
                     Anchor::Middle);
    }
    const double y_step = y_tick_step(plot, spacing);
    for (const double value : ticks_in(plot.y, y_step)) {
        const double y = plot.place({0, value}).y;
        painter.line(std::array<glm::dvec2, 2>{{{plot.min.x, y}, {plot.max.x, y}}}, kGrid);
        painter.text({plot.min.x - kTickGap, y}, tick_text(value, y_step), kAxis, Anchor::End);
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
    const double first = std::ceil(range.low / step - kRoundingSlack);
    std::vector<double> ticks;
    for (int i = 0; i < kMostTicks && (first + i) * step <= range.high + kRoundingSlack * step; ++i) {
        ticks.push_back((first + i) * step + 0.0);  // adding 0 turns -0 into 0
    }
    return ticks;
}

std::string tick_text(double value, double step) {
    constexpr double kLargestPlainStep = 1e5;  // from here up, all the digits would not fit the margin
    if (step >= kLargestPlainStep) return fmt::format("{:g}", value);
    return fmt::format("{:.{}f}", value, std::max(0, static_cast<int>(std::ceil(-std::log10(step) - kRoundingSlack))));
}

glm::dvec2 Plot::place(const glm::dvec2& value) const {
    return {min.x + (max.x - min.x) * std::clamp((value.x - x.low) / x.size(), 0.0, 1.0),
            max.y - (max.y - min.y) * std::clamp((value.y - y.low) / y.size(), 0.0, 1.0)};
}

glm::dvec2 plot_size(const glm::dvec2& chart_size, Layout layout) {
    const Spacing& spacing = spacing_of(layout);
    return chart_size - glm::dvec2(spacing.left + spacing.right, spacing.top + spacing.bottom);
}

Plot paint_chart(const Chart& chart, Painter& painter, const glm::dvec2& min, const glm::dvec2& max, Layout layout) {
    const Spacing& spacing = spacing_of(layout);
    const bool full = layout == Layout::Full;
    Plot plot{min + glm::dvec2(spacing.left, spacing.top), max - glm::dvec2(spacing.right, spacing.bottom),
              widened(chart.x_range.value_or(data_range(chart, 0)), kLeastAxisSpan, 0),
              chart.y_range ? widened(*chart.y_range, kLeastAxisSpan, 0)
                            : widened(data_range(chart, 1), chart.least_y_span, spacing.y_headroom)};
    const double figures_width = y_tick_width(painter, plot, spacing.between_ticks) + kTickGap;
    plot.min.x = std::max(plot.min.x, min.x + (full ? kAxisLabelWidth : 0) + figures_width);
    painter.text({plot.min.x, min.y + spacing.title_y}, full ? chart.title : chart.y_label,
                 {Role::Text, 0, spacing.title_width}, Anchor::Start);
    if (full) {
        plot.min.y += kLegendLine * (paint_legend(chart, painter, {plot.min.x, min.y + 34}, plot.max.x) - 1);
        painter.text({(plot.min.x + plot.max.x) / 2, max.y - 11}, chart.x_label, kText, Anchor::Middle);
        painter.text({min.x + 11, (plot.min.y + plot.max.y) / 2}, chart.y_label, kText, Anchor::Upright);
    }
    paint_bands(chart, painter, plot, full);
    paint_ticks(painter, plot, spacing.between_ticks, chart.is_x_logarithm);
    for (const Series& series : chart.series) paint_series(series, painter, plot);
    painter.line(std::array<glm::dvec2, 3>{{plot.min, {plot.min.x, plot.max.y}, plot.max}}, kAxis);
    return plot;
}

}  // namespace lander
