// Where the search starts on a round world, when the way is long: two impulses with a conic between them.
#pragma once

#include <optional>

#include "lander/pilots/planner/problem.hpp"

namespace lander::planner {

struct Transfer {
    double wait_s = 0;  ///< On the present orbit, before the first impulse.
    double coast_s = 0;
    glm::dvec2 departure_mps{0};  ///< Each impulse in its own local axes, with what gravity takes while it is burnt.
    glm::dvec2 arrival_mps{0};

    double delta_v_mps() const;
};

/// The cheapest of a coarse scan. The terrain counts only if the problem has a floor.
std::optional<Transfer> cheapest_transfer(const Problem& problem);

/// Bang-bang legs that spread the impulses into burns. It has no knots yet.
Trajectory transfer_guess(const Problem& problem, const Transfer& transfer);

}  // namespace lander::planner
