// Where a landing might end, and what each place is worth.
#pragma once

#include "lander/pilots/planner/problem.hpp"

namespace lander::planner {

struct Candidate {
    Goal goal;
    double best_score = 0;  ///< If it took no more fuel than the rough landing.
};

/// The pads that the lander fits on. If there are many, only the nearest, with high multipliers counting as nearer.
std::vector<int> likely_pads(const Scenario& model, const State& state);

/// The most promising first.
std::vector<Candidate> ranked_goals(const Scenario& model, const State& state, Problem problem,
                                    const std::vector<int>& pads);

/// The score, marked down for a pad that barely fits and for a tank that barely lasts. If the tank does not last, it is
/// negative: the fuel that is lacking, in kg.
double expected_score(const Scenario& model, const State& state, const Goal& goal, double fuel_kg);

/// In the tank after using this much.
double spare_kg(const Scenario& model, const State& state, double fuel_kg);

/// Whether the way is short enough for a guess that takes the ground to be nearly flat.
bool is_short_way(const Problem& problem);

}  // namespace lander::planner
