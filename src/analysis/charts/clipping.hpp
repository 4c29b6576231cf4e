// Lines that leave their plot.
#pragma once

#include "lander/analysis/chart.hpp"

namespace lander {

/// With a point added wherever it crosses the line of one of the plot's sides, so that clamping does not bend it.
Line with_crossings(const Line& line, const Plot& plot);

/// The parts that are inside.
std::vector<Line> clipped(const Line& line, const Plot& plot);

}  // namespace lander
