// Why a flight failed: short codes for what the built-in pilots say, and a cause for what they did not foresee.
#pragma once

#include <string>
#include <string_view>

#include "lander/sim/ending.hpp"

namespace lander {

/// A word to group by, such as "fuel" (docs/autopilots.md has them all). It is told from the words, so stored flights
/// have one too. It is "other" for words that no built-in pilot says, and empty for no words.
std::string_view trouble_code(std::string_view trouble);

/// The same for a flight's stated cause. A pilot that broke down has the code "pilot_error", whatever the words.
std::string_view trouble_code(const Summary& summary);

/// For a flight that failed while its pilot still expected to succeed. It is given the true scenario and state.
std::string unforeseen_trouble(const Scenario& scenario, const State& end, const Summary& summary);

/// All that is known of why a built-in pilot failed: any fault that had struck, and what it `said`, or else what it did
/// not foresee. `believed` is where it took itself to be.
std::string explained_trouble(const Scenario& scenario, const State& end, const State& believed, const Summary& summary,
                              std::string said);

}  // namespace lander
