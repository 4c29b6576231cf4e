// What to tell someone who has typed a name that does not exist.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lander {

/// "did you mean X?" if one of `known` is a near miss, with `mark` on each side of it. Otherwise a list of the valid
/// names: for keys, those of the word's section, or the sections if it has none of them.
std::string suggestion_for(std::string_view word, const std::vector<std::string>& known, std::string_view mark = "");

}  // namespace lander
