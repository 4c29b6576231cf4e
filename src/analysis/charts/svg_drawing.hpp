// What a page needs to know of an SVG chart, to draw on it or beside it.
#pragma once

#include "lander/analysis/chart.hpp"

namespace lander {

/// Every chart's file has this at its head, whatever its size, and has had since the first release.
inline constexpr const char* kSvgMark =
    R"(role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" stroke-linejoin="round">)";

struct SvgDrawing {
    std::string svg;
    Plot plot;
};

SvgDrawing draw_svg(const Chart& chart, const glm::dvec2& size);

const char* svg_color(const Pen& pen);

}  // namespace lander
