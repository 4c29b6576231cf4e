// Charts as SVG, in colours that print well.
#pragma once

#include <string>
#include <string_view>

#include "lander/analysis/chart.hpp"

namespace lander {

/// A whole SVG document, which can also stand inside an HTML page.
std::string to_svg(const Chart& chart, const glm::dvec2& size);

/// For HTML and XML: markup stays text, and what is not printable UTF-8 becomes a question mark.
std::string escaped(std::string_view text);

}  // namespace lander
