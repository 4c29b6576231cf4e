// What a learner is shown: numbers from -1 to 1, made from what any pilot sees.
#pragma once

#include <span>
#include <string>

#include "learning/course.hpp"
#include "learning/task.hpp"

namespace lander::learning {

std::vector<std::string> observation_names(Skill skill);

/// `observation` has a place for each name.
void observe(Skill skill, const Scenario& scenario, const Course& course, const State& seen,
             std::span<float> observation);

}  // namespace lander::learning
