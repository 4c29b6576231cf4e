// Numbers, as the window writes them.
#pragma once

#include <string>

namespace lander {

/// 1:05.3, or 1:23:05 past an hour.
std::string clock_text(double time_s);

/// In metres or kilometres.
std::string distance_text(double distance_m);

/// With a plus sign, and never "-0.0".
std::string signed_text(double value, int decimals);

}  // namespace lander
