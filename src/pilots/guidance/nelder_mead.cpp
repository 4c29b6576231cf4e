#include "lander/pilots/nelder_mead.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace lander {
namespace {

struct Vertex {
    SearchPoint point;
    double cost = 0;
};

SearchPoint between(const SearchPoint& from, const SearchPoint& to, double share) {
    SearchPoint point(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) point[i] = from[i] + share * (to[i] - from[i]);
    return point;
}

SearchPoint centroid_without_worst(const std::vector<Vertex>& simplex) {
    SearchPoint centroid = simplex[0].point;
    for (std::size_t i = 1; i + 1 < simplex.size(); ++i) {
        centroid = between(centroid, simplex[i].point, 1 / static_cast<double>(i + 1));
    }
    return centroid;
}

double extent(const std::vector<Vertex>& simplex) {
    double largest = 0;
    for (const Vertex& vertex : simplex) {
        for (std::size_t i = 0; i < vertex.point.size(); ++i) {
            largest = std::max(largest, std::abs(vertex.point[i] - simplex[0].point[i]));
        }
    }
    return largest;
}

/// One reflection, expansion, contraction or shrink of a simplex that is sorted best first. The factors are Nelder and
/// Mead's own: 1, 2, ½ and ½.
void improve(std::vector<Vertex>& simplex, const std::function<Vertex(SearchPoint)>& evaluate) {
    const SearchPoint centroid = centroid_without_worst(simplex);
    Vertex& worst = simplex.back();
    const auto along = [&](double share) { return evaluate(between(centroid, worst.point, share)); };

    const Vertex reflected = along(-1);
    if (reflected.cost < simplex[0].cost) {
        const Vertex expanded = along(-2);
        worst = expanded.cost < reflected.cost ? expanded : reflected;
        return;
    }
    if (reflected.cost < simplex[simplex.size() - 2].cost) {
        worst = reflected;
        return;
    }
    const bool outside = reflected.cost < worst.cost;
    const Vertex contracted = along(outside ? -0.5 : 0.5);
    if (outside ? contracted.cost <= reflected.cost : contracted.cost < worst.cost) {
        worst = contracted;
        return;
    }
    for (std::size_t i = 1; i < simplex.size(); ++i) {
        simplex[i] = evaluate(between(simplex[0].point, simplex[i].point, 0.5));
    }
}

}  // namespace

SearchResult nelder_mead(const std::function<double(const SearchPoint&)>& cost, const SearchPoint& start,
                         const SearchPoint& steps, const SearchLimits& limits) {
    if (start.empty() || steps.size() != start.size()) {
        throw std::invalid_argument("nelder_mead needs a start, and one step for each of its coordinates");
    }
    int evaluations = 0;
    const auto evaluate = [&](SearchPoint point) {
        ++evaluations;
        const double value = cost(point);
        return Vertex{std::move(point), std::isnan(value) ? std::numeric_limits<double>::infinity() : value};
    };
    std::vector<Vertex> simplex{evaluate(start)};
    for (std::size_t i = 0; i < start.size(); ++i) {
        SearchPoint point = start;
        point[i] += steps[i];
        simplex.push_back(evaluate(point));
    }
    while (true) {
        // Stable, so that ties break the same way with every standard library.
        std::stable_sort(simplex.begin(), simplex.end(),
                         [](const Vertex& a, const Vertex& b) { return a.cost < b.cost; });
        const bool converged = simplex[0].cost <= limits.good_enough_cost || extent(simplex) <= limits.point_tolerance;
        if (converged || evaluations >= limits.max_evaluations || (limits.out_of_budget && limits.out_of_budget())) {
            return {simplex[0].point, simplex[0].cost, evaluations, converged};
        }
        improve(simplex, evaluate);
    }
}

}  // namespace lander
