// A flight's fuel beside that of the optimal pilot's plan from the same start.
#pragma once

#include "lander/io/summary.hpp"

namespace lander {

struct FuelComparison {
    int pad = 0;  ///< The one that the flight came down on, or else the nearest to where it ended.
    double planned_kg = 0;
    std::optional<double> excess;  ///< As a share of the plan; only for a flight that landed.
};

/// Nothing if there is no such plan, or the flight was a rendezvous.
std::optional<FuelComparison> compare_with_plan(const Scenario& scenario, const Summary& summary);

}  // namespace lander
