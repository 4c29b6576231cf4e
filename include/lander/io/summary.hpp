// How a flight ended, in words.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "lander/sim/ending.hpp"
#include "lander/sim/verdict.hpp"

namespace lander {

/// "Landed on pad 1 (2x)", "Crashed", ...
std::string headline(const Summary& summary);

/// One phrase for each reason, such as "sideways 2.6 m/s, limit 2".
std::vector<std::string> reason_phrases(const Summary& summary, const Limits& limits);

/// The whole ending, for a terminal.
std::string describe(const Summary& summary, const Limits& limits);

}  // namespace lander
