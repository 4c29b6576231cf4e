// The downhill simplex search of Nelder and Mead (1965), in any number of dimensions.
#pragma once

#include <functional>
#include <limits>
#include <vector>

namespace lander {

using SearchPoint = std::vector<double>;

/// The search ends on whichever comes first.
struct SearchLimits {
    double point_tolerance = 1e-9;  ///< Every vertex is this near the best in every coordinate.
    double good_enough_cost = -std::numeric_limits<double>::infinity();
    int max_evaluations = 2000;  ///< Checked between steps, so a last step may add dimensions + 1.
    std::function<bool()> out_of_budget;
};

struct SearchResult {
    SearchPoint point;
    double cost = 0;
    int evaluations = 0;
    bool converged = false;  ///< False when it ran out of evaluations or budget.
};

/// Minimises `cost` from the simplex made of `start` and one of `steps` along each axis. NaN counts as infinite.
SearchResult nelder_mead(const std::function<double(const SearchPoint&)>& cost, const SearchPoint& start,
                         const SearchPoint& steps, const SearchLimits& limits = {});

}  // namespace lander
