// A terrain from the side, with its pads' numbers.
#pragma once

#include <string>

#include "lander/sim/terrain.hpp"

namespace lander {

/// For a terminal 80 characters wide.
std::string terrain_as_text(const Terrain& terrain);
std::string terrain_as_svg(const Terrain& terrain, const std::string& title);

/// A line of totals, then a line for each pad.
std::string pad_table(const Terrain& terrain);

}  // namespace lander
