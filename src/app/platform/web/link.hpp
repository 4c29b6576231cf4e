// The part of a page's address that starts a game again.
#pragma once

#include "app/screens/screen.hpp"

namespace lander {

/// Each an option's name and its value, which is empty for a flag.
using Query = std::vector<std::pair<std::string, std::string>>;

/// None if the game needs a file that is not shipped.
std::optional<Query> query_for(const GameStart& start);

}  // namespace lander
