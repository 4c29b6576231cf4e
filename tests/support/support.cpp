#include "support/support.hpp"

#include <random>

#include "lander/io/scenario_loader.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/sim/tick.hpp"

namespace lander::test {
namespace {

Scenario loaded(Settings settings, const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) settings.push_back(parse_assignment(assignment));
    return load_scenario(settings);
}

}  // namespace

Scenario scenario_of(const std::vector<std::string>& assignments) {
    return loaded({}, assignments);
}

Scenario shipped(const std::string& name, const std::vector<std::string>& assignments) {
    return loaded(read_settings(find_file(kScenarios, name, {}, "test")), assignments);
}

Scenario in_space(const std::vector<std::string>& assignments) {
    return loaded(parse_settings("world.terrain = 'flat'\nstart = {altitude_m = 1e6, vx_mps = 0}", {}), assignments);
}

Scenario on_terrain(Scenario scenario, const std::string& terrain_text) {
    scenario.terrain = std::make_shared<const Terrain>(parse_terrain(terrain_text, "test").terrain);
    return scenario;
}

State fly(const Scenario& scenario, State state, const Command& command, double duration_s) {
    for (auto ticks = scenario.world.ticks_in(duration_s); ticks > 0 && !has_ended(state); --ticks) {
        state = step(scenario, state, command);
    }
    return state;
}

State fly(const Scenario& scenario, const Command& command, double duration_s) {
    return fly(scenario, initial_state(scenario), command, duration_s);
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TemporaryFolder::TemporaryFolder() {
    do {
        path_ = std::filesystem::temp_directory_path() / ("lander-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path TemporaryFolder::write(const Path& name, const std::string& text) const {
    write_file_atomically(path_ / name, text);
    return path_ / name;
}

}  // namespace lander::test
