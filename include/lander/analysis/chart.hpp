// One chart layout, drawn to SVG and to the window alike: axes with round ticks, shaded bands, and lines that are
// thinned without losing their peaks.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lander {

using Line = std::vector<glm::dvec2>;

struct Interval {
    double low = 0;
    double high = 0;

    double size() const { return high - low; }
};

/// Colours are by role, and each painter has its own palette. `shade` tells series, or bands, apart.
enum class Role { Text, Axis, Grid, Series, Band, Ground, Pad };
struct Pen {
    Role role = Role::Series;
    std::size_t shade = 0;
    double width = 1.6;
    bool dashed = false;
    double opacity = 1;
};

/// A line stops at the edge of the plot. A dot or a cross that lies beyond it is drawn on the edge.
enum class Mark { Lines, Dots, Ground, Crosses };

struct Series {
    std::string label;  ///< With none, it is left out of the legend.
    Pen pen;
    std::vector<Line> pieces;  ///< Nothing joins one to the next.
    Mark mark = Mark::Lines;
};

/// A shaded stretch of x, behind the lines.
struct Band {
    Interval x;
    std::size_t shade = 0;
    std::string label;
};

enum class Anchor { Start, Middle, End, Upright };

/// Words inside the plot. They are moved to stay in it, and left out if they would cover earlier ones.
struct ChartLabel {
    glm::dvec2 at{0};
    std::string text;
    glm::dvec2 shift{0};  ///< From there, in the painter's units.
    Anchor anchor = Anchor::Middle;
    Pen pen{Role::Text};
};

struct Chart {
    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<Series> series{};
    std::vector<Band> bands{};
    std::optional<Interval> x_range{};  ///< By default, that of the data.
    std::optional<Interval> y_range{};
    double least_y_span = 1e-6;   ///< So that rounding noise is not blown up to fill the plot.
    bool is_x_logarithm = false;  ///< x is the logarithm to base 10 of what its axis shows.
    std::vector<ChartLabel> labels{};
};

/// Draws in its own units, with y downwards. Text is about 13 high, and centred vertically on its point.
class Painter {
public:
    virtual ~Painter() = default;
    virtual void line(std::span<const glm::dvec2> points, const Pen& pen) = 0;
    virtual void rectangle(const glm::dvec2& min, const glm::dvec2& max, const Pen& pen) = 0;
    /// Between the line, which runs left to right, and `floor_y`.
    virtual void area(std::span<const glm::dvec2> points, double floor_y, const Pen& pen) = 0;
    virtual void dot(const glm::dvec2& center, const Pen& pen) = 0;
    virtual void text(const glm::dvec2& at, const std::string& text, const Pen& pen, Anchor anchor) = 0;
    virtual double text_width(const std::string& text) const = 0;
};

/// Where a chart's data was drawn: the plot's corners in the painter's units, and the ranges that they stand for.
struct Plot {
    glm::dvec2 min{0};
    glm::dvec2 max{0};
    Interval x;
    Interval y;

    glm::dvec2 place(const glm::dvec2& value) const;
    double x_at(double across) const { return x.low + x.size() * (across - min.x) / (max.x - min.x); }
};

/// Compact leaves out the axis labels and the legend, for a strip in the window.
enum class Layout { Full, Compact };

/// The size of the plot inside a chart of this size, when the legend takes one line.
glm::dvec2 plot_size(const glm::dvec2& chart_size, Layout layout);
Plot paint_chart(const Chart& chart, Painter& painter, const glm::dvec2& min, const glm::dvec2& max, Layout layout);

/// 1, 2 or 5 times a power of ten, and at least `least`.
double round_step(double least);
/// The multiples of `step` in the range.
std::vector<double> ticks_in(const Interval& range, double step);
/// With just the decimals that `step` needs.
std::string tick_text(double value, double step);

/// Builds a line from points that come in order of x. It cuts the range into `buckets` equal stretches, and keeps the
/// first, lowest, highest and last point of each. With a bucket to a pixel, the line looks as the whole one would.
class LineThinner {
public:
    LineThinner(const Interval& x_range, int buckets);

    void add(const glm::dvec2& point);
    /// Adds a point that is kept whatever else its stretch holds.
    void keep(const glm::dvec2& point);
    /// The next point starts a new piece.
    void lift_pen();
    std::vector<Line> finish();

private:
    void close_bucket();

    double first_x_;
    double buckets_per_x_;
    std::int64_t bucket_ = 0;
    int held_ = 0;
    glm::dvec2 first_{0}, lowest_{0}, highest_{0}, last_{0};
    std::vector<Line> pieces_{1};
    std::size_t most_pieces_;
};

}  // namespace lander
