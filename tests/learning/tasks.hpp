#pragma once

#include "learning/task.hpp"
#include "support/catch.hpp"

namespace lander::learning {

inline Task task_of(const std::string& scenario, const std::vector<std::string>& assignments = {},
                    Skill skill = Skill::Flying, bool is_discrete = false) {
    Settings settings = read_settings(find_file(kScenarios, scenario, {}, "test"));
    for (const std::string& assignment : assignments) settings.push_back(parse_assignment(assignment));
    return load_task(settings, skill, is_discrete);
}

}  // namespace lander::learning
