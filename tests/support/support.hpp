// Scenarios and folders for tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lander/io/files.hpp"
#include "lander/sim/state.hpp"

namespace lander::test {

/// From assignments as --set takes them.
Scenario scenario_of(const std::vector<std::string>& assignments);
Scenario shipped(const std::string& name, const std::vector<std::string>& assignments = {});
/// At rest, far above flat ground.
Scenario in_space(const std::vector<std::string>& assignments = {});
Scenario on_terrain(Scenario scenario, const std::string& terrain_text);

inline const std::vector<std::string> kCourseCases{"t1", "t2", "t3", "t4", "t5", "t6", "t3-hard", "t4-hard"};

/// Until contact, or for `duration_s`.
State fly(const Scenario& scenario, State state, const Command& command, double duration_s);
State fly(const Scenario& scenario, const Command& command, double duration_s);

/// The message of the InputError that it throws, or "no error".
std::string error_of(const std::function<void()>& action);
bool contains(const std::string& text, const std::string& part);

/// Sanitized code is many times slower, and is there to find memory errors, so it gets fewer cases.
constexpr int cases(int optimised, int sanitized) {
    return LANDER_SANITIZED != 0 ? sanitized : optimised;
}

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    Path operator/(const Path& name) const { return path_ / name; }
    Path write(const Path& name, const std::string& text) const;

private:
    Path path_;
};

}  // namespace lander::test
