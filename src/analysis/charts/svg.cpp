#include "lander/analysis/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/charts/svg_drawing.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

// Okabe and Ito's colours, which stay distinct for the colour-blind.
constexpr std::array kSeriesColors{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"};
constexpr std::array kBandColors{"#f4f4f4", "#eeeeee", "#fdf3d9", "#fde4d5", "#f2e7f6",
                                 "#e4eefa", "#e1f4e7", "#f8f6d2", "#dff4f5"};

std::string opacity_of(const Pen& pen) {
    return pen.opacity < 1 ? fmt::format(R"( opacity="{:g}")", pen.opacity) : "";
}

class SvgPainter final : public Painter {
public:
    void line(std::span<const glm::dvec2> points, const Pen& pen) override {
        svg += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:g}"{}{}/>)",
                           coordinates(points), svg_color(pen), pen.width,
                           pen.dashed ? R"( stroke-dasharray="5 4")" : "", opacity_of(pen));
    }
    void rectangle(const glm::dvec2& min, const glm::dvec2& max, const Pen& pen) override {
        svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", min.x, min.y,
                           max.x - min.x, max.y - min.y, svg_color(pen));
    }
    void area(std::span<const glm::dvec2> points, double floor_y, const Pen& pen) override {
        svg += fmt::format(R"(<polygon points="{:.1f},{:.1f} {} {:.1f},{:.1f}" fill="{}" fill-opacity="0.3"/>)",
                           points.front().x, floor_y, coordinates(points), points.back().x, floor_y, svg_color(pen));
    }
    void dot(const glm::dvec2& center, const Pen& pen) override {
        svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:g}" fill="{}"{}/>)", center.x, center.y,
                           1 + pen.width, svg_color(pen), opacity_of(pen));
    }
    void text(const glm::dvec2& at, const std::string& text, const Pen& pen, Anchor anchor) override {
        constexpr std::array kAnchors{"start", "middle", "end", "middle"};
        svg += fmt::format(
            R"svg(<text transform="translate({:.1f} {:.1f}){}" y="4" text-anchor="{}" fill="{}"{}>{}</text>)svg", at.x,
            at.y, anchor == Anchor::Upright ? " rotate(-90)" : "", kAnchors[static_cast<std::size_t>(anchor)],
            svg_color(pen), pen.width >= 2 ? R"( font-weight="bold" font-size="14")" : "", escaped(text));
    }
    /// A guess, since the browser chooses the font.
    double text_width(const std::string& text) const override {
        constexpr double kMeanLetter_px = 6.6;
        const auto starts_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
        return kMeanLetter_px * static_cast<double>(std::ranges::count_if(text, starts_letter));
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

const char* svg_color(const Pen& pen) {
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

SvgDrawing draw_svg(const Chart& chart, const glm::dvec2& size) {
    SvgPainter painter;
    const Plot plot = paint_chart(chart, painter, {0, 0}, size, Layout::Full);
    return {
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:g} {1:g}" width="{0:g}" )"
                    R"(height="{1:g}" {2}<title>{3}</title><rect width="{0:g}" height="{1:g}" fill="#fff"/>{4}</svg>)"
                    "\n",
                    size.x, size.y, kSvgMark, escaped(chart.title), painter.svg),
        plot};
}

std::string to_svg(const Chart& chart, const glm::dvec2& size) {
    return draw_svg(chart, size).svg;
}

}  // namespace lander
