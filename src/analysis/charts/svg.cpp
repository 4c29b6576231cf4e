#include "lander/analysis/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/io/text.hpp"

namespace lander {
namespace {

// Okabe and Ito's colours, which stay distinct for the colour-blind.
constexpr std::array kSeriesColors{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"};
constexpr std::array kBandColors{"#f4f4f4", "#eeeeee", "#fdf3d9", "#fde4d5", "#f2e7f6",
                                 "#e4eefa", "#e1f4e7", "#f8f6d2", "#dff4f5"};

const char* color_of(const Pen& pen) {
    switch (pen.role) {
        case Role::Text: return "#1a1a1a";
        case Role::Axis: return "#555555";
        case Role::Grid: return "#d8d8d8";
        case Role::Series: return kSeriesColors[pen.shade % kSeriesColors.size()];
        case Role::Band: return kBandColors[pen.shade % kBandColors.size()];
        case Role::Ground: return "#77726b";
        case Role::Pad: return "#009e73";
    }
    return "none";
}

class SvgPainter final : public Painter {
public:
    void line(std::span<const glm::dvec2> points, const Pen& pen) override {
        svg +=
            fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:g}"{}/>)", coordinates(points),
                        color_of(pen), pen.width, pen.dashed ? R"( stroke-dasharray="5 4")" : "");
    }
    void rectangle(const glm::dvec2& min, const glm::dvec2& max, const Pen& pen) override {
        svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", min.x, min.y,
                           max.x - min.x, max.y - min.y, color_of(pen));
    }
    void area(std::span<const glm::dvec2> points, double floor_y, const Pen& pen) override {
        svg += fmt::format(R"(<polygon points="{:.1f},{:.1f} {} {:.1f},{:.1f}" fill="{}" fill-opacity="0.3"/>)",
                           points.front().x, floor_y, coordinates(points), points.back().x, floor_y, color_of(pen));
    }
    void dot(const glm::dvec2& center, const Pen& pen) override {
        svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:g}" fill="{}"/>)", center.x, center.y, 1 + pen.width,
                           color_of(pen));
    }
    void text(const glm::dvec2& at, const std::string& text, const Pen& pen, Anchor anchor) override {
        constexpr std::array kAnchors{"start", "middle", "end", "middle"};
        svg += fmt::format(
            R"svg(<text transform="translate({:.1f} {:.1f}){}" y="4" text-anchor="{}" fill="{}"{}>{}</text>)svg", at.x,
            at.y, anchor == Anchor::Upright ? " rotate(-90)" : "", kAnchors[static_cast<std::size_t>(anchor)],
            color_of(pen), pen.width >= 2 ? R"( font-weight="bold" font-size="14")" : "", escaped(text));
    }
    /// A guess, since the browser chooses the font.
    double text_width(const std::string& text) const override {
        constexpr double kMeanLetter_px = 6.6;
        return kMeanLetter_px * static_cast<double>(text.size());
    }

    std::string svg;

private:
    /// To a tenth of a pixel, and without the middle of a level run.
    static std::string coordinates(std::span<const glm::dvec2> points) {
        const auto level = [&](std::size_t i) { return std::round(10 * points[i].y); };
        std::string text;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const bool inner = i > 0 && i + 1 < points.size() &&
                               (points[i].x - points[i - 1].x) * (points[i + 1].x - points[i].x) >= 0;
            if (inner && level(i - 1) == level(i) && level(i + 1) == level(i)) continue;
            text += fmt::format("{}{:.1f},{:.1f}", i == 0 ? "" : " ", points[i].x, points[i].y);
        }
        return text;
    }
};

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : printable(text)) {
        if (std::string_view(R"(<>&"')").find(letter) != std::string_view::npos) {
            safe += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            safe += letter;
        }
    }
    return safe;
}

std::string to_svg(const Chart& chart, const glm::dvec2& size) {
    SvgPainter painter;
    paint_chart(chart, painter, {0, 0}, size, Layout::Full);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:g} {1:g}" width="{0:g}" height="{1:g}" role="img" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="12" stroke-linejoin="round">)"
        R"(<title>{2}</title><rect width="{0:g}" height="{1:g}" fill="#fff"/>{3}</svg>)"
        "\n",
        size.x, size.y, escaped(chart.title), painter.svg);
}

}  // namespace lander
