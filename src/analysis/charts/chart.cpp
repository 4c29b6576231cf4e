#include "lander/analysis/chart.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "analysis/charts/clipping.hpp"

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
    constexpr double kLeastRelativeSpan = 1e-12;  // any less, and the ticks would show rounding
    const double middle = (range.low + range.high) / 2;
    const double half = std::max({range.size(), least_span, kLeastRelativeSpan * std::abs(middle)}) * (0.5 + margin);
    return {middle - half, middle + half};
}

void paint_point(Painter& painter, const glm::dvec2& at, const Series& series) {
    if (series.mark != Mark::Crosses) return painter.dot(at, series.pen);
    const double arm = 2 + series.pen.width;
    for (const double rise : {-arm, arm}) {
        painter.line(std::array{at - glm::dvec2(arm, rise), at + glm::dvec2(arm, rise)}, series.pen);
    }
}

bool is_points(const Series& series) {
    return series.mark == Mark::Dots || series.mark == Mark::Crosses;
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
        if (is_points(series)) {
            paint_point(painter, at + glm::dvec2(16, 0), series);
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

/// Long figures stand further apart.
double x_tick_step(const Painter& painter, const Plot& plot, const glm::dvec2& spacing, bool is_logarithm) {
    constexpr double kBetweenFigures = 12;
    const double x_per_unit = plot.x.size() / (plot.max.x - plot.min.x);
    if (is_logarithm) return std::ceil(x_per_unit * spacing.x);
    const double step = round_step(x_per_unit * spacing.x);
    double width = 0;
    for (const double value : ticks_in(plot.x, step))
        width = std::max(width, painter.text_width(tick_text(value, step)));
    return std::max(step, round_step(x_per_unit * (width + kBetweenFigures)));
}

void paint_ticks(Painter& painter, const Plot& plot, const glm::dvec2& spacing, bool is_x_logarithm) {
    constexpr Pen kGrid{Role::Grid, 0, 1};
    const double x_step = x_tick_step(painter, plot, spacing, is_x_logarithm);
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
    const auto placed = [&](Line line) {
        for (glm::dvec2& point : line) point = plot.place(point);
        return line;
    };
    for (const Line& piece : series.pieces) {
        if (is_points(series) || piece.size() < 2) {
            for (const glm::dvec2& point : piece) paint_point(painter, plot.place(point), series);
            continue;
        }
        if (series.mark == Mark::Ground) painter.area(placed(with_crossings(piece, plot)), plot.max.y, series.pen);
        for (const Line& part : clipped(piece, plot)) painter.line(placed(part), series.pen);
    }
}

void paint_labels(const Chart& chart, Painter& painter, const Plot& plot) {
    constexpr double kHalfHeight = 7;
    constexpr double kPadding = 3;
    std::vector<std::pair<glm::dvec2, glm::dvec2>> taken;  // centres and half sizes
    for (const ChartLabel& label : chart.labels) {
        const glm::dvec2 half(painter.text_width(label.text) / 2 + kPadding, kHalfHeight);
        const double side = label.anchor == Anchor::Start ? 1 : (label.anchor == Anchor::End ? -1 : 0);
        const glm::dvec2 from_anchor(side * (half.x - kPadding), 0);
        const glm::dvec2 center =
            glm::max(glm::min(plot.place(label.at) + label.shift + from_anchor, plot.max - half), plot.min + half);
        const auto is_covered = [&](const auto& other) {
            return glm::all(glm::lessThan(glm::abs(center - other.first), half + other.second));
        };
        if (std::ranges::any_of(taken, is_covered)) continue;
        taken.emplace_back(center, half);
        painter.text(center - from_anchor, label.text, label.pen, label.anchor);
    }
}

}  // namespace

double round_step(double least) {
    // Not every C library's pow gives the nearest double to 0.01, but powers up to 1e22 are exact.
    const double exponent = std::floor(std::log10(least));
    const double decade = exponent < 0 && exponent >= -22 ? 1 / std::pow(10, -exponent) : std::pow(10, exponent);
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
    if (step >= kLargestPlainStep)
        return fmt::format(fmt::runtime(std::abs(value) < 100 * step ? "{:g}" : "{:.0f}"), value);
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
    paint_labels(chart, painter, plot);
    painter.line(std::array<glm::dvec2, 3>{{plot.min, {plot.min.x, plot.max.y}, plot.max}}, kAxis);
    return plot;
}

}  // namespace lander
