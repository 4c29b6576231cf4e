// What the window calls things. The terminal and the files have an engineer's names for them, such as "pad 0".
#pragma once

#include <string>
#include <string_view>

#include "lander/pilots/pilot.hpp"
#include "lander/sim/ending.hpp"

namespace lander {

std::string capitals(std::string_view text);
/// Such as "2x pad".
std::string pad_words(const Terrain& terrain, int pad);
std::string_view phase_words(Phase phase);
/// By what it does, such as "roll right".
std::string_view thruster_words(Thruster thruster);
/// Such as "JETS: UP, LEFT".
std::string jets_words(const glm::dvec2& translate);
std::string_view outcome_word(Outcome outcome);
/// Such as "Landed on a 2x pad", or "Crashed".
std::string ending_words(const Summary& summary);
/// An autopilot's trouble, with any pad that it numbers named as above.
std::string trouble_words(const Terrain& terrain, std::string trouble);

}  // namespace lander
