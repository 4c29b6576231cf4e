// A built-in pilot as a teacher. It commands every tick, and a learner only every step. So it flies a copy of the
// lander through the coming step, and its advice is the mean of its commands. The advice need not be taken.
#pragma once

#include <memory>

#include "lander/flight/simulation.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "learning/controls.hpp"

namespace lander::learning {

class Expert {
public:
    /// With no name it is the scenario's autopilot, or else the best one for its goal. For attitude it is always the
    /// scenario's attitude law. Throws InputError.
    Expert(const Task& task, const std::string& name, const Simulation& simulation, std::optional<int> pad);

    /// As it was asked for.
    const std::string& name() const { return name_; }

    /// Call before each tick that is really flown.
    void follow(Simulation& simulation, const Command& command);

    Action advice(const Simulation& simulation, const Controls& controls);

private:
    Command mean_command(Simulation ahead);
    void notice_staging(const Simulation& simulation);

    std::string name_;
    std::unique_ptr<Pilot> pilot_;
    NavigatedPilot* navigated_pilot_ = nullptr;
    std::optional<Navigator> navigator_;
    bool has_staged_;
    glm::dvec3 owed_{0};
    std::int64_t advised_tick_ = -1;
    std::vector<double> advice_;
};

}  // namespace lander::learning
