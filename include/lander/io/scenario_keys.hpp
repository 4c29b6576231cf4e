// The keys of a scenario: their names, kinds and ranges, in the one table that files, options and records all use.
#pragma once

#include "lander/io/setting.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

/// Throws InputError for an unknown key, the wrong kind of value, or one out of range.
void apply_setting(Scenario& scenario, const Setting& setting);

enum class KeyKind { Real, StartHeight, Whole, Vector, Other };

/// Throws an InputError against `origin` for an unknown key.
KeyKind kind_of_key(const std::string& key, const std::string& origin);

/// Every key with its value, section by section. Of the three starting heights, only the one in force; and
/// not thrust_n or isp_s, which the flow and the exhaust speed stand for.
Settings settings_of(const Scenario& scenario);

}  // namespace lander
